package dev.millrace.processors.jdbc.put;

import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.record.Row;
import dev.millrace.api.record.Schema;
import dev.millrace.processors.jdbc.sql.Column;
import dev.millrace.processors.jdbc.sql.ColumnWriter;
import dev.millrace.processors.jdbc.sql.Dialect;
import dev.millrace.processors.jdbc.sql.TableName;
import dev.millrace.processors.jdbc.sql.UnknownFields;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches the fields of a schema to the columns of a table as it is now, and turns rows into parameters. */
final class RowMapping {
    private final String sql;
    private final int[] fields;
    private final ColumnWriter[] writers;
    private final List<Integer> keyParameters = new ArrayList<>();
    private final List<Integer> unknownFields = new ArrayList<>();
    private final TableName table;

    RowMapping(PutDatabaseRecord.Settings settings, Connection connection, Schema schema, Expression.Scope attributes)
            throws SQLException {
        Dialect dialect = Dialect.of(connection);
        Operation operation = Operation.of(settings.operation().evaluate(attributes));
        this.table = TableName.of(settings.table(), attributes);
        List<Column> all = Column.probe(connection, dialect, table.sql(dialect));
        Map<Column, Integer> matched = new LinkedHashMap<>();
        for (int field = 0; field < schema.size(); field++) {
            String name = schema.field(field).name();
            Optional<Column> column = Column.find(all, name)
                    .filter(found -> !settings.exactNames() || found.name().equals(name));
            Integer earlier = column.isPresent() ? matched.put(column.get(), field) : null;
            if (earlier != null) {
                throw new DataException("The fields '" + schema.field(earlier).name() + "' and '"
                        + schema.field(field).name() + "' both match the column '"
                        + column.get().name() + "'.");
            } else if (column.isEmpty()
                    && settings.unknownFields() == UnknownFields.FAIL
                    && operation != Operation.DELETE) {
                unknownFields.add(field);
            }
        }
        if (matched.isEmpty()) {
            throw new DataException("None of the fields " + schema.names() + " is a column of " + table + ", which has "
                    + all.stream().map(Column::name).toList() + ".");
        }
        List<Column> columns = List.copyOf(matched.keySet());
        List<Column> key = operation == Operation.INSERT
                ? List.of()
                : key(keyNames(settings, connection, attributes), columns, operation);
        RowStatement statement = RowStatement.of(operation, dialect, table.sql(dialect), columns, key);
        this.sql = statement.sql();
        this.fields = statement.parameters().stream().mapToInt(matched::get).toArray();
        this.writers = statement.parameters().stream().map(ColumnWriter::new).toArray(ColumnWriter[]::new);
        if (operation == Operation.UPDATE || operation == Operation.DELETE) {
            key.forEach(column -> keyParameters.add(statement.parameters().indexOf(column)));
        }
    }

    String sql() {
        return sql;
    }

    /** The row's values as its columns would store them. It throws {@link DataException} if any would change. */
    @Nullable
    Object[] parameters(Row row) {
        for (int field : unknownFields) {
            if (row.get(field) != null) {
                throw new DataException("Field '" + row.schema().field(field).name() + "' is not a column of " + table
                        + ". Add the column, or set 'unknown-fields: ignore'.");
            }
        }
        @Nullable Object[] values = new Object[fields.length];
        for (int index = 0; index < values.length; index++) {
            values[index] = writers[index].exact(row.get(fields[index]));
        }
        for (int index : keyParameters) {
            if (values[index] == null) {
                throw new DataException("The key '"
                        + row.schema().field(fields[index]).name() + "' has no value, so the record names no row.");
            }
        }
        return values;
    }

    void bind(PreparedStatement statement, @Nullable Object[] values) throws SQLException {
        for (int index = 0; index < values.length; index++) {
            writers[index].bind(statement, index + 1, values[index]);
        }
    }

    private List<String> keyNames(
            PutDatabaseRecord.Settings settings, Connection connection, Expression.Scope attributes)
            throws SQLException {
        if (settings.keys().isEmpty()) {
            return table.primaryKey(connection, Dialect.of(connection));
        }
        return settings.keys().stream()
                .flatMap(names -> Stream.of(names.evaluate(attributes).split(",")))
                .map(String::strip)
                .toList();
    }

    private List<Column> key(List<String> names, List<Column> columns, Operation operation) {
        if (names.isEmpty()) {
            throw new DataException(
                    table + " has no primary key, which '" + operation + "' needs. Name one in 'keys'.");
        }
        return names.stream()
                .map(name -> Column.find(columns, name)
                        .orElseThrow(() -> new DataException("'" + operation + "' needs the key '" + name
                                + "', both as a column of " + table + " and as a field of the records.")))
                .toList();
    }
}
