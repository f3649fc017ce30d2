package dev.millrace.processors.jdbc.query;

import dev.millrace.api.Expression;
import dev.millrace.api.Guarantee;
import dev.millrace.api.settings.Backfilled;
import dev.millrace.api.settings.Guaranteed;
import dev.millrace.processors.jdbc.sql.SqlText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The settings that {@link ExecuteSQL} and {@link ExecuteSQLRecord} share, with their reference text. */
interface Querying extends Fetching, Guaranteed, Backfilled {
    String BEHAVIOUR = """


            With no input it runs on its schedule. With input it runs once for each FlowFile, whose attributes the \
            results inherit. Rows stream, whatever the size of the result. A value that its type cannot hold exactly fails \
            the query, with its row and column named. While the database is out of reach, the work waits.

            It writes `executesql.row.count`, `executesql.resultset.index`, `executesql.query.duration`, `.executiontime` \
            and `.fetchtime`, `record.count`, `mime.type`, `input.flowfile.uuid` and, on failure, \
            `executesql.error.message`. With `max-rows` it writes `fragment.identifier`, `fragment.index`, `fragment.last` \
            on the last FlowFile and, without `output-batch`, `fragment.count`.

            After a crash or a lost connection the query runs again. Nothing of the first try has left, unless \
            `output-batch` is set. A statement that changes the database may run twice.""";
    String QUERY = "The statement. Without this, it is the content of the incoming FlowFile.";
    String BEFORE = "Statements to run first, on the same connection and in one transaction with the query.";
    String AFTER = "Statements to run once all rows are read. They are committed after the rows are safe on disk.";
    String PARALLEL_QUERIES =
            "How many FlowFiles may be worked on at once. With more than one, their order is not kept.";

    Optional<Expression> query();

    List<Expression> arguments();

    List<Expression> before();

    List<Expression> after();

    int parallelQueries();

    @Override
    default Guarantee guarantee() {
        return sendsEarly() || !after().isEmpty() ? Guarantee.AT_LEAST_ONCE : Guarantee.EXACTLY_ONCE;
    }

    @Override
    default Part inBackfill() {
        if (!after().isEmpty()) {
            return Part.leftOut("Its 'after' statements would change the database again.");
        } else if (query().filter(sql -> SqlText.verb(sql.source()).matches("SELECT|WITH"))
                .isEmpty()) {
            return Part.mayRepeat("It runs its statement again, which may change the database.");
        }
        return Part.reads(
                Stream.concat(query().stream(), arguments().stream())
                                .allMatch(each -> each.constant().isPresent())
                        ? "Its query does not use now(), so every day gets the rows as they are today."
                        : "It runs its query once for each day.");
    }

    @Override
    default void check(Findings findings) {
        Fetching.super.check(findings);
        query().ifPresent(sql -> SqlText.checkPasting("query", sql, findings));
    }
}
