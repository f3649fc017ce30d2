package dev.millrace.acceptance.partition;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudera.impala.jdbc.Driver;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.acceptance.Millrace;
import dev.millrace.acceptance.SharedInputs;
import dev.millrace.sandbox.Hdfs;
import dev.millrace.sandbox.Hive;
import dev.millrace.sandbox.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code bronze-hdfs.json}, unchanged, with Hive behind the stand-in for Impala's driver. */
final class BronzeScenario {
    private static final String COLUMNS =
            "id BIGINT, customer %1$s, sku %1$s, quantity INT, amount DECIMAL(12,2), ordered_at TIMESTAMP, note %1$s";

    @TempDir
    Path folder;

    @Test
    void hiveReturnsEveryOrder() throws IOException, SQLException {
        Path flow = SharedInputs.file("scenarios/nifi/bronze-hdfs.json");
        Path orders = SharedInputs.generate("orders", 250_000, folder.resolve("orders.csv"));
        createSource(orders);
        Path drivers = ImpalaStandIn.install(folder.resolve("drivers"));
        try (Site site = Site.onFreePorts(folder.resolve("servers"))) {
            Hdfs hdfs = site.add(Hdfs.start(site));
            Hive hive = site.add(Hive.start(site));
            hive.execute("CREATE DATABASE bronze");
            hive.execute("CREATE EXTERNAL TABLE bronze.orders (" + COLUMNS.formatted("STRING")
                    + ") PARTITIONED BY (part_ymd STRING) STORED AS PARQUET LOCATION '/warehouse/bronze.db/orders'");

            Millrace.Result result = Millrace.in(folder)
                    .env("JAVA_OPTS", "-Xmx512m")
                    .run(
                            "run",
                            flow,
                            "--until-idle",
                            "--param=hadoop.conf=" + hdfs.configuration(),
                            "--param=warehouse.dir=/warehouse/bronze.db",
                            "--param=db.driver.dir=" + drivers + "," + Hive.driverJar(),
                            "--param=impala.pool.id=" + impalaPool(flow),
                            "--param=impala.url=" + hive.url().replace("hive2", "impala") + ";journal="
                                    + folder.resolve("journal"));

            assertThat(result.status()).as("%s", result).isZero();
            List<String> rows = hive.rows("SELECT id, customer, sku, quantity, amount, CAST(ordered_at AS STRING),"
                    + " nvl(note, '') FROM bronze.orders");
            assertThat(rows.stream().map(row -> row.replace('|', ',')).sorted().toList())
                    .isEqualTo(
                            Files.readAllLines(orders).stream().skip(1).sorted().toList());
            assertThat(Files.readAllLines(folder.resolve("journal"))).last().isEqualTo("REFRESH bronze.orders");
        }
    }

    private void createSource(Path orders) throws SQLException {
        try (Connection source =
                        DriverManager.getConnection("jdbc:h2:" + folder + "/run/orders;DATABASE_TO_LOWER=TRUE");
                Statement statement = source.createStatement()) {
            statement.execute("CREATE TABLE orders (" + COLUMNS.formatted("VARCHAR") + ") AS SELECT * FROM CSVREAD('"
                    + orders + "', NULL, 'charset=UTF-8')");
        }
    }

    private static String impalaPool(Path flow) throws IOException {
        return new ObjectMapper()
                .readTree(flow.toFile())
                .at("/flowContents/controllerServices")
                .valueStream()
                .filter(service -> service.toString().contains(Driver.class.getName()))
                .findFirst()
                .orElseThrow()
                .get("identifier")
                .asText();
    }
}
