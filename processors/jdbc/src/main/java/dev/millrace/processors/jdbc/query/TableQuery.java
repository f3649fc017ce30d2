package dev.millrace.processors.jdbc.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.DataException;
import dev.millrace.api.record.Conversions;
import dev.millrace.api.record.Type;
import dev.millrace.processors.jdbc.sql.Column;
import dev.millrace.processors.jdbc.sql.ColumnReader;
import dev.millrace.processors.jdbc.sql.ColumnTypes;
import dev.millrace.processors.jdbc.sql.ColumnWriter;
import dev.millrace.processors.jdbc.sql.Dialect;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statement of one poll. It selects the watermark and key columns once more, after those that the user wants. */
final class TableQuery {
    private static final Set<Type.Kind> UNORDERED = Set.of(Type.Kind.BYTES, Type.Kind.ARRAY, Type.Kind.FLOAT);

    private final Polling settings;
    private final String from;
    private final List<Column> all;
    private final List<Column> marks = new ArrayList<>();
    private final List<Column> key = new ArrayList<>();

    TableQuery(Polling settings, Connection connection, Dialect dialect) throws SQLException {
        this.settings = settings;
        this.from = settings.query()
                .map(query -> "(" + query.strip().replaceFirst(";$", "") + "\n) ")
                .map(query -> query + settings.table().toString().replaceAll("[^\\p{L}\\p{N}]", "_"))
                .orElse(settings.table().sql(dialect));
        this.all = Column.probe(connection, dialect, from);
        for (String name : settings.watermark()) {
            Column column = Column.find(all, name)
                    .orElseThrow(() -> new DataException("'watermark' names '" + name + "', but " + settings.table()
                            + " has only " + all.stream().map(Column::name).toList() + "."));
            if (UNORDERED.contains(ColumnTypes.of(column).kind())) {
                throw new DataException("'watermark' names '" + name + "', whose type " + column.typeName()
                        + " cannot mark a place exactly. Use a whole number, a decimal, a time or text.");
            }
            marks.add(column);
        }
        if (!marks.isEmpty() && settings.query().isEmpty()) {
            settings.table()
                    .primaryKey(connection, dialect)
                    .forEach(name -> Column.find(all, name).ifPresent(key::add));
        }
    }

    List<Column> marks() {
        return marks;
    }

    /**
     * The statement for rows above the floor, and up to the ceiling if there is one. With no floor, only the first poll
     * takes rows that have no watermark.
     */
    String sql(List<Object> floor, Optional<Object> ceiling, boolean first) {
        List<String> selected = new ArrayList<>();
        selected.add(settings.columns().orElseGet(() -> names(all, "")));
        Stream.concat(marks.stream(), key.stream())
                .forEach(column -> selected.add(column.sql() + " AS millrace_" + selected.size()));
        List<String> conditions = new ArrayList<>(first && floor.isEmpty() ? List.of() : present());
        if (!floor.isEmpty()) {
            conditions.add(above(0, floor.size()));
        }
        ceiling.ifPresent(value -> conditions.add(marks.get(0).sql() + " <= ?"));
        // By alias, since a name in the user's select list would win over the table's column.
        String order = Stream.iterate(1, index -> index + 1)
                .limit(marks.size())
                .map(index -> "millrace_" + index)
                .collect(Collectors.joining(", "));
        return select(String.join(", ", selected), conditions) + (marks.isEmpty() ? "" : " ORDER BY " + order);
    }

    void bind(PreparedStatement statement, List<Object> floor, Optional<Object> ceiling) throws SQLException {
        int index = 1;
        for (int at = 0; at < floor.size(); at++) {
            ColumnWriter writer = new ColumnWriter(marks.get(at));
            writer.bind(statement, index++, floor.get(at));
            if (at < floor.size() - 1) {
                writer.bind(statement, index++, floor.get(at));
            }
        }
        if (ceiling.isPresent()) {
            new ColumnWriter(marks.get(0)).bind(statement, index, ceiling.get());
        }
    }

    /** The watermark of the highest row there is now. An empty table has none. */
    List<Object> highest(Connection connection) throws SQLException {
        String sql = select(names(marks, ""), present()) + " ORDER BY " + names(marks, " DESC");
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setMaxRows(1);
            try (ResultSet top = statement.executeQuery()) {
                return top.next() ? values(readers(marks, 1), top) : List.of();
            }
        }
    }

    /** The columns of a result that the user asked for. */
    List<Column> wanted(List<Column> result) {
        return result.subList(0, result.size() - marks.size() - key.size());
    }

    /** Lets through the rows that the watermark finds new. */
    ResultRows.Filter filter(List<Column> result, Watermark watermark) {
        if (marks.isEmpty()) {
            return row -> true;
        }
        List<Column> wanted = wanted(result);
        List<ColumnReader> markReaders = readers(marks, wanted.size() + 1);
        List<ColumnReader> identity =
                key.isEmpty() ? readers(wanted, 1) : readers(key, wanted.size() + marks.size() + 1);
        MessageDigest digest = sha256();
        return row -> {
            List<Object> mark = values(markReaders, row);
            if (mark.size() < marks.size()) {
                return true;
            }
            mark.forEach(value -> add(digest, value));
            for (ColumnReader reader : identity) {
                add(digest, reader.read(row));
            }
            return watermark.offer(mark, ByteBuffer.wrap(digest.digest()).getLong());
        };
    }

    /** Reads back the text of a stored value. Times keep all nine digits, which record types do not. */
    Object parse(int mark, String stored) {
        Type type = ColumnTypes.of(marks.get(mark));
        return switch (type.kind()) {
            case TIMESTAMP -> LocalDateTime.parse(stored);
            case INSTANT -> Instant.parse(stored);
            default -> convert(mark, stored);
        };
    }

    /** A value from the settings as one of a watermark column. */
    Object convert(int mark, Object value) {
        Column column = marks.get(mark);
        Object converted = Conversions.STANDARD.convert(value, ColumnTypes.of(column), column.name());
        if (converted == null) {
            throw new DataException("The initial value of '" + column.name() + "' is empty.");
        }
        return converted;
    }

    private String select(String list, List<String> conditions) {
        List<String> every = new ArrayList<>(conditions);
        settings.where().ifPresent(condition -> every.add("(" + condition + "\n)"));
        return "SELECT " + list + " FROM " + from + (every.isEmpty() ? "" : " WHERE " + String.join(" AND ", every));
    }

    private List<String> present() {
        return marks.stream().map(column -> column.sql() + " IS NOT NULL").toList();
    }

    /** Written so that an index on the first column bounds the scan. */
    private String above(int at, int size) {
        String name = marks.get(at).sql();
        return at == size - 1 ? name + " > ?" : name + " >= ? AND (" + name + " > ? OR " + above(at + 1, size) + ")";
    }

    private static String names(List<Column> columns, String suffix) {
        return columns.stream().map(column -> column.sql() + suffix).collect(Collectors.joining(", "));
    }

    private static List<ColumnReader> readers(List<Column> columns, int firstPosition) {
        List<ColumnReader> readers = new ArrayList<>();
        columns.forEach(column -> readers.add(ColumnReader.of(column.at(firstPosition + readers.size()))));
        return readers;
    }

    /** The values that are not null. */
    private static List<Object> values(List<ColumnReader> readers, ResultSet row) throws SQLException {
        List<Object> values = new ArrayList<>(readers.size());
        for (ColumnReader reader : readers) {
            Object value = reader.read(row);
            if (value != null) {
                values.add(value);
            }
        }
        return values;
    }

    private static void add(MessageDigest digest, @Nullable Object value) {
        byte[] bytes =
                value instanceof byte[] raw ? raw : Objects.toString(value, "").getBytes(UTF_8);
        digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(0, value == null ? -1 : bytes.length));
        digest.update(bytes);
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JVM has SHA-256.", e);
        }
    }
}
