package dev.millrace.processors.kafka;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.Guarantee;
import dev.millrace.api.Processor;
import dev.millrace.api.Source;
import dev.millrace.api.Transaction;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.FirstPosition;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.jspecify.annotations.Nullable;

/**
 * Invariant: a partition's position is in the same commit as the FlowFiles made from the records before it, and the
 * group is told of a position only once it is durable. So a crash can leave the group behind, but never ahead.
 */
@Processor(every = "100ms", guarantee = Guarantee.EXACTLY_ONCE)
@Doc("""
        Reads topics as a member of a consumer group. A FlowFile holds records of one partition, in order, and has \
        the attributes `kafka.topic`, `kafka.partition`, `kafka.offset` (its first) and `kafka.count`. A tombstone is \
        an empty body with `kafka.tombstone` set to `true`. A value that cannot be read goes to `failure` alone.

        Positions are stored with the data, so each record arrives once through any crash, as long as its partition \
        stays on this node. A partition that moves in a rebalance is handed over exactly. One that another member \
        takes after a crash repeats about the last second. `millrace rewind` moves the positions.""")
@Example(title = "A line for each record", yaml = """
        cluster: {type: KafkaCluster, brokers: "127.0.0.1:9092"}
        topics: logs
        group: archive
        """)
@Example(title = "JSON values as CSV, from several topics", yaml = """
        cluster: {type: KafkaCluster, brokers: "127.0.0.1:9092"}
        topic-pattern: 'orders\\..*'
        group: warehouse
        start: now
        reader: {type: JSONReader}
        writer: {type: CSVWriter}
        """)
public final class ConsumeKafka implements Source, AutoCloseable, Connectable {
    /** What to do when retention has removed records that were not read yet. */
    public enum WhenLost {
        RESUME,
        STOP
    }

    /** What a record has beside its value and headers. */
    public enum Part {
        TOPIC,
        PARTITION,
        OFFSET,
        TIMESTAMP,
        KEY
    }

    public record Settings(
            @Doc("The cluster.") KafkaCluster cluster,
            @Doc("The topics.") List<String> topics,

            @Doc("In place of `topics`: every topic whose whole name matches, also one that is created later.")
            Optional<Pattern> topicPattern,

            @Doc("The consumer group. Offsets that it already has, such as from Flume or NiFi, are taken over.")
            String group,

            @Doc("Where to start in a partition for which the group has no offset: `beginning`, `now` or a time.")
            @Default("beginning")
            FirstPosition start,

            @Doc("When retention has removed unread records, their offsets are logged and counted as `lost records`."
                    + " Then `resume` goes on with the oldest that is left, and `stop` waits for a `rewind`.")
            @Default("resume")
            WhenLost whenLost,

            @Doc("Whether to leave out the records of open and aborted transactions.") @Default("true")
            boolean readCommitted,

            @Doc("What a record becomes where there is no `reader`: a `line` in a block, whatever bytes it holds, or"
                    + " a `flowfile` of its own, which also has `kafka.key` and `kafka.timestamp`.")
            @Default("line")
            Each each,

            @Doc("Reads the records in each value.") Optional<RecordReader> reader,

            @Doc("Writes them. Neighbours with the same schema and attributes share a FlowFile.")
            Optional<RecordWriter> writer,

            @Doc("Attributes for each record, by name: its `topic`, `partition`, `offset`, `timestamp` or `key`.")
            Map<String, Part> attributes,

            @Doc("Whether each FlowFile gets its id as `filename`, and `./` as `path`, as in NiFi.") @Default("false")
            boolean named,

            @Doc("Whether a key is UTF-8 `text`, or is shown in `hex`.") @Default("text")
            KeyEncoding keyEncoding,

            @Doc("Headers whose whole names match become attributes.")
            Optional<Pattern> headerAttributes,

            @Doc("With `flume`, a value is a Flume event in Avro, whose headers become attributes.") @Default("none")
            Envelope envelope,

            @Doc("Settings of Kafka's consumer, by their own names. They win over the cluster's.")
            Map<String, String> properties)
            implements Checked {
        @Override
        public void check(Findings findings) {
            if (topics.isEmpty() == topicPattern.isEmpty()) {
                findings.error("topics", "Give either 'topics' or 'topic-pattern'.");
            }
            topics.forEach(topic -> Topics.fault(topic)
                    .map(fault -> topic.contains(",") ? fault + " Write several as a list: [a, b]." : fault)
                    .ifPresent(fault -> findings.error("topics", fault)));
            if (group.isBlank()) {
                findings.error("group", "'group' is empty. Give the consumer group's name.");
            }
            if (reader.isPresent() != writer.isPresent()) {
                findings.error(
                        reader.isPresent() ? "reader" : "writer", "Give both 'reader' and 'writer', or neither.");
            }
            if (reader.isPresent() && each == Each.FLOWFILE) {
                findings.error("each", "With a 'reader', records are gathered into FlowFiles. Remove 'each'.");
            }
            start.refuseLines("start", findings);
            ClientProperties.CONSUMER.check(properties, findings);
        }

        boolean reads(String topic) {
            return topicPattern.map(pattern -> pattern.matcher(topic).matches()).orElse(topics.contains(topic));
        }
    }

    private final Settings settings;
    private final Context context;
    private volatile @Nullable Member member;

    public ConsumeKafka(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
        context.observe(() -> Optional.ofNullable(member).flatMap(Member::lag));
    }

    @Override
    public void tryConnections(Trials trials) {
        settings.cluster().tryTopics(trials, settings.properties(), settings.topics(), AclOperation.READ);
    }

    /** What moves this processor's positions while its flow is stopped. */
    public Rewind rewind() {
        return new Rewind(settings);
    }

    /** A client may have read past what was committed, so it is replaced. */
    @Override
    public void recover() throws InterruptedException {
        close();
        Member fresh = new Member(settings, context);
        member = fresh;
        fresh.join();
    }

    @Override
    public Poll poll() throws IOException {
        Member joined = Objects.requireNonNull(member);
        try {
            ConsumerRecords<byte[], byte[]> records = joined.fetch();
            if (!records.isEmpty()) {
                store(records, joined);
            }
            return joined.progress(records.isEmpty());
        } catch (KafkaException e) {
            throw settings.cluster().unavailable("read as group '" + settings.group() + "'", e);
        }
    }

    @Override
    public void finish() {
        stop();
    }

    @Override
    public void stop() {
        Member known = member;
        if (known != null) {
            known.handOver();
        }
    }

    @Override
    public void close() {
        Member known = member;
        if (known != null) {
            known.close();
        }
    }

    private void store(ConsumerRecords<byte[], byte[]> records, Member joined) throws IOException {
        try (Transaction transaction = context.begin()) {
            for (TopicPartition partition : records.partitions()) {
                new Intake(settings, partition, transaction).take(records.records(partition));
            }
            joined.advance(records.partitions(), transaction);
            transaction.count("records", records.count());
            transaction.commit();
        }
    }
}
