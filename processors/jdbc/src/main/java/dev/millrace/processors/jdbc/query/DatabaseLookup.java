package dev.millrace.processors.jdbc.query;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.millrace.api.DataException;
import dev.millrace.api.Database;
import dev.millrace.api.Expression;
import dev.millrace.api.Service;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Lookup;
import dev.millrace.api.record.Row;
import dev.millrace.api.record.Schema;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Min;
import dev.millrace.processors.jdbc.sql.Column;
import dev.millrace.processors.jdbc.sql.ColumnReader;
import dev.millrace.processors.jdbc.sql.ColumnTypes;
import dev.millrace.processors.jdbc.sql.ColumnWriter;
import dev.millrace.processors.jdbc.sql.Dialect;
import dev.millrace.processors.jdbc.sql.SqlFaults;
import dev.millrace.processors.jdbc.sql.Statements;
import dev.millrace.processors.jdbc.sql.TableName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

@Service
@Doc("""
        Finds a table's row by its key, for `LookupRecord`. Keys are bound as parameters, and one that the column \
        could not hold matches nothing. Of several rows, the database's first is taken. It only reads, so a crash \
        does nothing to it.""")
@Example(title = "Countries, remembered for an hour", yaml = """
        database: {type: ConnectionPool, url: "jdbc:postgresql://localhost/shop", user: etl}
        table: countries
        key-column: code
        cache-size: 1000
        cache-time: 1h""")
public final class DatabaseLookup implements Lookup {
    public record Settings(
            @Doc(Querying.DATABASE) Database database,

            @Doc("The table or view, as `table` or `schema.table`.")
            Expression table,

            @Doc("The column that holds the key.") String keyColumn,

            @Doc("The columns to fetch, each as `name` or `name AS field`. Without any, all are.")
            List<String> columns,

            @Doc("How many rows are remembered. A key that was not found is always asked for again.")
            @Default("0")
            @Min("0")
            long cacheSize,

            @Doc("How long a row is remembered. Without it, until it is crowded out or the flow stops.")
            Optional<Duration> cacheTime,

            @Doc("The longest that one query may take. With 0 there is no limit.") @Default("1m")
            Duration timeout)
            implements Checked {
        @Override
        public void check(Findings findings) {
            TableName.check(table, findings);
        }
    }

    /** The schema is part of it, so that a row from before a change of the table is not used after it. */
    private record Key(String query, Schema schema, Object value) {}

    private final Settings settings;
    private final Cache<Key, Row> cache;

    public DatabaseLookup(Settings settings) {
        this.settings = settings;
        Caffeine<Object, Object> builder =
                Caffeine.newBuilder().executor(Runnable::run).maximumSize(settings.cacheSize());
        this.cache = settings.cacheTime()
                .map(builder::expireAfterWrite)
                .orElse(builder)
                .build();
    }

    @Override
    public Session open(Expression.Scope attributes) {
        TableName table = TableName.of(settings.table(), attributes);
        try {
            Connection connection = settings.database().connection();
            try {
                return new Queries(connection, table);
            } catch (SQLException | RuntimeException e) {
                connection.close();
                throw e;
            }
        } catch (SQLException e) {
            throw fault(e);
        }
    }

    private DataException fault(SQLException error) {
        SqlFaults.waitIfItPasses(error, settings.database());
        return new DataException(SqlFaults.refusal(error, settings.database()));
    }

    private final class Queries implements Session {
        private final Connection connection;
        private final ColumnWriter keys;
        private final List<ColumnReader> readers = new ArrayList<>();
        private final Schema schema;
        private final String query;
        private final PreparedStatement statement;

        Queries(Connection connection, TableName table) throws SQLException {
            this.connection = connection;
            Dialect dialect = Dialect.of(connection);
            List<Column> all = Column.probe(connection, dialect, table.sql(dialect));
            Map<String, Column> fetched = new LinkedHashMap<>();
            for (String entry : settings.columns()) {
                String[] names = entry.strip().split("(?i)\\s+AS\\s+", 2);
                Column column = column(all, names[0], table);
                fetched.put(names.length > 1 ? unquoted(names[1]) : column.name(), column);
            }
            if (fetched.isEmpty()) {
                all.forEach(column -> fetched.put(column.name(), column));
            }
            List<Field> fields = new ArrayList<>();
            fetched.forEach((name, column) -> {
                fields.add(new Field(name, ColumnTypes.of(column)));
                readers.add(ColumnReader.of(column.at(fields.size())));
            });
            Column key = column(all, settings.keyColumn(), table);
            this.keys = new ColumnWriter(key);
            this.schema = Schema.of(fields);
            this.query = "SELECT " + fetched.values().stream().map(Column::sql).collect(Collectors.joining(", "))
                    + " FROM " + table.sql(dialect) + " WHERE " + key.sql() + " = ?";
            this.statement = Statements.prepare(connection, query, settings.timeout());
            statement.setMaxRows(1);
        }

        @Override
        public Schema schema() {
            return schema;
        }

        @Override
        public Optional<Row> find(Object key) {
            Object value;
            try {
                value = keys.exact(key);
            } catch (DataException e) {
                return Optional.empty();
            }
            return Optional.ofNullable(value)
                    .map(exact -> settings.cacheSize() == 0
                            ? fetch(exact)
                            : cache.get(new Key(query, schema, exact), absent -> fetch(exact)));
        }

        @Override
        public void close() {
            try (connection) {
                statement.close();
            } catch (SQLException e) {
                throw SqlFaults.waiting(e, settings.database());
            }
        }

        private @Nullable Row fetch(Object key) {
            try {
                keys.bind(statement, 1, key);
                try (ResultSet result = statement.executeQuery()) {
                    if (!result.next()) {
                        return null;
                    }
                    Row row = new Row(schema);
                    for (int index = 0; index < readers.size(); index++) {
                        row.set(index, readers.get(index).read(result));
                    }
                    return row;
                }
            } catch (SQLException e) {
                throw fault(e);
            }
        }
    }

    private static Column column(List<Column> all, String name, TableName table) {
        return Column.find(all, unquoted(name))
                .orElseThrow(() -> new DataException("The table " + table + " has no column '" + name + "'. It has "
                        + all.stream().map(Column::name).collect(Collectors.joining(", ")) + "."));
    }

    private static String unquoted(String name) {
        return name.replaceAll("^[\"`\\[]|[\"`\\]]$", "");
    }
}
