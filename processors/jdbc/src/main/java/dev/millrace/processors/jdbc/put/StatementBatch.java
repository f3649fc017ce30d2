package dev.millrace.processors.jdbc.put;

import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.processors.jdbc.sql.Arguments;
import dev.millrace.processors.jdbc.sql.Dialect;
import dev.millrace.processors.jdbc.sql.SqlText;
import dev.millrace.processors.jdbc.sql.Statements;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Runs the statements of some FlowFiles in one transaction. The pool rolls back one that is left open. */
final class StatementBatch {
    private static final Set<String> CHANGES_ROWS = Set.of("INSERT", "UPDATE", "DELETE", "MERGE", "REPLACE", "UPSERT");

    private final PutSQL.Settings settings;
    private final Connection connection;
    private final Dialect dialect;

    StatementBatch(PutSQL.Settings settings, Connection connection) throws SQLException {
        this.settings = settings;
        this.connection = connection;
        this.dialect = Dialect.of(connection);
    }

    /** Whether a rollback would undo all of these. In many databases, DDL commits at once. */
    boolean canUndo(List<FlowFile> inputs) throws IOException, SQLException {
        for (FlowFile input : inputs) {
            if (!CHANGES_ROWS.contains(SqlText.verb(sql(input)))) {
                return false;
            }
        }
        return !settings.autoCommit() && !settings.hiveScript() && Statements.hasTransactions(connection, dialect);
    }

    /** Runs and commits them, and gives the FlowFiles with their generated keys. */
    List<FlowFile> run(List<FlowFile> inputs) throws IOException, SQLException {
        if (inputs.size() > 1) {
            Statements.begin(connection, dialect);
        }
        List<FlowFile> done = new ArrayList<>();
        List<FlowFile> alike = new ArrayList<>();
        String shared = "";
        for (FlowFile input : inputs) {
            String sql = sql(input);
            if (!alike.isEmpty() && !sql.equals(shared)) {
                done.addAll(execute(shared, alike));
                alike.clear();
            }
            shared = sql;
            alike.add(input);
        }
        done.addAll(execute(shared, alike));
        Statements.commit(connection);
        return done;
    }

    private List<FlowFile> execute(String sql, List<FlowFile> alike) throws SQLException {
        if (settings.hiveScript()) {
            for (FlowFile input : alike) {
                executeScript(sql, input);
            }
            return List.copyOf(alike);
        }
        boolean batched = alike.size() > 1 && !settings.generatedKeys() && !dialect.isHadoop();
        List<FlowFile> done = new ArrayList<>();
        try (PreparedStatement statement = settings.generatedKeys()
                ? connection.prepareStatement(sql, Statement.RETURN_GENERATED_KEYS)
                : connection.prepareStatement(sql)) {
            Statements.limited(statement, settings.timeout());
            for (FlowFile input : alike) {
                statement.clearParameters();
                Arguments.bind(statement, dialect, settings.arguments(), Expression.Scope.of(input));
                if (batched) {
                    statement.addBatch();
                } else {
                    statement.execute();
                }
                done.add(settings.generatedKeys() ? withKey(input, statement) : input);
            }
            if (batched) {
                statement.executeBatch();
            }
        }
        return done;
    }

    private void executeScript(String script, FlowFile input) throws SQLException {
        int bound = 0;
        for (String sql : SqlText.split(script)) {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                Statements.limited(statement, settings.timeout());
                int marks = SqlText.countMarks(sql);
                for (int index = 1; index <= marks; index++) {
                    Arguments.bindAttribute(
                            statement, dialect, index, "hiveql.args." + ++bound, Expression.Scope.of(input));
                }
                statement.execute();
            }
        }
    }

    private static FlowFile withKey(FlowFile input, Statement statement) throws SQLException {
        try (ResultSet keys = statement.getGeneratedKeys()) {
            String key = keys.next() ? keys.getString(1) : null;
            return key == null ? input : input.with("sql.generated.key", key);
        }
    }

    private String sql(FlowFile input) throws IOException {
        String sql =
                settings.statement().isPresent() ? settings.statement().get().evaluate(input) : SqlText.of(input);
        if (sql.isBlank()) {
            throw new DataException("The statement is empty.");
        }
        return sql;
    }
}
