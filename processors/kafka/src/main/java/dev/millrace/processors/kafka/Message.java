package dev.millrace.processors.kafka;

import java.io.IOException;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * A record on its way to Kafka, with what is needed to send it to {@code failure} instead.
 *
 * @param number the number of its line or record in its input
 * @param bytes the size of its key, value and headers
 */
record Message(
        ProducerRecord<byte[], byte[]> record,
        Input input,
        long number,
        int bytes,
        byte[] body,
        Map<String, String> attributes) {
    /** A record's value, which is null for a tombstone. */
    static byte @Nullable [] value(Envelope envelope, Map<String, String> attributes, byte[] body) throws IOException {
        boolean isTombstone = body.length == 0 && "true".equals(attributes.get(Attributes.TOMBSTONE));
        return isTombstone ? null : envelope.wrap(attributes, body);
    }

    String topic() {
        return record.topic();
    }
}
