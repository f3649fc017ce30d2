package dev.millrace.processors.jdbc.query;

import dev.millrace.api.Backfill;
import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.Source;
import dev.millrace.api.State;
import dev.millrace.api.Transaction;
import dev.millrace.api.record.Conversions;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Type;
import dev.millrace.api.settings.FirstPosition;
import dev.millrace.processors.jdbc.sql.Column;
import dev.millrace.processors.jdbc.sql.ColumnTypes;
import dev.millrace.processors.jdbc.sql.Dialect;
import dev.millrace.processors.jdbc.sql.SqlFaults;
import dev.millrace.processors.jdbc.sql.Statements;
import dev.millrace.processors.jdbc.sql.TableTrials;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Reads what is new in a table. The watermark moves only in the commit that makes a whole poll count, so after a crash
 * the same rows are read again and nothing else has changed. Its keys name the table and the columns: a flow that
 * changes either starts afresh.
 */
abstract class TablePoller implements Source, Connectable {
    private final Polling settings;
    private final RecordWriter writer;
    private final Context context;
    private final String floorKey;
    private final String rememberedKey;

    TablePoller(Polling settings, RecordWriter writer, Context context) {
        this.settings = settings;
        this.writer = writer;
        this.context = context;
        String prefix = ("watermark/" + settings.table() + "/" + String.join(",", settings.watermark()))
                .toLowerCase(Locale.ROOT);
        this.floorKey = prefix + "/floor/";
        this.rememberedKey = prefix + "/remembered";
    }

    @Override
    public void tryConnections(Trials trials) {
        TableTrials.attempt(trials, settings.database(), settings.table(), connection -> {
            TableQuery query = new TableQuery(settings, connection, Dialect.of(connection));
            return query.marks().isEmpty() ? "can be read" : "can be read, and has the columns of its watermark";
        });
    }

    @Override
    public void recover() {
        Parts.recover(context);
    }

    @Override
    public Poll poll() throws IOException {
        try (Connection connection = settings.database().connection();
                Transaction transaction = context.begin();
                Parts parts = new Parts(context, transaction, Optional.empty(), settings, writer)) {
            Dialect dialect = Dialect.of(connection);
            if (settings.isolation().isPresent()) {
                connection.setTransactionIsolation(settings.isolation().get().level);
            }
            TableQuery query = new TableQuery(settings, connection, dialect);
            State state = transaction.state();
            Optional<String> remembered = state.get(rememberedKey);
            List<Object> floor = remembered.isPresent() ? storedFloor(query, state) : firstFloor(query, connection);
            Watermark watermark =
                    new Watermark(floor, remembered.orElse(""), context.clock().instant(), settings.lookBack());
            if (dialect == Dialect.POSTGRESQL) {
                Statements.begin(connection, dialect);
            }
            Optional<Object> ceiling = context.backfill().map(day -> justBefore(day.end(), day, query));
            String sql = query.sql(floor, ceiling, remembered.isEmpty());
            try (PreparedStatement statement =
                    Statements.streaming(connection, dialect, sql, settings.fetchSize(), settings.timeout())) {
                query.bind(statement, floor, ceiling);
                read(statement, dialect, query, watermark, parts);
            }
            store(watermark, state);
            parts.commit(highest(query, watermark));
            return Poll.DONE;
        } catch (Stopped e) {
            return Poll.MORE;
        } catch (SQLException e) {
            SqlFaults.waitIfItPasses(e, settings.database());
            throw new DataException("Cannot read " + settings.table() + " at "
                    + settings.database().address() + ": " + SqlFaults.describe(e, settings.database()));
        }
    }

    private void read(PreparedStatement statement, Dialect dialect, TableQuery query, Watermark watermark, Parts parts)
            throws SQLException, IOException {
        ResultSet result = statement.executeQuery();
        List<Column> columns = Column.of(result.getMetaData(), dialect);
        try {
            ResultRows rows = new ResultRows(
                    result, query.wanted(columns), query.filter(columns, watermark), settings, context::isStopping);
            if (rows.hasRow()) {
                String table = settings.table().toString();
                parts.write(rows, count -> Map.of("tablename", table, "querydbtable.row.count", Long.toString(count)));
            }
        } catch (DataException | Stopped e) {
            statement.cancel();
            throw e;
        }
    }

    private List<Object> storedFloor(TableQuery query, State state) {
        List<Object> floor = new ArrayList<>();
        for (int mark = 0; mark < query.marks().size(); mark++) {
            Optional<String> stored = state.get(floorKey + mark);
            if (stored.isPresent()) {
                floor.add(query.parse(mark, stored.get()));
            }
        }
        return floor;
    }

    private List<Object> firstFloor(TableQuery query, Connection connection) throws SQLException {
        Optional<Backfill> backfill = context.backfill();
        if (backfill.isPresent()) {
            return List.of(justBefore(backfill.get().start(), backfill.get(), query));
        } else if (settings.start().kind() == FirstPosition.Kind.NOW) {
            return query.highest(connection);
        } else if (settings.start().time().isPresent()) {
            return List.of(justBefore(settings.start().time().get(), query));
        }
        List<Object> floor = new ArrayList<>();
        for (String column : settings.watermark()) {
            settings.initialValues().entrySet().stream()
                    .filter(initial -> initial.getKey().equalsIgnoreCase(column))
                    .forEach(initial -> floor.add(query.convert(floor.size(), initial.getValue())));
        }
        return floor;
    }

    /** A column without a zone is compared with the time in UTC. */
    private Object justBefore(Instant start, TableQuery query) {
        Column column = query.marks().get(0);
        Instant before = start.truncatedTo(ChronoUnit.MICROS).minus(1, ChronoUnit.MICROS);
        return switch (ColumnTypes.of(column).kind()) {
            case TIMESTAMP, INSTANT -> query.convert(0, before);
            case DATE -> LocalDate.ofInstant(before, ZoneOffset.UTC);
            default ->
                throw new DataException("'start' is a time, but the watermark '" + column.name() + "' is "
                        + column.typeName() + ". Give its first value in 'initial-values'.");
        };
    }

    /** In a backfill, such a column is taken to show the clocks of the zone in which the day is meant. */
    private static Object justBefore(Instant midnight, Backfill day, TableQuery query) {
        Column column = query.marks().get(0);
        ZonedDateTime before =
                midnight.minus(1, ChronoUnit.MICROS).atZone(day.clock().getZone());
        return switch (ColumnTypes.of(column).kind()) {
            case TIMESTAMP -> before.toLocalDateTime();
            case INSTANT -> before.toInstant();
            case DATE -> before.toLocalDate();
            default ->
                throw new DataException("The watermark '" + column.name() + "' is " + column.typeName()
                        + ", and not a time, so a backfill cannot tell one day's rows from another's.");
        };
    }

    private void store(Watermark watermark, State state) {
        if (settings.watermark().isEmpty()) {
            return;
        }
        Map<String, String> entries = new HashMap<>(Map.of(rememberedKey, watermark.finish()));
        for (int mark = 0; mark < watermark.floor().size(); mark++) {
            entries.put(floorKey + mark, watermark.floor().get(mark).toString());
        }
        entries.forEach((key, value) -> {
            if (!state.get(key).equals(Optional.of(value))) {
                state.put(key, value);
            }
        });
    }

    private static Map<String, String> highest(TableQuery query, Watermark watermark) {
        Map<String, String> attributes = new HashMap<>();
        for (int mark = 0; mark < watermark.highest().size(); mark++) {
            String name = query.marks().get(mark).name();
            Object text = Conversions.STANDARD.convert(watermark.highest().get(mark), Type.STRING, name);
            attributes.put("maxvalue." + name.toLowerCase(Locale.ROOT), String.valueOf(text));
        }
        return attributes;
    }
}
