package dev.millrace.processors.kafka;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Guarantee;
import dev.millrace.api.Processor;
import dev.millrace.api.Sink;
import dev.millrace.api.Transaction;
import dev.millrace.api.record.OnBadRecord;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Guaranteed;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.kafka.common.acl.AclOperation;
import org.jspecify.annotations.Nullable;

/**
 * Invariant: FlowFiles are durably in the bin {@code attempt}, beside a random token, before any of their records is
 * sent. Each Kafka transaction also commits, as an offset of a private group, that token and the number of the
 * attempt's records that are dealt with.
 *
 * <p>Recovery first ends the transaction that a crash left open, and then reads the offset. With another token there,
 * nothing of this attempt is visible. With this token, it reads the FlowFiles again and passes over that many records.
 */
@Processor
@Doc("""
        Sends lines, whole FlowFiles or records to Kafka, in input order. A FlowFile of any size is streamed, and \
        small ones share a transaction.

        A record that Kafka refuses, such as one that is too large, goes to `failure` alone, with its line and cause. \
        The FlowFile goes to `success` with the number of records sent in `msg.count`. An outage is never `failure`: \
        the data waits, as it does for a missing topic unless an attribute names it. An empty body with the \
        attribute `kafka.tombstone` set to `true` is sent as a tombstone.

        Through any crash, a consumer with `isolation.level=read_committed` sees each record once. That rests on a \
        note in Kafka, which forgets it after 7 days by default: a flow that stays down for longer after a crash \
        sends its last batch again. With `transactions: false`, a crash or a time-out can repeat the last batch.""")
@Example(title = "A record for each line", yaml = """
        cluster: {type: KafkaCluster, brokers: "127.0.0.1:9092"}
        topic: logs
        key: ${filename}
        """)
@Example(title = "CSV rows as JSON, keyed by a field", yaml = """
        cluster: {type: KafkaCluster, brokers: "127.0.0.1:9092"}
        topic: orders
        reader: {type: CSVReader}
        writer: {type: JSONWriter}
        key-field: /customer
        """)
public final class PublishKafka implements Sink, AutoCloseable, Connectable {
    private static final String BIN = "attempt";
    private static final String TOKEN = "token";
    private static final int ATTEMPT_FLOWFILES = 10_000;
    private static final long ATTEMPT_BYTES = 32 << 20;

    /** Kafka's codecs. */
    public enum Compression {
        NONE,
        GZIP,
        SNAPPY,
        LZ4,
        ZSTD
    }

    public record Settings(
            @Doc("The cluster.") KafkaCluster cluster,

            @Doc("The topic. Like the other expressions, it sees each event's own attributes.")
            Expression topic,

            @Doc("What becomes one record where there is no `reader`: a `line` or event, or a whole `flowfile`.")
            @Default("line")
            Each each,

            @Doc("Reads records, each of which `writer` turns into one Kafka record.")
            Optional<RecordReader> reader,

            @Doc("Writes one record as a value.") Optional<RecordWriter> writer,
            @Doc("The key. An empty one is left out.") Optional<Expression> key,

            @Doc("With a `reader`, the field that gives the key, such as `/customer`.")
            Optional<RecordPath> keyField,

            @Doc("Whether `key` gives UTF-8 `text`, or bytes in `hex`.") @Default("text")
            KeyEncoding keyEncoding,

            @Doc("The partition's number. Where it is empty, the key decides, or else the client.")
            Optional<Expression> partition,

            @Doc("The record's time, in milliseconds since 1970. Where it is empty, the time of sending.")
            Optional<Expression> timestamp,

            @Doc("Headers, by name. An empty one is left out.")
            Map<String, Expression> headers,

            @Doc("Attributes whose whole names match are sent as headers.")
            Optional<Pattern> headerAttributes,

            @Doc("With `flume`, a value is a Flume event in Avro, whose headers are the attributes.") @Default("none")
            Envelope envelope,

            @Doc("What a bad record sends to `failure`. When a whole FlowFile fails, some of its records may be sent.")
            @Default("fail-record")
            OnBadRecord onBadRecord,

            @Doc("Whether to send in transactions, which always wait for all replicas. Without, records can repeat.")
            @Default("true")
            boolean transactions,

            @Doc("Starts the names of the transactional id and the private group, for ACLs by prefix.")
            @Default("millrace-")
            String transactionalIdPrefix,

            @Doc("How batches of records are compressed.") @Default("none")
            Compression compression,

            @Doc("Settings of Kafka's producer, by their own names. They win over the cluster's.")
            Map<String, String> properties)
            implements Checked, Guaranteed {
        @Override
        public Guarantee guarantee() {
            if (transactions) {
                return Guarantee.EXACTLY_ONCE;
            }
            return acks().equals("0") ? Guarantee.AT_MOST_ONCE : Guarantee.AT_LEAST_ONCE;
        }

        @Override
        public void check(Findings findings) {
            topic.constant().flatMap(Topics::fault).ifPresent(fault -> findings.error("topic", fault));
            if (reader.isPresent() != writer.isPresent()) {
                findings.error(
                        reader.isPresent() ? "reader" : "writer", "Give both 'reader' and 'writer', or neither.");
            }
            if (reader.isPresent() && each == Each.FLOWFILE) {
                findings.error("each", "With a 'reader', each record is sent on its own. Remove 'each'.");
            }
            if (keyField.isPresent() && (reader.isEmpty() || key.isPresent())) {
                findings.error("key-field", "'key-field' needs a 'reader', and no 'key'.");
            }
            if (transactions && !acks().equals("all") && !acks().equals("-1")) {
                findings.warning(
                        "properties",
                        "'acks' is superseded: a transaction waits for all replicas. To keep it, and send at least"
                                + " once, set 'transactions: false'.");
            }
            ClientProperties.PRODUCER.check(properties, findings);
        }

        private String acks() {
            return properties.getOrDefault("acks", "all");
        }
    }

    private final Settings settings;
    private final Context context;
    private volatile @Nullable Publisher publisher;

    public PublishKafka(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
    }

    @Override
    public void tryConnections(Trials trials) {
        List<String> topics = settings.topic().constant().stream().toList();
        settings.cluster().tryTopics(trials, settings.properties(), topics, AclOperation.WRITE);
        if (topics.isEmpty()) {
            trials.skip("topic", settings.topic());
        }
    }

    @Override
    public void recover() throws IOException, InterruptedException {
        close();
        Publisher fresh = new Publisher(settings, context.id());
        publisher = fresh;
        fresh.connect();
        try (Transaction transaction = context.begin()) {
            Optional<String> token = transaction.state().get(TOKEN);
            if (token.isPresent()) {
                long done = fresh.progress(token.get());
                sendRest(transaction.takeHeld(BIN, ATTEMPT_FLOWFILES), transaction, token.get(), done);
                transaction.commitAndWait();
            }
        }
    }

    @Override
    public void prepare(Transaction transaction) {
        List<FlowFile> inputs = transaction.take(ATTEMPT_FLOWFILES, ATTEMPT_BYTES);
        if (!inputs.isEmpty()) {
            inputs.forEach(input -> transaction.hold(input, BIN));
            transaction.state().put(TOKEN, UUID.randomUUID().toString());
        }
    }

    @Override
    public void publish(Transaction transaction) throws IOException, InterruptedException {
        Optional<String> token = transaction.state().get(TOKEN);
        if (token.isPresent()) {
            send(transaction, token.get());
        }
    }

    @Override
    public void close() {
        Publisher known = publisher;
        if (known != null) {
            known.close();
        }
    }

    /** Sends the first try of an attempt, the quick way as far as that goes. */
    private void send(Transaction transaction, String token) throws IOException, InterruptedException {
        List<FlowFile> flowFiles = transaction.takeHeld(BIN, ATTEMPT_FLOWFILES);
        Publisher connected = Objects.requireNonNull(publisher);
        connected.forgetTopics();
        long done = 0;
        if (Express.suits(settings)) {
            Express express = new Express(settings, connected, token, context::isStopping);
            List<Input> inputs = inputs(flowFiles, transaction);
            if (express.send(inputs)) {
                settle(inputs, transaction);
                return;
            }
            done = express.committed();
        }
        sendRest(flowFiles, transaction, token, done);
    }

    private void sendRest(List<FlowFile> flowFiles, Transaction transaction, String token, long done)
            throws IOException, InterruptedException {
        Refusals refusals = new Refusals(context, transaction.state());
        Outbox outbox = new Outbox(Objects.requireNonNull(publisher), refusals, token, done, context::isStopping);
        List<Input> inputs = inputs(flowFiles, transaction);
        for (Input input : inputs) {
            input.readInto(outbox);
        }
        outbox.flush();
        refusals.clear(transaction.state());
        settle(inputs, transaction);
    }

    private List<Input> inputs(List<FlowFile> flowFiles, Transaction transaction) {
        return flowFiles.stream()
                .map(flowFile -> new Input(flowFile, settings, transaction))
                .toList();
    }

    private static void settle(List<Input> inputs, Transaction transaction) throws IOException {
        for (Input input : inputs) {
            input.settle();
        }
        transaction.state().remove(TOKEN);
    }
}
