package dev.millrace.processors.records;

import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.record.Lookup;
import dev.millrace.api.record.OnBadRecord;
import dev.millrace.api.record.RecordOutput;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordScan;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Row;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Routed;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** It changes nothing outside, but it waits for a database, so it is a task and takes no core from a step. */
@Processor(
        relationships = {},
        redoable = true)
@Doc("""
        Looks up a key of each record, and adds what is found to the record. A key that is null, or that the path \
        finds more than once, matches nothing. While the source of the lookups is down, the input waits.

        A crash loses and repeats nothing, though keys may be looked up again.""")
@Example(title = "Add the customer's name and country to each order", yaml = """
        reader: {type: JSONReader}
        writer: {type: JSONWriter}
        key: /customer_id
        result: /customer
        lookup:
          type: DatabaseLookup
          database: {type: ConnectionPool, url: "jdbc:postgresql://localhost/shop", user: etl}
          table: customers
          key-column: id
          columns: [name, country]""")
public final class LookupRecord implements Task {
    private static final Pattern PLAIN_PATH = Pattern.compile("/|(/[^/\\[\\]()*.'\"]++)++");

    public record Settings(
            @Doc("How the input is read.") RecordReader reader,
            @Doc("How the output is written.") RecordWriter writer,
            @Doc("Where keys are looked up.") Lookup lookup,
            @Doc("The record path of the key.") Expression key,

            @Doc("The field that gets what is found, such as `/customer` or `/order/customer`. Without it, records are "
                    + "only sorted.")
            Optional<String> result,

            @Doc("Whether the fields that are found join those of the record at `result`, which may be `/`, and do not "
                    + "replace it.")
            @Default("false")
            boolean mergeFields,

            @Doc("Whether records go to `matched` and `unmatched`, and not all to `success`.") @Default("false")
            boolean split,

            @Doc(OnBadRecord.DOC) @Default("fail-record") OnBadRecord onBadRecord)
            implements Routed, Checked {
        @Override
        public List<String> relationships() {
            return split ? List.of("matched", "unmatched") : List.of("success");
        }

        @Override
        public void check(Findings findings) {
            PathSetting.check("key", key, findings);
            if (result.filter(path -> !PLAIN_PATH.matcher(path).matches()).isPresent()) {
                findings.error(
                        "result",
                        "'result' needs a path of plain names, such as /customer, but is '" + result.get() + "'.");
            } else if (result.equals(Optional.of("/")) && !mergeFields) {
                findings.error("result", "'/' is the record itself. Set 'merge-fields: true', or name a field.");
            }
        }
    }

    private final Settings settings;
    private final Context context;
    private final PathSetting keys = new PathSetting("key");

    public LookupRecord(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
    }

    @Override
    public void run() throws IOException {
        try (Transaction transaction = context.begin()) {
            for (FlowFile input : transaction.take(100, 1 << 20)) {
                try {
                    enrich(input, transaction);
                } catch (DataException e) {
                    transaction.fail(input, String.valueOf(e.getMessage()));
                }
            }
            transaction.commit();
        }
    }

    private void enrich(FlowFile input, Transaction transaction) throws IOException {
        Expression.Scope scope = Expression.Scope.of(input);
        RecordPath key = keys.of(settings.key(), input);
        Map<String, RecordOutput> outputs = new LinkedHashMap<>();
        Map<String, Content> contents = new HashMap<>();
        try (RecordScan scan = new RecordScan(settings.reader(), input, settings.onBadRecord(), transaction);
                Lookup.Session lookups = settings.lookup().open(scope)) {
            Enrichment enrichment =
                    new Enrichment(scan.schema(), lookups.schema(), settings.result(), settings.mergeFields());
            for (String relationship : settings.relationships()) {
                outputs.put(relationship, new RecordOutput(settings.writer(), enrichment.schema(), scope, transaction));
            }
            for (Row row = scan.next(); row != null; row = scan.next()) {
                try {
                    Optional<Row> found = single(key, row).flatMap(lookups::find);
                    String relationship = !settings.split() ? "success" : found.isPresent() ? "matched" : "unmatched";
                    Objects.requireNonNull(outputs.get(relationship)).write(enrichment.apply(row, found));
                } catch (DataException e) {
                    scan.reject(String.valueOf(e.getMessage()));
                }
            }
            for (Map.Entry<String, RecordOutput> output : outputs.entrySet()) {
                contents.put(output.getKey(), output.getValue().finish());
            }
            scan.finish();
        }
        outputs.forEach((relationship, output) -> {
            if (output.count() > 0) {
                Content content = Objects.requireNonNull(contents.get(relationship));
                transaction.route(transaction.fork(input, content).with(output.attributes()), relationship);
                transaction.count("records", output.count());
            }
        });
        transaction.drop(input);
    }

    private static Optional<Object> single(RecordPath path, Row row) {
        List<Object> values = path.select(row).stream()
                .flatMap(match -> Stream.ofNullable(match.value()))
                .toList();
        return values.size() == 1 ? Optional.of(values.get(0)) : Optional.empty();
    }
}
