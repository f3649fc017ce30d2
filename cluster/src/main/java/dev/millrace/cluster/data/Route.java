package dev.millrace.cluster.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cluster.ClusterLink;
import dev.millrace.cluster.Mender;
import dev.millrace.cluster.TopicSpec;
import dev.millrace.engine.cluster.Crossing;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/** The topic of one crossing, with what this node knows and holds of it. */
final class Route {
    private static final int LONGEST_NAME = 120;
    private static final int HASH_DIGITS = 12;

    final String suffix;
    final String topic;
    final Router router = new Router();
    final Map<TopicPartition, Holding> holdings = new ConcurrentHashMap<>();
    final Receiver receiver;

    /** Whether the topic for large content exists. */
    volatile boolean hasChunks;

    /** When a sender last asked about it. */
    volatile long usedAt = Loop.longAgo();

    private volatile Crossing crossing;
    private volatile List<TopicPartition> partitions = List.of();

    /** The last argument says whether the node may receive at present. */
    Route(ClusterLink link, Crossing crossing, BooleanSupplier open) {
        this.suffix = suffixOf(crossing.name());
        this.topic = link.clients().name(suffix);
        this.crossing = crossing;
        this.receiver = new Receiver(link, this, open);
    }

    /** Any name gives a legal topic that people can recognise, and the hash keeps two apart that look alike. */
    static String suffixOf(String crossing) {
        String plain = crossing.replace(" -> ", "-to-").replaceAll("[^A-Za-z0-9]+", "-");
        UUID hash = UUID.nameUUIDFromBytes(crossing.getBytes(UTF_8));
        return Mender.QUEUES + plain.substring(0, Math.min(LONGEST_NAME, plain.length())) + "."
                + HexFormat.of().toHexDigits(hash.getLeastSignificantBits(), HASH_DIGITS);
    }

    Crossing crossing() {
        return crossing;
    }

    void follow(Crossing next, int count) {
        crossing = next;
        partitions = IntStream.range(0, count)
                .mapToObj(partition -> new TopicPartition(topic, partition))
                .toList();
    }

    int partitions() {
        return partitions.size();
    }

    List<TopicPartition> all() {
        return partitions;
    }

    /** All that a sender may have written to. */
    List<TopicPartition> withChunks() {
        List<TopicPartition> own = partitions;
        Stream<TopicPartition> chunks =
                hasChunks ? own.stream().map(each -> chunksOf(each.partition())) : Stream.empty();
        return Stream.concat(own.stream(), chunks).toList();
    }

    TopicSpec chunks() {
        return TopicSpec.queue(suffix + ".chunks", partitions());
    }

    /** Where the large content of a partition's FlowFiles is. */
    TopicPartition chunksOf(int partition) {
        return new TopicPartition(topic + ".chunks", partition);
    }

    void hold(Holding holding) {
        holdings.put(holding.partition, holding);
        receiver.wake();
    }

    void drop(Holding holding) {
        holding.yielding = true;
        holdings.remove(holding.partition, holding);
        crossing.inbox().endLease(holding.lease);
    }
}
