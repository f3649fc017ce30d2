package dev.millrace.processors.kafka;

import dev.millrace.api.DataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Lines;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The quick way for lines in transactions: it sends each as it is read, and keeps none.
 *
 * <p>It cannot tell which line Kafka refused, so it stops before one that looks doubtful, and gives up its transaction
 * at a refusal. The {@link Outbox} then goes on from the last note of progress, as it would after a crash.
 */
final class Express {
    /** Well below the time after which a broker aborts a transaction. */
    private static final long TRANSACTION_NANOS = Duration.ofSeconds(2).toNanos();

    private static final int LINES_BETWEEN_LOOKS = 64;

    private final PublishKafka.Settings settings;
    private final Publisher publisher;
    private final Producer<byte[], byte[]> producer;
    private final String token;
    private final BooleanSupplier stopping;
    private volatile @Nullable Exception fault;
    private final Callback onAnswer = (stored, trouble) -> {
        if (trouble != null && fault == null) {
            fault = trouble;
        }
    };

    private String topic = "";
    private long sent;
    private long committed;
    private long transactionBegan;

    Express(PublishKafka.Settings settings, Publisher publisher, String token, BooleanSupplier stopping) {
        this.settings = settings;
        this.publisher = publisher;
        this.producer = publisher.producer();
        this.token = token;
        this.stopping = stopping;
    }

    static boolean suits(PublishKafka.Settings settings) {
        return settings.transactions() && settings.reader().isEmpty() && settings.each() == Each.LINE;
    }

    /** Whether every line is committed. If not, the inputs are of no further use. */
    boolean send(List<Input> inputs) throws IOException, InterruptedException {
        try {
            for (Input input : inputs) {
                if (!send(input)) {
                    commit();
                    return false;
                }
            }
            return commit();
        } catch (KafkaException e) {
            throw settings.cluster().unavailable("write to topic '" + topic + "'", e);
        }
    }

    /** The number of lines that Kafka has for good. */
    long committed() {
        return committed;
    }

    private boolean send(Input input) throws IOException, InterruptedException {
        FlowFile flowFile = input.flowFile();
        LineLabels labels = new LineLabels(settings, flowFile);
        Set<String> topics = new LinkedHashSet<>();
        long first = sent;
        Label checked = null;
        int room = 0;
        try {
            Lines lines = flowFile.content().lines(flowFile);
            while (lines.next()) {
                Label label = labels.of(lines.attributes());
                if (!label.equals(checked)) {
                    room = room(label);
                    topics.add(label.topic());
                    checked = label;
                }
                byte[] body = Arrays.copyOfRange(lines.buffer(), lines.offset(), lines.offset() + lines.byteLength());
                byte[] value = Message.value(settings.envelope(), lines.attributes(), body);
                if ((value == null ? 0 : value.length) >= room || !send(label, value) || !keepPace()) {
                    return false;
                }
            }
        } catch (DataException e) {
            return false;
        }
        input.delivered(sent - first, topics);
        return true;
    }

    /** The size below which Kafka should take a value with this label. */
    private int room(Label label) throws InterruptedException {
        Integer partition = label.partition();
        if ((partition == null ? 0 : partition) >= publisher.partitionCount(label.topic())) {
            return 0;
        }
        return Math.min(publisher.safeSize(label.topic()), publisher.largestRecord()) - label.bytes();
    }

    private boolean send(Label label, byte @Nullable [] value) {
        if (sent == committed) {
            producer.beginTransaction();
            transactionBegan = System.nanoTime();
            topic = label.topic();
        }
        sent++;
        try {
            var unused = producer.send(label.on(value), onAnswer);
        } catch (KafkaException e) {
            // A refusal fails the transaction, and with it the next call, before its own answer is given.
            producer.flush();
            if (fault == null) {
                throw e;
            }
        }
        return fault == null;
    }

    /** Commits now and then. False means that the rest is not for this class. */
    private boolean keepPace() {
        if (sent % LINES_BETWEEN_LOOKS != 0 || System.nanoTime() - transactionBegan < TRANSACTION_NANOS) {
            return true;
        }
        return commit() && !stopping.getAsBoolean();
    }

    private boolean commit() {
        if (sent == committed) {
            return true;
        }
        requireNoOutage();
        producer.flush();
        requireNoOutage();
        if (fault != null) {
            producer.abortTransaction();
            sent = committed;
            return false;
        }
        publisher.commit(new TopicPartition(topic, 0), new OffsetAndMetadata(sent, token));
        committed = sent;
        return true;
    }

    private void requireNoOutage() {
        Exception known = fault;
        if (known != null && !Volley.liesInARecord(known)) {
            throw new KafkaException(known);
        }
    }
}
