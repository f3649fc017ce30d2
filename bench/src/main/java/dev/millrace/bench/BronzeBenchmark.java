package dev.millrace.bench;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.ServiceLoader;

/** The bronze job: a table is read as Avro, stamped, and saved as Parquet. DuckDB compares every value with the source. */
final class BronzeBenchmark {
    static final int ROWS = 1_000_000 * Workshop.SCALE;

    private static final int ROWS_IN_A_FILE = 100_000;
    private static final String COLUMNS = "id, customer, sku, quantity, amount, ordered_at, note";
    private static final String DIFFERENCES = """
            WITH source AS (
                   SELECT orders.* FROM read_csv(getvariable('csv'), header = true, columns = {
                     id: 'BIGINT', customer: 'VARCHAR', sku: 'VARCHAR', quantity: 'INTEGER', amount: 'DECIMAL(12,2)',
                     ordered_at: 'TIMESTAMP', note: 'VARCHAR'}) AS orders, range(%d)),
                 written AS (
                   SELECT %s FROM read_parquet(getvariable('parquet'))
                   WHERE strftime(load_ts, '%%Y%%m%%d') = part_ymd)
            SELECT (SELECT count(*) FROM (FROM source EXCEPT ALL FROM written))
                 + abs((SELECT count(*) FROM source) - (SELECT count(*) FROM read_parquet(getvariable('parquet'))))
            """;

    private final Workshop workshop;
    private final NifiJob job;
    private final int rows;
    private final Path input;

    BronzeBenchmark(Workshop workshop, int rows) throws IOException, InterruptedException {
        this.workshop = workshop;
        this.job = new NifiJob(workshop, "bronze");
        this.rows = rows;
        this.input = workshop.input("orders", rows);
    }

    void run() throws Exception {
        double nifi = job.nifiSeconds(input);
        Path folder = workshop.scratch("bronze");
        job.batch(folder, job.flow(), "", database(folder));
        verify(folder, 1);

        folder = workshop.scratch("bronze");
        int files = (rows + ROWS_IN_A_FILE - 1) / ROWS_IN_A_FILE;
        double millrace = job.millraceSeconds(
                "Millrace, bronze.json", folder, "ExecuteSQLRecord", files, number -> {}, database(folder));
        verify(folder, NifiJob.outputs(folder).size() / files);
        Report.print(
                "rows a second", rows / millrace, "NiFi, with a stand-in Parquet writer: %,.0f".formatted(rows / nifi));
        Report.atLeast("times as fast as NiFi", nifi / millrace, 5);
        Report.print("times as long as the bare read", millrace / bareReadSeconds(folder), "");
    }

    /** Fetches every value with NiFi's driver, and does nothing with it. */
    private double bareReadSeconds(Path folder) throws Exception {
        List<Double> times = new ArrayList<>();
        URL jar = Objects.requireNonNull(
                        workshop.nifi().resolve("drivers").toFile().listFiles())[0]
                .toURI()
                .toURL();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar}, ClassLoader.getPlatformClassLoader());
                Connection connection = ServiceLoader.load(Driver.class, loader)
                        .findFirst()
                        .orElseThrow()
                        .connect(url(folder), new Properties());
                Statement statement = connection.createStatement()) {
            while (times.size() < NifiJob.WARM_UPS + NifiJob.ROUNDS) {
                Stopwatch watch = new Stopwatch();
                Report.require(fetch(statement) == rows, "the bare read gets every row");
                times.add(watch.seconds());
            }
        }
        return Report.seconds("a bare JDBC read", times.subList(NifiJob.WARM_UPS, times.size()));
    }

    private static long fetch(Statement statement) throws SQLException {
        try (ResultSet result = statement.executeQuery("SELECT * FROM orders")) {
            int columns = result.getMetaData().getColumnCount();
            long count = 0;
            for (; result.next(); count++) {
                for (int column = 1; column <= columns; column++) {
                    var unused = result.getObject(column);
                }
            }
            return count;
        }
    }

    private static String url(Path folder) {
        return "jdbc:h2:" + folder.resolve("orders")
                + ";DATABASE_TO_LOWER=TRUE;LAZY_QUERY_EXECUTION=TRUE;ACCESS_MODE_DATA=r";
    }

    /** Copies the database that NiFi read, and gives the options that read it with NiFi's driver. */
    private Object[] database(Path folder) throws IOException, InterruptedException {
        Files.copy(workshop.nifi().resolve("run/orders.mv.db"), folder.resolve("orders.mv.db"));
        return new Object[] {
            "--param",
            "db.url=" + url(folder),
            "--param",
            "db.driver.dir=" + workshop.nifi().resolve("drivers")
        };
    }

    private void verify(Path folder, int passes) throws SQLException {
        try (Connection duckdb = DuckDb.connect();
                Statement statement = duckdb.createStatement()) {
            statement.execute("SET VARIABLE csv = " + DuckDb.quoted(input));
            statement.execute("SET VARIABLE parquet = " + DuckDb.quoted(folder.resolve("run/out/*.parquet")));
            try (ResultSet differences = statement.executeQuery(DIFFERENCES.formatted(passes, COLUMNS))) {
                Report.require(
                        differences.next() && differences.getLong(1) == 0, "DuckDB finds every value of the source");
            }
        }
    }
}
