package dev.millrace.processors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.DataException;
import dev.millrace.api.Expression.Scope;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Lines;
import dev.millrace.api.Transaction;
import dev.millrace.api.record.Conversions;
import dev.millrace.api.record.OnBadRecord;
import dev.millrace.api.record.RecordScan;
import dev.millrace.api.record.Row;
import dev.millrace.api.record.Type;
import dev.millrace.api.settings.DataSize;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One FlowFile of an attempt: turns it into messages, and routes it once each has its answer. It gives the same
 * messages every time, whatever Kafka refuses, because recovery finds its place by counting them.
 */
final class Input {
    private final FlowFile flowFile;
    private final PublishKafka.Settings settings;
    private final Transaction transaction;
    private final BadLines badLines;
    private final Set<String> topics = new LinkedHashSet<>();
    private @Nullable RecordScan scan;
    private @Nullable String failure;
    private long sent;

    Input(FlowFile flowFile, PublishKafka.Settings settings, Transaction transaction) {
        this.flowFile = flowFile;
        this.settings = settings;
        this.transaction = transaction;
        this.badLines = new BadLines(flowFile, transaction);
    }

    FlowFile flowFile() {
        return flowFile;
    }

    void readInto(Outbox outbox) throws IOException, InterruptedException {
        try {
            if (settings.reader().isPresent()) {
                readRecords(outbox);
            } else if (settings.each() == Each.LINE) {
                readLines(outbox);
            } else {
                readWhole(outbox);
            }
        } catch (DataException e) {
            fail(String.valueOf(e.getMessage()));
        }
    }

    void delivered(Message message) {
        sent++;
        topics.add(message.topic());
    }

    void delivered(long messages, Set<String> toTopics) {
        sent += messages;
        topics.addAll(toTopics);
    }

    void refused(Message message, String cause) throws IOException {
        if (settings.reader().isPresent()) {
            rejectRecord(message.number(), cause);
        } else if (settings.each() == Each.LINE) {
            rejectLine(message.number(), message.body(), message.attributes(), cause);
        } else {
            fail(cause);
        }
    }

    /** Routes the FlowFile and its bad records. */
    void settle() throws IOException {
        topics.forEach(topic -> transaction.sent(flowFile, settings.cluster().address(topic)));
        transaction.count("records", sent);
        if (failure != null) {
            transaction.fail(flowFile, failure);
            return;
        }
        badLines.route();
        if (scan != null) {
            scan.finish();
        }
        if (sent == 0 && (scan != null || !badLines.isEmpty())) {
            transaction.drop(flowFile);
        } else {
            transaction.route(flowFile.with(Attributes.SENT, Long.toString(sent)), "success");
        }
    }

    private void readWhole(Outbox outbox) throws IOException, InterruptedException {
        if (flowFile.content().size() > outbox.largestRecord()) {
            throw new DataException(
                    "The FlowFile has " + new DataSize(flowFile.content().size()).rounded()
                            + ", and a record can have " + new DataSize(outbox.largestRecord())
                            + ". Send its lines, or raise the property 'max.request.size' and the topic's 'max.message.bytes'.");
        }
        try (InputStream in = flowFile.content().open()) {
            Label label = Label.of(settings, Scope.of(flowFile), flowFile.attributes());
            outbox.add(message(label, 1, in.readAllBytes(), flowFile.attributes()));
        }
    }

    private void readLines(Outbox outbox) throws IOException, InterruptedException {
        LineLabels labels = new LineLabels(settings, flowFile);
        Lines lines = flowFile.content().lines(flowFile);
        while (lines.next()) {
            byte[] body = Arrays.copyOfRange(lines.buffer(), lines.offset(), lines.offset() + lines.byteLength());
            Map<String, String> attributes = lines.attributes();
            Label label;
            try {
                label = labels.of(attributes);
            } catch (DataException e) {
                rejectLine(lines.number(), body, attributes, String.valueOf(e.getMessage()));
                continue;
            }
            outbox.add(message(label, lines.number(), body, attributes));
        }
    }

    private void readRecords(Outbox outbox) throws IOException, InterruptedException {
        Scope scope = Scope.of(flowFile);
        boolean reusesLabel = Label.isDeterministic(settings);
        Label first = Label.of(settings, scope, flowFile.attributes());
        try (RecordScan records = openScan()) {
            scan = records;
            for (Row row = records.next(); row != null; row = records.next()) {
                Message message;
                try {
                    Label label = reusesLabel ? first : Label.of(settings, scope, flowFile.attributes());
                    byte[] body = settings.writer().orElseThrow().encode(row, scope);
                    message = message(keyed(label, row), records.number(), body, flowFile.attributes());
                } catch (DataException e) {
                    records.reject(String.valueOf(e.getMessage()));
                    continue;
                }
                outbox.add(message);
            }
            // An attempt has many inputs, so a reader's buffers are kept only where it holds a bad record.
            scan = records.rejected() == 0 ? null : records;
        }
    }

    private Label keyed(Label label, Row row) {
        if (settings.keyField().isEmpty()) {
            return label;
        }
        Object key = settings.keyField().get().first(row);
        if (key == null || key instanceof byte[]) {
            return label.withKey((byte[]) key);
        }
        return label.withKey(String.valueOf(Conversions.STANDARD.convert(key, Type.STRING, "key"))
                .getBytes(UTF_8));
    }

    private Message message(Label label, long number, byte[] body, Map<String, String> attributes) throws IOException {
        byte[] value = Message.value(settings.envelope(), attributes, body);
        return new Message(
                label.on(value), this, number, label.bytes() + (value == null ? 0 : value.length), body, attributes);
    }

    private void rejectLine(long number, byte[] body, Map<String, String> attributes, String cause) {
        if (settings.onBadRecord() == OnBadRecord.FAIL_FLOWFILE) {
            fail("Line " + number + ": " + cause);
        } else {
            badLines.add(number, body, attributes, cause);
        }
    }

    private void rejectRecord(long number, String cause) throws IOException {
        if (failure != null) {
            return;
        }
        try {
            if (scan == null) {
                scan = openScan();
                scan.close();
            }
            scan.reject(number, cause);
        } catch (DataException e) {
            fail(String.valueOf(e.getMessage()));
        }
    }

    private RecordScan openScan() throws IOException {
        return new RecordScan(settings.reader().orElseThrow(), flowFile, settings.onBadRecord(), transaction);
    }

    private void fail(String cause) {
        if (failure == null) {
            failure = cause;
        }
    }
}
