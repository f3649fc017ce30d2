package dev.millrace.processors.kudu;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Guarantee;
import dev.millrace.api.Processor;
import dev.millrace.api.Sink;
import dev.millrace.api.Transaction;
import dev.millrace.api.UnavailableException;
import dev.millrace.api.record.OnBadRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.delivery.limit.AdaptiveLimit;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Invariant: a FlowFile is durably in the bin {@code attempt} before any of its rows is sent, and leaves it only in the
 * commit that follows Kudu's answer to every one of them.
 *
 * <p>A crash before the first commit leaves the FlowFile in its queue, with nothing sent. A crash between the two
 * leaves it in the bin, with any of its rows stored. Recovery then sends the whole bin again, in order and before any
 * newer input, and takes "already present" from an insert and "not found" from a delete as success.
 */
@Processor(guarantee = Guarantee.EACH_KEY_ONCE)
@Doc("""
        Writes records to a Kudu table. Fields are matched to columns by name, and values are converted exactly: one \
        that would be rounded or cut is a bad record. A FlowFile of any size is streamed, small ones share writes, and \
        the changes to one key are applied in input order. There is nothing to tune.

        A bad record, or one that Kudu refuses, goes to `failure` with its line and cause. The FlowFile goes to \
        `success` with the number of rows written in `record.count`. Overload and outage are never `failure`: the \
        data waits, as it does for a missing table unless an attribute names it.

        After a crash or a time-out, rows are sent again, and each key ends up in the table once. An insert that is \
        sent again cannot tell its own row from an older one, and takes either as success. A write that timed out can \
        still land late, after a newer change to its key. In a table with an auto-incrementing key, an insert that is \
        sent again makes a second row.""")
@Example(title = "Load CSV", yaml = """
                cluster: {type: KuduCluster, masters: "127.0.0.1:7051"}
                table: logs
                operation: upsert
                reader: {type: CSVReader, schema: "id long, ts timestamp, msg string"}
                """)
public final class PutKudu implements Sink, Connectable {
    private static final String BIN = "attempt";
    private static final int ATTEMPT_FLOWFILES = 2000;
    /** Enough to keep the writes flowing, and little enough to send again after a crash. */
    private static final long ATTEMPT_BYTES = 16 << 20;

    /** What to do about a field for which the table has no column. */
    public enum UnknownFields {
        FAIL,
        IGNORE,
        ADD
    }

    public record Settings(
            @Doc("The cluster.") KuduCluster cluster,

            @Doc("The table's name in Kudu, such as `impala::default.logs` for one that Impala made.")
            Expression table,

            @Doc("Reads the records.") RecordReader reader,

            @Doc("`insert`, `upsert`, `update` or `delete`. With `insert-ignore` a key that is present, and with"
                    + " `update-ignore` or `delete-ignore` one that is absent, is not a bad record.")
            @Default("insert")
            Expression operation,

            @Doc("What a bad record sends to `failure`. When a whole FlowFile fails, some of its rows may be stored.")
            @Default("fail-record")
            OnBadRecord onBadRecord,

            @Doc("What to do with a field that has no column: `fail` each record that has a value in it, `ignore` it,"
                    + " or `add` a nullable column to the table (schema drift).")
            @Default("fail")
            UnknownFields unknownFields,

            @Doc("Whether a null leaves its column as it is, or at its default, and does not set it to null.")
            @Default("false")
            boolean ignoreNull,

            @Doc("Whether field names are put in lower case before they are matched to columns.") @Default("false")
            boolean lowercaseNames,

            @Doc("The zone of timestamps that name none. With UTC, Impala shows the digits that the record had.")
            @Default("UTC")
            ZoneId zone)
            implements Checked {
        @Override
        public void check(Findings findings) {
            operation
                    .constant()
                    .filter(name -> Change.named(name).isEmpty())
                    .ifPresent(name -> findings.error("operation", Change.unknown(name)));
            if (table.constant().filter(String::isBlank).isPresent()) {
                findings.error("table", "'table' is empty. Give the table's name.");
            }
        }
    }

    private final Settings settings;
    private final Context context;
    private final AdaptiveLimit.Writer limit;
    private final WriteSize writeSize = new WriteSize();
    private @Nullable Attempt prepared;

    public PutKudu(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
        this.limit = settings.cluster().joinLimit(context);
    }

    @Override
    public void tryConnections(Trials trials) {
        settings.table()
                .constant()
                .ifPresentOrElse(name -> trials.attempt("Kudu table " + name, () -> tryTable(name)), () -> {
                    trials.attempt("Kudu", this::tryCluster);
                    trials.skip("table", settings.table());
                });
    }

    @Override
    public void prepare(Transaction transaction) throws InterruptedException {
        prepared = null;
        List<FlowFile> inputs = transaction.take(ATTEMPT_FLOWFILES, ATTEMPT_BYTES);
        if (!inputs.isEmpty()) {
            Attempt attempt = newAttempt(context.inputMayRepeat() ? Attempt.Kind.REPEATED : Attempt.Kind.FIRST);
            // While the table cannot even be opened, nothing is recorded, and so no duplicate is excused later.
            attempt.openNamedTable();
            inputs.forEach(input -> transaction.hold(input, BIN));
            prepared = attempt;
        }
    }

    @Override
    public void publish(Transaction transaction) throws IOException, InterruptedException {
        Attempt attempt = prepared;
        prepared = null;
        if (attempt != null) {
            attempt.write(transaction.takeHeld(BIN, ATTEMPT_FLOWFILES), transaction);
        }
    }

    @Override
    public void recover() throws IOException, InterruptedException {
        try (Transaction transaction = context.begin()) {
            List<FlowFile> held = transaction.takeHeld(BIN, ATTEMPT_FLOWFILES);
            if (!held.isEmpty()) {
                newAttempt(Attempt.Kind.REPEATED).write(held, transaction);
                transaction.commitAndWait();
            }
        }
    }

    private Attempt newAttempt(Attempt.Kind kind) {
        Connection connection = settings.cluster().connection(context);
        Patience patience = new Patience(context::isStopping);
        Sender sender = new Sender(connection, limit, writeSize, patience, context, kind);
        return new Attempt(
                settings,
                new Tables(connection, patience, context.log()),
                new Pipeline(connection.threads(), sender, writeSize, patience));
    }

    private String tryTable(String name) throws InterruptedException {
        try (Connection connection = settings.cluster().connection(context)) {
            Tables tables = new Tables(connection, new Patience(context::isStopping), context.log());
            return tables.find(name)
                    .map(table -> "has " + table.getSchema().getColumnCount() + " columns")
                    .orElseThrow(() -> new UnavailableException(tables.missing(name)));
        }
    }

    private String tryCluster() {
        try (Connection connection = settings.cluster().connection(context)) {
            return connection.describe();
        }
    }
}
