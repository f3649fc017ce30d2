package dev.millrace.processors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Content;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression.Scope;
import dev.millrace.api.FlowFile;
import dev.millrace.api.LineBlock;
import dev.millrace.api.Transaction;
import dev.millrace.api.record.RecordInput;
import dev.millrace.api.record.RecordOutput;
import dev.millrace.api.record.Row;
import dev.millrace.api.record.Rows;
import dev.millrace.api.record.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Turns what one poll brought from one partition into FlowFiles. */
final class Intake {
    private static final byte[] EMPTY = new byte[0];

    private final ConsumeKafka.Settings settings;
    private final TopicPartition partition;
    private final Transaction transaction;
    private @Nullable Run run;

    Intake(ConsumeKafka.Settings settings, TopicPartition partition, Transaction transaction) {
        this.settings = settings;
        this.partition = partition;
        this.transaction = transaction;
    }

    void take(List<ConsumerRecord<byte[], byte[]>> records) throws IOException {
        if (settings.reader().isEmpty() && settings.each() == Each.LINE) {
            takeLines(records);
            return;
        }
        for (ConsumerRecord<byte[], byte[]> record : records) {
            try {
                Envelope.Opened opened = open(record);
                if (settings.reader().isPresent() && record.value() != null) {
                    takeRows(record, opened);
                } else {
                    endRun();
                    transaction.route(alone(record, opened), "success");
                }
            } catch (DataException e) {
                fail(record, e);
            }
        }
        endRun();
    }

    private void takeLines(List<ConsumerRecord<byte[], byte[]>> records) {
        Map<String, String> shared = place(records.get(0).offset(), records.size());
        LineBlock block = transaction.writeLines(shared);
        Map<String, String> own = Map.of();
        Map<String, String> all = shared;
        boolean hasLines = false;
        for (ConsumerRecord<byte[], byte[]> record : records) {
            try {
                Envelope.Opened opened = open(record);
                if (!opened.attributes().equals(own)) {
                    own = opened.attributes();
                    all = new HashMap<>(shared);
                    all.putAll(own);
                }
                block.append(opened.body()).endEvent(all);
                hasLines = true;
            } catch (DataException e) {
                fail(record, e);
            }
        }
        if (hasLines) {
            transaction.route(receive(shared, block.finish()), "success");
        }
    }

    private void takeRows(ConsumerRecord<byte[], byte[]> record, Envelope.Opened opened) throws IOException {
        Map<String, String> attributes = place(record.offset(), 1);
        attributes.putAll(opened.attributes());
        List<Row> rows = new ArrayList<>();
        try (Rows input = settings.reader().orElseThrow().open(RecordInput.of(opened.body(), attributes))) {
            for (Row row = input.next(); row != null; row = input.next()) {
                rows.add(row);
            }
        }
        if (rows.isEmpty()) {
            return;
        }
        Schema schema = rows.get(0).schema();
        Run current = run;
        if (current == null || !current.schema.equals(schema) || !current.own.equals(opened.attributes())) {
            endRun();
            var output = new RecordOutput(settings.writer().orElseThrow(), schema, Scope.of(attributes), transaction);
            current = new Run(schema, opened.attributes(), record.offset(), output);
            run = current;
        }
        for (Row row : rows) {
            current.output.write(row);
        }
        current.count++;
    }

    private void endRun() throws IOException {
        Run ended = run;
        run = null;
        if (ended != null && ended.output.count() > 0) {
            Content content = ended.output.finish();
            Map<String, String> attributes = place(ended.firstOffset, ended.count);
            attributes.putAll(ended.own);
            attributes.putAll(ended.output.attributes());
            transaction.route(receive(attributes, content), "success");
        }
    }

    /** A record's body, and the attributes that the settings give it. */
    private Envelope.Opened open(ConsumerRecord<byte[], byte[]> record) {
        Envelope.Opened opened = record.value() == null
                ? new Envelope.Opened(Map.of(Attributes.TOMBSTONE, "true"), EMPTY)
                : settings.envelope().open(record.value());
        if (settings.attributes().isEmpty() && settings.headerAttributes().isEmpty()) {
            return opened;
        }
        Map<String, String> attributes = selected(record);
        attributes.putAll(opened.attributes());
        return new Envelope.Opened(attributes, opened.body());
    }

    private Map<String, String> selected(ConsumerRecord<byte[], byte[]> record) {
        Map<String, String> attributes = new HashMap<>();
        settings.headerAttributes().ifPresent(pattern -> {
            for (Header header : record.headers()) {
                if (header.value() != null && pattern.matcher(header.key()).matches()) {
                    attributes.put(header.key(), new String(header.value(), UTF_8));
                }
            }
        });
        settings.attributes().forEach((name, part) -> put(attributes, name, part, record));
        return attributes;
    }

    private void put(
            Map<String, String> attributes,
            String name,
            ConsumeKafka.Part part,
            ConsumerRecord<byte[], byte[]> record) {
        String value =
                switch (part) {
                    case TOPIC -> record.topic();
                    case PARTITION -> Integer.toString(record.partition());
                    case OFFSET -> Long.toString(record.offset());
                    case TIMESTAMP -> Long.toString(record.timestamp());
                    case KEY ->
                        record.key() == null ? null : settings.keyEncoding().text(record.key());
                };
        if (value != null) {
            attributes.put(name, value);
        }
    }

    private FlowFile alone(ConsumerRecord<byte[], byte[]> record, Envelope.Opened opened) {
        Map<String, String> attributes = place(record.offset(), 1);
        put(attributes, Attributes.KEY, ConsumeKafka.Part.KEY, record);
        put(attributes, Attributes.TIMESTAMP, ConsumeKafka.Part.TIMESTAMP, record);
        attributes.putAll(opened.attributes());
        return receive(attributes, transaction.content(opened.body()));
    }

    private void fail(ConsumerRecord<byte[], byte[]> record, DataException cause) {
        transaction.fail(
                alone(record, new Envelope.Opened(selected(record), record.value())),
                "Offset " + record.offset() + " of " + partition + ": " + cause.getMessage());
        transaction.count("bad records", 1);
    }

    private Map<String, String> place(long offset, int count) {
        Map<String, String> attributes = new HashMap<>();
        attributes.put(Attributes.TOPIC, partition.topic());
        attributes.put(Attributes.PARTITION, Integer.toString(partition.partition()));
        attributes.put(Attributes.OFFSET, Long.toString(offset));
        attributes.put(Attributes.COUNT, Integer.toString(count));
        return attributes;
    }

    private FlowFile receive(Map<String, String> attributes, Content content) {
        FlowFile flowFile = transaction.create(attributes, content);
        if (settings.named()) {
            flowFile = flowFile.with(Map.of("filename", flowFile.id().toString(), "path", "./"))
                    .with(attributes);
        }
        transaction.received(flowFile, settings.cluster().address(partition.topic()));
        return flowFile;
    }

    /** Neighbouring records whose rows share a FlowFile. */
    private static final class Run {
        final Schema schema;
        final Map<String, String> own;
        final long firstOffset;
        final RecordOutput output;
        int count;

        Run(Schema schema, Map<String, String> own, long firstOffset, RecordOutput output) {
            this.schema = schema;
            this.own = own;
            this.firstOffset = firstOffset;
            this.output = output;
        }
    }
}
