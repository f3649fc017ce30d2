package dev.millrace.acceptance.partition;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudera.impala.jdbc.Driver;
import dev.millrace.acceptance.Millrace;
import dev.millrace.acceptance.partition.ScriptedJob.Variant;
import dev.millrace.sandbox.Hdfs;
import dev.millrace.sandbox.Hive;
import dev.millrace.sandbox.Kdc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;

/**
 * NiFi flows that fill a partition with a script, on two Kerberised nameservices and a Kerberised Hive. All variants
 * run in one process, and then again on a source that has changed, so that a row of the first run can be told apart.
 */
@ExtendWith(Warehouse.Shared.class)
@Tag("long")
final class ScriptedPartitionIT {
    private static final int FIRST_ROWS = 300;
    private static final int RERUN_ROWS = 200;
    private static final Map<Variant, List<String>> AFTER_FIRST_RUN = new EnumMap<>(Variant.class);

    @TempDir
    static Path folder;

    private static Hive hive;
    private static ScriptedJob job;
    private static Millrace millrace;

    @BeforeAll
    static void runTwice(Warehouse warehouse) throws IOException, SQLException {
        hive = warehouse.hive();
        Kdc kdc = warehouse.kdc();
        hive.execute("CREATE DATABASE bronze");
        for (Variant variant : Variant.values()) {
            hive.execute(
                    ("CREATE EXTERNAL TABLE bronze.%1$s (id BIGINT, customer STRING, batch STRING) PARTITIONED BY (day STRING)"
                                    + " STORED AS PARQUET LOCATION '/warehouse/bronze.db/%1$s'")
                            .formatted(variant.table()));
        }
        job = job(warehouse.hdfs(), kdc);
        millrace = Millrace.in(folder).env("JAVA_OPTS", "-Xmx512m -XX:TieredStopAtLevel=1 " + kdc.jvmOption());
        run(FIRST_ROWS);
        for (Variant variant : Variant.values()) {
            AFTER_FIRST_RUN.put(variant, rowsOf(variant));
        }
        run(RERUN_ROWS);
    }

    @ParameterizedTest
    @EnumSource(mode = Mode.EXCLUDE, names = "MOVE_AND_ADD")
    void aRerunReplacesThePartition(Variant variant) throws SQLException {
        assertThat(AFTER_FIRST_RUN.get(variant)).containsExactlyElementsOf(batch(FIRST_ROWS));
        assertThat(rowsOf(variant)).containsExactlyElementsOf(batch(RERUN_ROWS));
    }

    @Test
    void aMoveUnderNewNamesAddsToThePartitionAsInNifi() throws SQLException {
        List<String> both = new ArrayList<>(batch(FIRST_ROWS));
        both.addAll(batch(RERUN_ROWS));

        assertThat(rowsOf(Variant.MOVE_AND_ADD)).containsExactlyInAnyOrderElementsOf(both);
    }

    @ParameterizedTest
    @EnumSource
    void eachRunEndsWithOneRefresh(Variant variant) throws IOException {
        List<String> verbs = Files.readAllLines(folder.resolve("journal")).stream()
                .filter(sql -> sql.contains("bronze." + variant.table()))
                .map(sql -> sql.split(" ")[0])
                .toList();
        String oneRun = variant == Variant.LOAD_OVERWRITE ? "ALTER LOAD REFRESH" : "ALTER REFRESH";

        assertThat(String.join(" ", verbs)).isEqualTo(oneRun + " " + oneRun);
    }

    @Test
    void checkWarnsWhereEachPartOfAResultWouldOverwriteTheLast() throws IOException {
        Millrace.Result result = millrace.run("check", job.write(folder.resolve("parts.json"), FIRST_ROWS, 100));

        assertThat(result.status()).as("%s", result).isZero();
        assertThat((result.out() + result.err()).lines().filter(line -> line.contains("overwrites for each of them")))
                .hasSize(2)
                .anyMatch(line -> line.contains("ExecuteScript'"))
                .anyMatch(line -> line.contains("DeleteHDFS'"));
    }

    private static ScriptedJob job(Hdfs hdfs, Kdc kdc) throws IOException {
        Path drivers = ImpalaStandIn.install(folder.resolve("drivers"));
        String url = hive.url().replace("hive2", "impala") + ";kerberosAuthType=fromSubject;journal="
                + folder.resolve("journal");
        String principal = kdc.principal("alice");
        String keytab = kdc.keytab("alice").toString();
        return new ScriptedJob(
                Map.of(
                        "Hadoop Configuration Resources",
                        hdfs.configuration().toString(),
                        "Kerberos Principal",
                        principal,
                        "Kerberos Keytab",
                        keytab),
                Map.of(
                        "Database Connection URL", url,
                        "Database Driver Class Name", Driver.class.getName(),
                        "database-driver-locations", drivers + "," + Hive.driverJar(),
                        "Kerberos Principal", principal,
                        "Kerberos Keytab", keytab));
    }

    private static void run(int rows) throws IOException {
        Path flow = job.write(folder.resolve("bronze.json"), rows, 0);
        Millrace.Result result = millrace.run("run", flow, "--data", "data", "--no-web", "--until-idle");
        assertThat(result.status()).as("%s", result).isZero();
    }

    private static List<String> rowsOf(Variant variant) throws SQLException {
        return hive.rows("SELECT id, customer, batch, day FROM bronze." + variant.table());
    }

    private static List<String> batch(int rows) {
        return IntStream.rangeClosed(1, rows)
                .mapToObj(id -> id + "|고객 " + id + "|of " + rows + "|" + ScriptedJob.DAY)
                .toList();
    }
}
