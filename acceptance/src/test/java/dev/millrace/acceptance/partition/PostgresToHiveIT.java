package dev.millrace.acceptance.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.acceptance.Millrace;
import dev.millrace.sandbox.Postgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * The example, unchanged, from real PostgreSQL to a partition of a Kerberised Hive on a Kerberised HDFS. The source
 * changes before each run, so that a row of an earlier run can be told apart.
 */
@ExtendWith(Warehouse.Shared.class)
final class PostgresToHiveIT {
    private static final Path EXAMPLE = Millrace.CHECKOUT.resolve("examples/postgres-to-hive.yaml");
    private static final String PARTITION = "dev.millrace.processors.jdbc.partition.";
    private static final String RENAME = "dev.millrace.processors.hdfs.client.HdfsStore#rename";
    private static final int ROWS = 500;

    /** The steps of a swap, each by the methods that are entered up to it. */
    private enum Step {
        STAGED(PARTITION + "Intent#write"),
        INTENDED(PARTITION + "Swap#moveIn"),
        BETWEEN_RENAMES(PARTITION + "Swap#replace", RENAME, RENAME),
        SWAPPED(PARTITION + "Swap#moveIn", "dev.millrace.processors.jdbc.sql.Statements#run"),
        REGISTERED(PARTITION + "Swap#deleteReplaced"),
        CLEANED(PARTITION + "Intent#clear");

        private final String[] methods;

        Step(String... methods) {
            this.methods = methods;
        }
    }

    @TempDir
    Path folder;

    private Warehouse warehouse;
    private Postgres postgres;

    @Test
    void hiveReturnsEachRowOnceAfterRerunsAndKills(Warehouse shared) throws Exception {
        assumeTrue(Postgres.isInstalled(), "PostgreSQL is not installed.");
        assertThat(Files.readAllLines(EXAMPLE)).hasSizeLessThan(30);
        warehouse = shared;
        postgres = shared.site().add(Postgres.start(shared.site()));
        shared.hive()
                .execute(
                        "CREATE DATABASE lake",
                        "CREATE EXTERNAL TABLE lake.orders (run STRING, id BIGINT, amount DECIMAL(12,2))"
                                + " PARTITIONED BY (part_ymd STRING) STORED AS PARQUET LOCATION '/warehouse/lake.db/orders'");
        fillSource("first");
        run();
        assertThatHiveHasOnly("first");

        for (Step step : Millrace.LONG ? List.of(Step.values()) : List.of(Step.BETWEEN_RENAMES)) {
            fillSource(step.name());
            killAt(step);
            // With the source stopped, only recovery can bring the rows.
            run("--paused");
            assertThatHiveHasOnly(step.name());
        }
    }

    private void fillSource(String run) throws SQLException {
        postgres.execute(
                "DROP TABLE IF EXISTS orders",
                ("CREATE TABLE orders AS SELECT n::bigint AS id, (n + 0.25)::numeric(12,2) AS amount, '%s'::text AS run"
                                + " FROM generate_series(1, %d) n")
                        .formatted(run, ROWS));
    }

    private void assertThatHiveHasOnly(String run) throws SQLException {
        assertThat(warehouse.hive().rows("SELECT run, id, amount, part_ymd FROM lake.orders"))
                .containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(1, ROWS)
                        .mapToObj(id -> run + "|" + id + "|" + id + ".25|20240501")
                        .toList());
    }

    private void run(String... options) {
        try (Millrace.Running running = start("", options)) {
            Millrace.Result result = running.awaitEnd();
            assertThat(result.status()).as("%s", result).isZero();
        }
    }

    private void killAt(Step step) throws Exception {
        try (Tripwire tripwire = new Tripwire();
                Millrace.Running running = start(tripwire.jvmOption())) {
            assertThat(tripwire.haltAt(step.methods)).as(running::log).isTrue();
            running.kill();
        }
    }

    private Millrace.Running start(String jvmOption, String... options) {
        List<Object> arguments = new ArrayList<>(List.of("run", EXAMPLE, "--data", "data", "--no-web", "--until-idle"));
        arguments.addAll(List.of(options));
        for (String parameter : List.of(
                "postgres=" + postgres.url(),
                "user=" + Postgres.USER,
                "hive=" + warehouse.hive().url(),
                "principal=" + warehouse.kdc().principal("alice"),
                "keytab=" + warehouse.kdc().keytab("alice"),
                "hadoop=" + warehouse.hdfs().configuration(),
                "day=20240501")) {
            arguments.addAll(List.of("--param", parameter));
        }
        return Millrace.in(folder)
                .env("SHOP_PASSWORD", Postgres.PASSWORD)
                .env(
                        "JAVA_OPTS",
                        "-Xmx512m -XX:TieredStopAtLevel=1 " + warehouse.kdc().jvmOption() + " " + jvmOption)
                .start(arguments.toArray());
    }
}
