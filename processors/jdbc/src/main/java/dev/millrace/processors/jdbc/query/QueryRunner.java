package dev.millrace.processors.jdbc.query;

import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Source;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.record.RecordOutput;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.processors.jdbc.sql.Arguments;
import dev.millrace.processors.jdbc.sql.Column;
import dev.millrace.processors.jdbc.sql.Dialect;
import dev.millrace.processors.jdbc.sql.SqlFaults;
import dev.millrace.processors.jdbc.sql.SqlText;
import dev.millrace.processors.jdbc.sql.Statements;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Runs a user's statement, on a schedule or for each FlowFile, and sends its results on. */
abstract class QueryRunner implements Source, Task {
    private static final String ROW_COUNT = "executesql.row.count";

    /** PostgreSQL refuses some forms of these inside a transaction, and none of them gives many rows. */
    private static final Set<String> OUTSIDE_TRANSACTIONS =
            Set.of("VACUUM", "CREATE", "DROP", "ALTER", "REINDEX", "CLUSTER", "CALL", "DO", "DISCARD");

    private final Querying settings;
    private final RecordWriter writer;
    private final Context context;

    QueryRunner(Querying settings, RecordWriter writer, Context context) {
        this.settings = settings;
        this.writer = writer;
        this.context = context;
    }

    @Override
    public void recover() {
        Parts.recover(context);
    }

    @Override
    public int concurrency() {
        return settings.parallelQueries();
    }

    @Override
    public Poll poll() throws IOException {
        try (Transaction transaction = context.begin();
                Parts parts = new Parts(context, transaction, Optional.empty(), settings, writer)) {
            execute(transaction, Optional.empty(), parts);
            return Poll.DONE;
        } catch (Stopped e) {
            return Poll.MORE;
        } catch (SQLException e) {
            SqlFaults.waitIfItPasses(e, settings.database());
            throw new DataException(SqlFaults.refusal(e, settings.database()));
        }
    }

    @Override
    public void run() throws IOException {
        try (Transaction transaction = context.begin()) {
            Optional<FlowFile> input = transaction.take();
            if (input.isEmpty()) {
                return;
            }
            try (Parts parts = new Parts(context, transaction, input, settings, writer)) {
                try {
                    execute(transaction, input, parts);
                } catch (Stopped e) {
                    transaction.rollback();
                } catch (DataException e) {
                    fail(transaction, input.get(), parts, String.valueOf(e.getMessage()));
                } catch (SQLException e) {
                    SqlFaults.waitIfItPasses(e, settings.database());
                    fail(transaction, input.get(), parts, SqlFaults.refusal(e, settings.database()));
                }
            }
        }
    }

    private void execute(Transaction transaction, Optional<FlowFile> input, Parts parts)
            throws SQLException, IOException {
        Expression.Scope scope = input.map(Expression.Scope::of).orElse(Expression.Scope.of(Map.of()));
        String sql = sql(input, scope);
        List<String> before = statements(settings.before(), scope);
        List<String> after = statements(settings.after(), scope);
        try (Connection connection = settings.database().connection()) {
            Dialect dialect = Dialect.of(connection);
            boolean several = !before.isEmpty() || !after.isEmpty();
            if (dialect == Dialect.POSTGRESQL ? !OUTSIDE_TRANSACTIONS.contains(SqlText.verb(sql)) : several) {
                Statements.begin(connection, dialect);
            }
            Statements.run(connection, before, settings.timeout());
            try (PreparedStatement statement =
                    Statements.streaming(connection, dialect, sql, settings.fetchSize(), settings.timeout())) {
                Arguments.bind(statement, dialect, settings.arguments(), scope);
                readResults(statement, dialect, input, parts);
            }
            Statements.run(connection, after, settings.timeout());
            boolean rowsFirst = !after.isEmpty() && !parts.isEmpty();
            if (!rowsFirst) {
                Statements.commit(connection);
            }
            if (parts.isEmpty()) {
                transaction.route(withoutResult(transaction, input, scope), "success");
            } else {
                input.ifPresent(transaction::drop);
            }
            parts.commit(Map.of());
            if (rowsFirst) {
                commitAfterRows(connection);
            }
        }
    }

    private void readResults(PreparedStatement statement, Dialect dialect, Optional<FlowFile> input, Parts parts)
            throws SQLException, IOException {
        long start = System.nanoTime();
        boolean hasRows = statement.execute();
        long executionMillis = millisSince(start);
        for (int index = 0; hasRows || statement.getUpdateCount() != -1; hasRows = statement.getMoreResults()) {
            if (hasRows) {
                Map<String, String> shared = new HashMap<>();
                shared.put("executesql.resultset.index", Integer.toString(index++));
                shared.put("executesql.query.executiontime", Long.toString(executionMillis));
                input.ifPresent(flowFile ->
                        shared.put("input.flowfile.uuid", flowFile.id().toString()));
                ResultSet result = statement.getResultSet();
                try {
                    write(result, dialect, parts, shared, executionMillis);
                } catch (DataException | Stopped e) {
                    // Otherwise a driver that streams reads the rest of the result as it closes the statement.
                    statement.cancel();
                    throw e;
                }
            }
            if (dialect.isHadoop()) {
                return;
            }
        }
    }

    private void write(ResultSet result, Dialect dialect, Parts parts, Map<String, String> shared, long executionMillis)
            throws SQLException, IOException {
        long[] partStart = {System.nanoTime()};
        List<Column> columns = Column.of(result.getMetaData(), dialect);
        parts.write(new ResultRows(result, columns, row -> true, settings, context::isStopping), rows -> {
            long fetchMillis = millisSince(partStart[0]);
            partStart[0] = System.nanoTime();
            Map<String, String> attributes = new HashMap<>(shared);
            attributes.put(ROW_COUNT, Long.toString(rows));
            attributes.put("executesql.query.fetchtime", Long.toString(fetchMillis));
            attributes.put("executesql.query.duration", Long.toString(executionMillis + fetchMillis));
            return attributes;
        });
    }

    /** Statements that mark or delete what was read must not take effect while a crash could still lose those rows. */
    private void commitAfterRows(Connection connection) {
        try (Transaction barrier = context.begin()) {
            barrier.commitAndWait();
            Statements.commit(connection);
        } catch (SQLException e) {
            context.log()
                    .error("The rows have left, but 'after' could not be committed, so they may come again: "
                            + SqlFaults.describe(e, settings.database()));
        }
    }

    /** A statement that gives no result set still sends a FlowFile on, so that it can set off the next processor. */
    private FlowFile withoutResult(Transaction transaction, Optional<FlowFile> input, Expression.Scope scope)
            throws IOException {
        RecordOutput output = new RecordOutput(writer, Schema.of(), scope, transaction);
        FlowFile empty = input.isPresent()
                ? input.get().withContent(output.finish())
                : Parts.named(transaction, output.finish());
        return empty.with(output.attributes()).with(ROW_COUNT, "0");
    }

    private String sql(Optional<FlowFile> input, Expression.Scope scope) throws IOException {
        if (settings.query().isEmpty() && input.isEmpty()) {
            throw new DataException("There is no statement to run. Set 'query', or connect FlowFiles that hold one.");
        }
        String sql = settings.query().isPresent() ? settings.query().get().evaluate(scope) : SqlText.of(input.get());
        if (sql.isBlank()) {
            throw new DataException("The statement is empty.");
        }
        return sql;
    }

    private static List<String> statements(List<Expression> setting, Expression.Scope scope) {
        return setting.stream()
                .flatMap(script -> SqlText.split(script.evaluate(scope)).stream())
                .toList();
    }

    private static void fail(Transaction transaction, FlowFile input, Parts parts, String cause) {
        parts.forget();
        transaction.fail(input.with("executesql.error.message", cause), cause);
        transaction.commit();
    }

    private static long millisSince(long nanos) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanos);
    }
}
