package dev.millrace.cluster.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cluster.Clients;
import dev.millrace.cluster.ClusterLink;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** The chunks of one large FlowFile as a stream, with a few of them in memory at a time. It ends early if they are gone. */
final class ChunkInput extends InputStream {
    private static final Duration POLL = Duration.ofMillis(200);

    /** The manifest was committed with its chunks, so there is no need to wait for others' open transactions. */
    private static final Map<String, Object> SETTINGS = Map.of(
            "isolation.level",
            "read_uncommitted",
            "auto.offset.reset",
            "none",
            "max.partition.fetch.bytes",
            4 << 20,
            "max.poll.records",
            4);

    private final Consumer<byte[], byte[]> consumer;
    private final Manifest manifest;
    private final byte[] key;
    private final BooleanSupplier stopping;
    private Iterator<ConsumerRecord<byte[], byte[]>> fetched = Collections.emptyIterator();
    private ByteBuffer chunk = ByteBuffer.allocate(0);
    private boolean atLast;

    ChunkInput(ClusterLink link, TopicPartition partition, Manifest manifest, BooleanSupplier stopping) {
        this.consumer = link.clients().consumer("chunks." + manifest.key(), SETTINGS);
        this.manifest = manifest;
        this.key = manifest.key().getBytes(UTF_8);
        this.stopping = stopping;
        consumer.assign(List.of(partition));
        consumer.seek(partition, Math.max(0, manifest.first()));
    }

    @Override
    public int read() {
        return advance() ? chunk.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        if (length == 0) {
            return 0;
        }
        if (!advance()) {
            return -1;
        }
        int count = Math.min(length, chunk.remaining());
        chunk.get(into, offset, count);
        return count;
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }

    private boolean advance() {
        long began = System.nanoTime();
        while (!chunk.hasRemaining() && !atLast) {
            if (fetched.hasNext()) {
                ConsumerRecord<byte[], byte[]> record = fetched.next();
                atLast = record.offset() >= manifest.last();
                if (Arrays.equals(record.key(), key)) {
                    chunk = ByteBuffer.wrap(record.value());
                }
                began = System.nanoTime();
            } else if (stopping.getAsBoolean() || Loop.hasPassed(Clients.PATIENCE, began)) {
                throw new TimeoutException("The next chunk of a large FlowFile did not come.");
            } else {
                fetch();
            }
        }
        return chunk.hasRemaining();
    }

    private void fetch() {
        try {
            fetched = consumer.poll(POLL).iterator();
        } catch (OffsetOutOfRangeException gone) {
            atLast = true;
        }
    }
}
