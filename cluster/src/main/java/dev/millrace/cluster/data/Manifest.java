package dev.millrace.cluster.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Stands in a crossing's topic for a FlowFile that is too large for one record.
 *
 * @param key that of its chunks, which may lie among those of other senders
 * @param first the offset of its first chunk
 */
record Manifest(String key, long first, long last, long size) {
    private static final int BYTES = 3 * Long.BYTES;

    /** A FlowFile that is its own record has no key. */
    static Optional<Manifest> of(ConsumerRecord<byte[], byte[]> record) {
        if (record.key() == null || record.value() == null || record.value().length != BYTES) {
            return Optional.empty();
        }
        ByteBuffer value = ByteBuffer.wrap(record.value());
        return Optional.of(
                new Manifest(new String(record.key(), UTF_8), value.getLong(), value.getLong(), value.getLong()));
    }

    ProducerRecord<byte[], byte[]> toRecord(String topic, int partition) {
        byte[] value = ByteBuffer.allocate(BYTES)
                .putLong(first)
                .putLong(last)
                .putLong(size)
                .array();
        return new ProducerRecord<>(topic, partition, key.getBytes(UTF_8), value);
    }
}
