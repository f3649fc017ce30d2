package dev.millrace.processors.jdbc.query;

import dev.millrace.api.Guarantee;
import dev.millrace.api.settings.Backfilled;
import dev.millrace.api.settings.FirstPosition;
import dev.millrace.api.settings.Guaranteed;
import dev.millrace.processors.jdbc.sql.TableName;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The settings that {@link QueryDatabaseTable} and its record form share, with their reference text. */
interface Polling extends Fetching, Guaranteed, Backfilled {
    String BEHAVIOUR = """


            Each poll reads the rows above the watermark, in its order. A transaction may commit late, with a value below \
            ones that were already read. Such a row is still found if it commits within `look-back` of the poll that passed \
            its value, and is among the highest 10,000 rows. Within that span rows are told apart by watermark and primary \
            key or, without a key, by all their values. Rows whose watermark is null are read by the first poll only.

            It writes `tablename`, `querydbtable.row.count`, `record.count`, `mime.type`, `maxvalue.COLUMN` and, with \
            `max-rows`, the fragment attributes of ExecuteSQLRecord.

            The watermark commits together with the FlowFiles, so a crash loses and repeats nothing. With `output-batch`, \
            the rows of a poll that broke off come again.""";
    String TABLE = "The table or view, such as `sales.orders`. With `query`, it is only the name of the result.";
    String QUERY = "A query to read in place of the table.";
    String COLUMNS = "The columns to read, as in a select list. Without this, all are read.";
    String WHERE = "A condition that rows must meet.";
    String WATERMARK = "Columns that grow with each new or changed row, such as an id or a time of change. Several are"
            + " compared in order, as words in a dictionary. With none, every poll reads all rows.";
    String LOOK_BACK = "How long a row may take to commit after higher values were read. With `0s` it is missed.";
    String START = "Where the first poll starts: `beginning`, `now`, or a time if the first watermark column is one.";
    String INITIAL_VALUES = "Values of watermark columns above which the first poll starts.";
    String ISOLATION = "The isolation level of the query. Without this, it is the database's.";

    TableName table();

    Optional<String> query();

    Optional<String> columns();

    Optional<String> where();

    List<String> watermark();

    Duration lookBack();

    FirstPosition start();

    Map<String, String> initialValues();

    Optional<Isolation> isolation();

    @Override
    default Guarantee guarantee() {
        return sendsEarly() ? Guarantee.AT_LEAST_ONCE : Guarantee.EXACTLY_ONCE;
    }

    @Override
    default Part inBackfill() {
        return watermark().isEmpty()
                ? Part.leftOut("It has no 'watermark' that tells one day's rows from another's.")
                : Part.reads("It reads the rows whose '" + watermark().get(0) + "' is a time of that day.");
    }

    @Override
    default void check(Findings findings) {
        Fetching.super.check(findings);
        start().refuseLines("start", findings);
        if (start().kind() != FirstPosition.Kind.BEGINNING && watermark().isEmpty()) {
            findings.error("start", "'start' is '" + start() + "', which needs a 'watermark' column.");
        } else if (start().kind() != FirstPosition.Kind.BEGINNING
                && !initialValues().isEmpty()) {
            findings.error("start", "'start' and 'initial-values' both say where to start. Keep one.");
        }
        List<String> leading = watermark()
                .subList(0, Math.min(watermark().size(), initialValues().size()));
        for (String column : initialValues().keySet()) {
            if (leading.stream().noneMatch(column::equalsIgnoreCase)) {
                findings.error(
                        "initial-values",
                        "'initial-values' names '" + column + "', but may name only the first columns of 'watermark': "
                                + watermark() + ".");
            }
        }
    }

    /** The isolation levels of JDBC. */
    enum Isolation {
        READ_UNCOMMITTED(Connection.TRANSACTION_READ_UNCOMMITTED),
        READ_COMMITTED(Connection.TRANSACTION_READ_COMMITTED),
        REPEATABLE_READ(Connection.TRANSACTION_REPEATABLE_READ),
        SERIALIZABLE(Connection.TRANSACTION_SERIALIZABLE);

        final int level;

        Isolation(int level) {
            this.level = level;
        }
    }
}
