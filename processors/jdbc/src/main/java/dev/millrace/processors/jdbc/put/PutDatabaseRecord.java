package dev.millrace.processors.jdbc.put;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.Database;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Guarantee;
import dev.millrace.api.Processor;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.UnavailableException;
import dev.millrace.api.record.OnBadRecord;
import dev.millrace.api.record.RecordOutput;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordScan;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Guaranteed;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.processors.jdbc.sql.Column;
import dev.millrace.processors.jdbc.sql.Dialect;
import dev.millrace.processors.jdbc.sql.SqlFaults;
import dev.millrace.processors.jdbc.sql.Statements;
import dev.millrace.processors.jdbc.sql.TableName;
import dev.millrace.processors.jdbc.sql.TableTrials;
import dev.millrace.processors.jdbc.sql.UnknownFields;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The database commits first and the flow second, so a crash between them writes that FlowFile again. */
@Processor(guarantee = Guarantee.AT_LEAST_ONCE)
@Doc("""
        Inserts, updates, upserts or deletes the rows of a table from records. Each FlowFile is one transaction, sent in \
        batches, whatever its size. A field matches the column of its name or, failing that, the one that differs only \
        in case, spaces and underscores. A value that its column would round or cut is a bad record.

        A bad record, or one that breaks a constraint, goes to `failure` with its line and cause. The FlowFile goes to \
        `success` with the number of records applied in `record.count`. While the database is out of reach, or after a \
        deadlock, the data waits.

        After a crash or a lost connection, the last FlowFiles may be applied again. With `insert` that repeats their \
        rows, or fails them as duplicates. With any other operation, each key ends up the same.""")
@Example(title = "Upsert CSV by primary key", yaml = """
        database: {type: ConnectionPool, url: "jdbc:postgresql://localhost/shop", user: etl}
        table: sales.orders
        operation: upsert
        reader: {type: CSVReader}""")
public final class PutDatabaseRecord implements Task, Connectable {
    public record Settings(
            @Doc("The database to change.") Database database,

            @Doc("The table, such as `sales.orders` or `sales.\"Order Lines\"`. Anything but a name is refused.")
            Expression table,

            @Doc("Reads the records.") RecordReader reader,

            @Doc(
                    "`insert`, `update`, `upsert`, `delete`, or `insert-ignore`, which leaves a key that is present as it is.")
            @Default("insert")
            Expression operation,

            @Doc("The columns that identify a row. Without this, they are the primary key. In an upsert, MariaDB and"
                    + " MySQL go by every unique key of the table.")
            List<Expression> keys,

            @Doc(
                    "What to do with a field that has no column: `fail` each record that has a value in it, or `ignore` it.")
            @Default("fail")
            UnknownFields unknownFields,

            @Doc("Whether a field matches only the column that has exactly its name.") @Default("false")
            boolean exactNames,

            @Doc("What a bad record sends to `failure`. Of a FlowFile that fails, nothing is stored.")
            @Default("fail-record")
            OnBadRecord onBadRecord,

            @Doc(OnError.DOC) @Default("fail") OnError onError,

            @Doc("The most records that are sent at a time.") @Default("1000") @Min("1") @Max("100000")
            int batchSize,

            @Doc("How long the database may take for a batch. With `0s` there is no limit.") @Default("0s")
            Duration timeout)
            implements Checked, Guaranteed {
        @Override
        public void check(Findings findings) {
            TableName.check(table, findings);
            operation
                    .constant()
                    .filter(name -> Operation.named(name).isEmpty())
                    .ifPresent(name -> findings.error("operation", Operation.unknown(name)));
        }

        @Override
        public Guarantee guarantee() {
            return operation.constant().flatMap(Operation::named).orElse(Operation.INSERT) == Operation.INSERT
                    ? Guarantee.AT_LEAST_ONCE
                    : Guarantee.EACH_KEY_ONCE;
        }
    }

    private final Settings settings;
    private final Context context;

    public PutDatabaseRecord(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
    }

    @Override
    public void tryConnections(Trials trials) {
        TableTrials.attemptNamed(trials, settings.database(), settings.table(), table -> connection -> {
            Dialect dialect = Dialect.of(connection);
            return "has "
                    + Column.probe(connection, dialect, table.sql(dialect)).size() + " columns";
        });
    }

    @Override
    public void run() throws IOException {
        try (Transaction transaction = context.begin()) {
            Optional<FlowFile> input = transaction.take();
            if (input.isEmpty()) {
                return;
            }
            try {
                write(transaction, input.get());
            } catch (DataException e) {
                fail(transaction, input.get(), String.valueOf(e.getMessage()));
            } catch (SQLException e) {
                SqlFaults.waitIfItPasses(e, settings.database());
                fail(transaction, input.get(), SqlFaults.refusal(e, settings.database()));
            }
            transaction.commit();
        }
    }

    private void write(Transaction transaction, FlowFile input) throws IOException, SQLException {
        try (RecordScan scan = new RecordScan(settings.reader(), input, settings.onBadRecord(), transaction);
                Connection connection = settings.database().connection()) {
            long written = 0;
            if (scan.schema().size() > 0) {
                RowMapping mapping = new RowMapping(settings, connection, scan.schema(), Expression.Scope.of(input));
                written = new RowBatch(settings, connection, scan, mapping).sendAll();
                Statements.commit(connection);
            } else if (scan.next() != null) {
                throw new DataException("The records have no fields.");
            }
            scan.finish();
            FlowFile done = input.with(RecordOutput.RECORD_COUNT, Long.toString(written));
            transaction.sent(done, settings.database().address());
            transaction.route(done, "success");
            transaction.count("rows", written);
        }
    }

    private void fail(Transaction transaction, FlowFile input, String cause) {
        if (settings.onError() == OnError.WAIT) {
            throw new UnavailableException(cause);
        }
        transaction.fail(input.with("putdatabaserecord.error", cause), cause);
    }
}
