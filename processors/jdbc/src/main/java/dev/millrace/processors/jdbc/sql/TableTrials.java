package dev.millrace.processors.jdbc.sql;

import dev.millrace.api.Connectable;
import dev.millrace.api.Database;
import dev.millrace.api.Expression;
import dev.millrace.api.UnavailableException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Function;

/** Tries tables for the doctor, with statements that return no row of theirs. */
public final class TableTrials {
    private TableTrials() {}

    /** Says what it finds of a table. */
    public interface Question {
        String ask(Connection connection) throws SQLException;
    }

    public static void attempt(Connectable.Trials trials, Database database, Object table, Question question) {
        trials.attempt("table " + table + " at " + database.address(), () -> {
            try (Connection connection = database.connection()) {
                return question.ask(connection);
            } catch (SQLException e) {
                throw new UnavailableException(SqlFaults.describe(e, database));
            }
        });
    }

    /** Asks about the table of the setting {@code table}, unless each FlowFile names its own. */
    public static void attemptNamed(
            Connectable.Trials trials, Database database, Expression table, Function<TableName, Question> question) {
        table.constant()
                .map(TableName::parse)
                .ifPresentOrElse(
                        name -> attempt(trials, database, name, question.apply(name)),
                        () -> trials.skip("table", table));
    }
}
