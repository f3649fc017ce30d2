package dev.millrace.cluster.data;

import dev.millrace.engine.storage.Decoder;
import dev.millrace.engine.storage.Encoder;
import java.util.Comparator;
import org.apache.kafka.common.TopicPartition;

/**
 * Something that one node at a time does: running a source, or receiving from a partition.
 *
 * @param name the source's path, or the topic
 */
record Role(String name, int partition) implements Comparable<Role> {
    private static final int SOURCE = -1;
    private static final Comparator<Role> ORDER =
            Comparator.comparing(Role::name).thenComparingInt(Role::partition);

    static Role source(String path) {
        return new Role(path, SOURCE);
    }

    static Role of(TopicPartition partition) {
        return new Role(partition.topic(), partition.partition());
    }

    static Role decode(Decoder in) {
        return new Role(in.text(), in.count() + SOURCE);
    }

    void encode(Encoder out) {
        out.text(name).number(partition - SOURCE);
    }

    boolean isSource() {
        return partition == SOURCE;
    }

    @Override
    public int compareTo(Role other) {
        return ORDER.compare(this, other);
    }
}
