package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The Kafka processors. NiFi 1 has a pair for each client version, with or without records, that holds its own
 * connection. NiFi 2 has one pair and a service.
 */
final class KafkaTypes {
    static final List<Mapping> ALL = mappings();

    private static final Map<String, String> KEY_ENCODINGS = Map.of("utf-8", "text", "hex", "hex");
    private static final String BY_EXPRESSION = "ExpressionLanguagePartitioner";

    private KafkaTypes() {}

    private static List<Mapping> mappings() {
        List<Mapping> all = new ArrayList<>();
        for (String client : List.of("", "_0_10", "_0_11", "_1_0", "_2_0", "_2_6")) {
            for (String form : client.isEmpty() ? List.of("") : List.of("", "Record")) {
                all.add(new Mapping("ConsumeKafka" + form + client, "ConsumeKafka", Role.POLLS, KafkaTypes::consume));
                all.add(new Mapping(
                        "PublishKafka" + form + client, "PublishKafka", Role.TAKES_INPUT, KafkaTypes::publish));
            }
        }
        all.add(new Mapping("PutKafka", "PublishKafka", Role.TAKES_INPUT, KafkaTypes::put));
        all.add(new Mapping("Kafka3ConnectionService", "KafkaCluster", Role.SERVICE, KafkaConnection::service));
        return List.copyOf(all);
    }

    private static void consume(Component c) {
        KafkaConnection.of(c);
        Property topics = c.property("Topics", "topic").required().atStart();
        if (c.property("Topic Format", "topic_type").oneOf("names", "pattern").equals("pattern")) {
            topics.to("topic-pattern");
        } else {
            topics.toList("topics");
        }
        c.property("Group ID", "group.id").required().atStart().to("group");
        c.property("auto.offset.reset")
                .orElse("latest")
                .toChoice("start", Map.of("earliest", "beginning", "latest", "now"));
        c.set("named", "true");
        c.property("honor-transactions").to("read-committed");
        c.property("Commit Offsets").oneOf("true");
        c.property("Separate By Key").oneOf("false");
        c.property("Header Name Pattern", "header-name-regex").plain().to("header-attributes");
        c.property("Header Format").oneOf("STRING");
        Property strategy = c.property("Processing Strategy");
        String processing = strategy.oneOf("FLOW_FILE", "DEMARCATOR", "RECORD");
        if (strategy.isSet()
                ? processing.equals("RECORD")
                : c.property("Record Reader").isSet()) {
            c.failureIsCalled(strategy.isSet() ? "parse failure" : "parse.failure");
            records(c);
            c.property("Output Strategy").oneOf("USE_VALUE");
            c.property("Schema Conflict Resolution").oneOf("CREATE_NEW_FLOWFILE");
        } else if (processing.equals("FLOW_FILE")) {
            c.set("each", "flowfile");
        } else {
            messages(c, c.property("Message Demarcator"));
        }
        common(c, c.property("Key Attribute Encoding"));
        c.unused("Output Strategy", "Schema Conflict Resolution", "Key Format", "Key Record Reader");
        c.superseded("max.poll.records", "Max Uncommitted Time", "max-uncommit-offset-wait", "Max Uncommitted Size");
        c.superseded("Communications Timeout");
        c.refuseAll("partitions.", "The consumer group assigns the partitions.");
        KafkaConnection.clientProperties(c);
    }

    private static void publish(Component c) {
        KafkaConnection.of(c);
        c.property("Topic Name", "topic").required().toExpression("topic");
        Property key = c.property("Kafka Key").unless("");
        if (c.property("Record Reader").isSet()) {
            records(c);
            RecordTypes.failWholeFlowFile(c);
            c.property("Publish Strategy").oneOf("USE_VALUE");
            c.property("Message Key Field").to("key-field", field -> "/" + field);
            key.toExpression("key");
        } else {
            messages(c, c.property("Message Demarcator"));
            key.orElse("${kafka.key}").toExpression("key");
        }
        Property partitioner = c.property("partitioner.class");
        String partitioning = partitioner
                .with(partitioner.written().replaceAll("^org\\.apache\\..*[.$]", ""))
                .oneOf("DefaultPartitioner", BY_EXPRESSION);
        Property partition = c.property("partition");
        if (partitioning.equals(BY_EXPRESSION)) {
            partition.required().toExpression("partition");
        }
        c.property("FlowFile Attribute Header Pattern", "attribute-name-regex")
                .plain()
                .to("header-attributes");
        c.property("Transactions Enabled", "use-transactions").orElse("true").to("transactions");
        c.property("Transactional ID Prefix").atStart().to("transactional-id-prefix");
        c.property("compression.type").orElse("none").to("compression");
        c.property("Failure Strategy").oneOf("Route to Failure");
        common(c, c.property("Kafka Key Attribute Encoding", "key-attribute-encoding"));
        c.conditional("Message Key Field");
        c.unused("Publish Strategy", "Record Key Writer", "Record Metadata Strategy");
        c.superseded("acks", "ack.wait.time", "max.block.ms");
        KafkaConnection.clientProperties(
                c, KafkaConnection.inBytes(c.property("max.request.size").unless("1 MB")));
    }

    /** The producer for Kafka 0.8, which has names of its own. */
    private static void put(Component c) {
        c.set("cluster.type", "KafkaCluster");
        c.property("Known Brokers").required().atStart().to("cluster.brokers");
        c.property("Topic Name").required().toExpression("topic");
        c.property("Kafka Key").unless("").toExpression("key");
        Property delimiter = c.property("Message Delimiter");
        if (delimiter.written().equals("\\n")) {
            c.warning(delimiter.location(), "'Message Delimiter' is read as a line break, as it was up to NiFi 0.5.");
            delimiter = delimiter.with("\n");
        }
        messages(c, delimiter);
        // Whatever this deprecated strategy is, NiFi takes the partition if one is given.
        c.property("Partition Strategy").notNeeded("a message goes to its 'Partition', or else to that of its key.");
        c.property("Partition").unless("").toExpression("partition");
        c.set("transactions", "false");
        c.property("Compression Codec").orElse("none").to("compression");
        c.superseded("Delivery Guarantee", "Max Buffer Size", "Communications Timeout", "Async Batch Size");
        c.superseded("Queue Buffering Max Time");
        KafkaConnection.clientProperties(
                c,
                c.property("Client Name").named("client.id"),
                KafkaConnection.inBytes(c.property("Max Record Size").unless("1 MB"))
                        .named("max.request.size"));
    }

    private static void records(Component c) {
        c.property("Record Reader").required().toService("reader");
        c.property("Record Writer").required().toService("writer");
    }

    private static void messages(Component c, Property demarcator) {
        if (demarcator.isSet() && !demarcator.decide().equals("\n")) {
            demarcator.refuse("Only a line break can stand between messages.");
        }
        c.set("each", demarcator.isSet() ? "line" : "flowfile");
    }

    private static void common(Component c, Property keyEncoding) {
        keyEncoding.toChoice("key-encoding", KEY_ENCODINGS);
        c.property("Header Encoding", "message-header-encoding").oneOf("UTF-8");
        c.conditional("Record Reader", "Record Writer", "Message Demarcator");
    }
}
