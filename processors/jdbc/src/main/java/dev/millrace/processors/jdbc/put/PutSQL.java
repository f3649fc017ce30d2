package dev.millrace.processors.jdbc.put;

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
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.processors.jdbc.sql.Arguments;
import dev.millrace.processors.jdbc.sql.Fragments;
import dev.millrace.processors.jdbc.sql.SqlFaults;
import dev.millrace.processors.jdbc.sql.SqlText;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The database commits first and the flow second, so a crash between them repeats the statements. A batch that is
 * refused is undone and then run one FlowFile at a time, so only statements that can be undone are batched.
 */
@Processor(guarantee = Guarantee.AT_LEAST_ONCE)
@Doc("""
        Runs a statement for each FlowFile, in input order. Inserts, updates and deletes share batches and \
        transactions. A statement that the database refuses fails alone, with the reason. While the database is out of \
        reach, or after a deadlock, the data waits. To load many rows, PutDatabaseRecord is faster.

        After a crash or a lost connection, the last batch may run again.""")
@Example(title = "Note each file in a table", yaml = """
        database: {type: ConnectionPool, url: "jdbc:postgresql://localhost/shop", user: etl}
        statement: INSERT INTO loaded (name, bytes) VALUES (?, ?)
        arguments: ["${filename}", "${fileSize}"]""")
public final class PutSQL implements Task {
    public record Settings(
            @Doc("The database to change.") Database database,

            @Doc("The statement. Without this, it is the content of the FlowFile.")
            Optional<Expression> statement,

            @Doc(Arguments.DOC) List<Expression> arguments,

            @Doc("Takes the text for a script, as NiFi's PutHiveQL does: statements with semicolons between them, whose"
                    + " `?` are filled in turn from the attributes `hiveql.args.N.type` and `hiveql.args.N.value`.")
            @Default("false")
            boolean hiveScript,

            @Doc("The most FlowFiles in one transaction.") @Default("1000") @Min("1") @Max("50000")
            int batchSize,

            @Doc("How long the database may take for a statement. With `0s` there is no limit.") @Default("0s")
            Duration timeout,

            @Doc("Waits for all the FlowFiles that share a `fragment.identifier`, and runs them in one transaction, in"
                    + " the order of `fragment.index`.")
            @Default("false")
            boolean wholeFragments,

            @Doc("How long to wait for a further fragment before those that came fail.") @Default("1h") @Min("1ms")
            Duration fragmentTimeout,

            @Doc("Puts the key that an insert made in the attribute `sql.generated.key`.") @Default("false")
            boolean generatedKeys,

            @Doc("Runs each statement outside any transaction.") @Default("false")
            boolean autoCommit,

            @Doc(OnError.DOC) @Default("fail") OnError onError)
            implements Checked {
        @Override
        public void check(Findings findings) {
            statement.ifPresent(sql -> SqlText.checkPasting("statement", sql, findings));
            if (hiveScript && (generatedKeys || !arguments.isEmpty())) {
                findings.error("hive-script", "'hive-script' has no 'arguments' or 'generated-keys'. Remove them.");
            }
            if (autoCommit && wholeFragments) {
                findings.error(
                        "auto-commit", "'whole-fragments' needs a transaction, and 'auto-commit' has none. Keep one.");
            }
        }
    }

    private static final long BATCH_BYTES = 16 << 20;

    private final Settings settings;
    private final Context context;
    private final Fragments fragments;

    /** How many of the next FlowFiles belong to a batch that could not run as one. */
    private int singles;

    public PutSQL(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
        this.fragments = new Fragments(context, settings.fragmentTimeout());
    }

    @Override
    public void recover() {
        try (Transaction transaction = context.begin()) {
            fragments.resume(transaction);
            transaction.commit();
        }
    }

    @Override
    public void run() throws IOException {
        try (Transaction transaction = context.begin()) {
            List<FlowFile> inputs = transaction.take(singles > 0 ? 1 : settings.batchSize(), BATCH_BYTES);
            if (inputs.isEmpty()) {
                fragments.expire(transaction);
            } else if (inputs.size() == 1) {
                runWhole(transaction, settings.wholeFragments() ? fragments.add(transaction, inputs.get(0)) : inputs);
                singles = Math.max(0, singles - 1);
            } else if (!runTogether(transaction, inputs)) {
                singles = inputs.size();
                context.wakeAt(context.clock().instant());
                return;
            }
            transaction.commit();
        }
    }

    @Override
    public void finish() {
        fragments.finish();
    }

    /** Runs unrelated FlowFiles as one batch, or leaves the database as it was and returns false. */
    private boolean runTogether(Transaction transaction, List<FlowFile> inputs) throws IOException {
        if (settings.wholeFragments()
                && inputs.stream().anyMatch(input -> input.attribute(Fragments.IDENTIFIER) != null)) {
            return false;
        }
        try (Connection connection = settings.database().connection()) {
            StatementBatch batch = new StatementBatch(settings, connection);
            if (!batch.canUndo(inputs)) {
                return false;
            }
            succeed(transaction, batch.run(inputs));
            return true;
        } catch (DataException e) {
            return false;
        } catch (SQLException e) {
            SqlFaults.waitIfItPasses(e, settings.database());
            return false;
        }
    }

    /** Runs FlowFiles that succeed or fail together. */
    private void runWhole(Transaction transaction, List<FlowFile> whole) throws IOException {
        if (whole.isEmpty()) {
            return;
        }
        try (Connection connection = settings.database().connection()) {
            succeed(transaction, new StatementBatch(settings, connection).run(whole));
        } catch (DataException e) {
            fail(transaction, whole, String.valueOf(e.getMessage()));
        } catch (SQLException e) {
            SqlFaults.waitIfItPasses(e, settings.database());
            fail(transaction, whole, SqlFaults.refusal(e, settings.database()));
        }
    }

    private void succeed(Transaction transaction, List<FlowFile> done) {
        done.forEach(flowFile -> transaction.sent(flowFile, settings.database().address()));
        transaction.route(done, "success");
        transaction.count("statements", done.size());
    }

    private void fail(Transaction transaction, List<FlowFile> whole, String cause) {
        if (settings.onError() == OnError.WAIT) {
            throw new UnavailableException(cause);
        }
        whole.forEach(flowFile -> transaction.fail(flowFile.with("error.message", cause), cause));
    }
}
