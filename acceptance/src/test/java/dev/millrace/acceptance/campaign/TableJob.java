package dev.millrace.acceptance.campaign;

import dev.millrace.sandbox.Postgres;
import dev.millrace.sandbox.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/** A growing table of real PostgreSQL into rolled Parquet files, which DuckDB reads. */
final class TableJob implements Job {
    private final Postgres postgres;
    private final PreparedStatement insert;
    private final Connection duckdb;

    TableJob(Path folder) throws IOException, SQLException {
        postgres = Postgres.start(Site.onFreePorts(folder));
        postgres.execute("CREATE TABLE orders (id bigint PRIMARY KEY, customer text)");
        insert = postgres.connect()
                .prepareStatement("INSERT INTO orders SELECT n, 'customer-' || n FROM generate_series(?, ? - 1) n");
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        duckdb = DriverManager.getConnection("jdbc:duckdb:", offline);
    }

    @Override
    public String processors(int edition) {
        return """
                read:
                  type: QueryDatabaseTableRecord
                  every: 200ms
                  database: {type: ConnectionPool, url: "%s", user: %s, password: %s}
                  table: orders
                  watermark: id
                  look-back: 0s
                  writer: {type: AvroWriter}
                parquet:
                  type: RollFiles
                  from: read
                  directory: "#{out}/parquet"
                  reader: {type: AvroReader}
                  writer: {type: ParquetWriter}
                  roll-count: %d
                """.formatted(postgres.url(), Postgres.USER, Postgres.PASSWORD, 5000 + edition);
    }

    @Override
    public void feed(long from, long to) throws SQLException {
        insert.setLong(1, from);
        insert.setLong(2, to);
        insert.execute();
    }

    @Override
    public Stream<String> expected(long number) {
        return Stream.of(number + " customer-" + number);
    }

    @Override
    public List<String> destinations() {
        return List.of("parquet");
    }

    @Override
    public List<String> rowsOf(Path file) throws SQLException {
        try (PreparedStatement query = duckdb.prepareStatement("SELECT id || ' ' || customer FROM read_parquet(?)")) {
            query.setString(1, file.toString());
            List<String> rows = new ArrayList<>();
            try (ResultSet result = query.executeQuery()) {
                while (result.next()) {
                    rows.add(result.getString(1));
                }
            }
            return rows;
        }
    }

    @Override
    public void close() throws SQLException {
        try (postgres;
                duckdb) {
            insert.getConnection().close();
        }
    }
}
