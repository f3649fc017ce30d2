package dev.millrace.cluster;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads one partition on a thread of its own, through any outage, until it is closed. */
public final class Follower implements AutoCloseable {
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final long PAUSE_MILLIS = 1000;

    private final ClusterLink link;
    private final TopicSpec spec;
    private final int partition;
    private final Reader reader;
    private final Thread thread;
    private long position;
    private volatile boolean closed;
    private volatile @Nullable String fault;

    /** Where a reader begins. */
    public enum Start {
        EARLIEST,
        LATEST
    }

    /** Hears of what was read. */
    public interface Reader {
        /** The position is that after the records, and after any that were aborted. There may be no records. */
        void read(List<ConsumerRecord<byte[], byte[]>> records, long position);
    }

    public Follower(ClusterLink link, TopicSpec spec, int partition, Start start, Reader reader) {
        this.link = link;
        this.spec = spec;
        this.partition = partition;
        this.reader = reader;
        this.thread = new Thread(() -> run(start), "millrace-cluster-" + spec.suffix());
        this.position = -1;
        thread.setDaemon(true);
    }

    public void start() {
        thread.start();
    }

    /** Why it cannot read at present. Brokers that merely do not answer are no such reason. */
    public Optional<String> fault() {
        return Optional.ofNullable(fault);
    }

    @Override
    public void close() {
        closed = true;
        thread.interrupt();
    }

    private void run(Start start) {
        while (!closed) {
            try {
                follow(new TopicPartition(link.topics().ensure(spec), partition), start);
            } catch (RuntimeException e) {
                fault = e instanceof KafkaException cause
                        ? link.clients()
                                .unavailable("read " + spec.suffix(), cause)
                                .getMessage()
                        : Objects.requireNonNullElse(e.getMessage(), e.toString());
                link.log().debug(String.valueOf(fault));
                try {
                    Thread.sleep(PAUSE_MILLIS);
                } catch (InterruptedException closing) {
                    return;
                }
            }
        }
    }

    private void follow(TopicPartition source, Start start) {
        try (Consumer<byte[], byte[]> consumer = link.clients().consumer(spec.suffix(), Map.of())) {
            consumer.assign(List.of(source));
            if (position >= 0) {
                consumer.seek(source, position);
            } else if (start == Start.LATEST) {
                consumer.seekToEnd(List.of(source));
            }
            ConsumerRecords<byte[], byte[]> records = ConsumerRecords.empty();
            while (!closed) {
                position = consumer.position(source);
                fault = null;
                reader.read(records.records(source), position);
                records = consumer.poll(POLL);
            }
        }
    }
}
