package dev.millrace.processors.kudu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.millrace.sandbox.Kudu;
import dev.millrace.sandbox.Site;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kudu.client.KuduException;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Outage, overload, stops and crashes. Each test has a Kudu of its own to harm. */
@Timeout(300)
final class TroubleIT {
    private static final String SLOW_WRITES = "--tablet_inject_latency_on_apply_write_op_ms=";

    @TempDir
    private Path folder;

    private Site site;
    private Kudu kudu;
    private Database database;

    @AfterEach
    void stopKudu() throws KuduException {
        database.close();
        site.close();
    }

    @Test
    void rowsWaitOutAnOutageThatIsLongerThanTheTimeout() throws IOException {
        start();
        String table = database.simpleTable();
        kudu.killTabletServer();

        try (TestFlow flow = flow(table, "timeout: 500ms", "insert")) {
            flow.enqueue("in", rows(0, 10_000, "a"), Map.of());
            patiently().until(() -> flow.counter("put", "retries") >= 3);
            assertThat(flow.counter("put", "rows")).isZero();
            assertThat(flow.captured("out")).isEmpty();

            kudu.startTabletServer();
            flow.awaitIdle();

            assertThat(flow.failed("put")).isEmpty();
            assertThat(flow.counter("put", "rows")).isEqualTo(10_000);
            assertThat(flow.log().toString()).contains("is overloaded or down");
        }
        assertThat(database.rows(table)).hasSize(10_000);
    }

    @Test
    void anInsertThatTimedOutButLandedIsNotADuplicate() throws IOException {
        start(SLOW_WRITES + 1500);
        String table = database.simpleTable();

        try (TestFlow flow = flow(table, "timeout: 1s", "insert")) {
            flow.enqueue("in", rows(0, 100, "a"), Map.of());
            patiently().until(() -> database.rows(table).size() == 100 && flow.counter("put", "retries") > 0);
            assertThat(flow.counter("put", "rows")).isZero();

            kudu.killTabletServer();
            kudu.startTabletServer(SLOW_WRITES + 0);
            flow.awaitIdle();

            assertThat(flow.failed("put")).isEmpty();
            assertThat(flow.counter("put", "rows")).isEqualTo(100);
        }
    }

    @Test
    void afterACrashOnlyTheRecordedAttemptIsExcusedItsDuplicates() throws IOException {
        start(Kudu.THROTTLED);
        String table = database.simpleTable();
        TestFlow crashing = flow(table, "fixed-limit: 1", "insert");
        crashing.enqueue("in", rows(0, 100_000, "a"), Map.of());
        patiently().until(() -> !database.rows(table).isEmpty());
        crashing.crash();

        try (TestFlow flow = flow(table, "", "insert")) {
            flow.awaitIdle();
            assertThat(flow.failed("put")).isEmpty();
            assertThat(flow.captured("out")).hasSize(1);

            flow.enqueue("in", rows(0, 1, "duplicate"), Map.of());
            flow.awaitIdle();
            assertThat(flow.failed("put")).hasSize(1);
        }
        assertThat(database.rows(table)).hasSize(100_000);
    }

    @Test
    void aStopDoesNotWaitForADeadServerAndTheNextStartKeepsTheOrder() throws IOException {
        start();
        String table = database.simpleTable();
        kudu.killTabletServer();

        // A stop that waited for this time-out would outlast the test's own.
        try (TestFlow flow = flow(table, "timeout: 1h", "upsert")) {
            flow.enqueue("in", rows(0, 1, "old"), Map.of());
            patiently().until(() -> flow.report("put", "limit").contains("1 in flight"));
            flow.enqueue("in", rows(0, 1, "new"), Map.of());
        }
        kudu.startTabletServer();
        try (TestFlow flow = flow(table, "", "upsert")) {
            flow.awaitIdle();
            assertThat(flow.captured("out")).hasSize(2);
        }

        assertThat(database.rows(table)).containsExactly("0|new");
    }

    @Test
    void writesShrinkUntilAThrottleOnBytesAdmitsThem() throws IOException {
        start("--tablet_throttler_bytes_per_sec=100000");
        String table = database.simpleTable();

        try (TestFlow flow = flow(table, "timeout: 500ms", "insert")) {
            flow.enqueue("in", rows(0, 3000, "x".repeat(20)), Map.of());
            flow.awaitIdle();

            assertThat(flow.counter("put", "retries")).isPositive();
            assertThat(flow.failed("put")).isEmpty();
        }
        assertThat(database.rows(table)).hasSize(3000);
    }

    @Test
    void rowsWaitForATableThatIsMissingOrMadeAnew() throws IOException {
        start();

        try (TestFlow flow = flow("late", "", "insert")) {
            flow.enqueue("in", rows(0, 1, "a"), Map.of());
            patiently().until(() -> flow.log().toString().contains("has no table 'late'. Create it"));
            database.simpleTable("late");
            flow.awaitIdle();
            assertThat(database.rows("late")).containsExactly("0|a");

            database.client().deleteTable("late");
            database.simpleTable("late");
            flow.enqueue("in", rows(0, 1, "b"), Map.of());
            flow.awaitIdle();

            assertThat(database.rows("late")).containsExactly("0|b");
            assertThat(flow.failed("put")).isEmpty();
        }
    }

    private void start(String... tabletServerFlags) throws IOException {
        site = Site.onFreePorts(folder);
        kudu = site.add(Kudu.start(site, tabletServerFlags));
        database = new Database(kudu);
    }

    private TestFlow flow(String table, String clusterSettings, String operation) {
        String yaml = """
                processors:
                  in: {type: Inject}
                  put:
                    type: PutKudu
                    from: in
                    cluster: %s
                    table: %s
                    operation: %s
                    reader: {type: CSVReader, schema: "id long, v string"}
                  out: {type: Capture, from: put}
                """.formatted(database.cluster(clusterSettings), table, operation);
        return TestFlow.of(yaml, folder.resolve("data")).start();
    }

    private static byte[] rows(int first, int count, String value) {
        return IntStream.range(first, first + count)
                .mapToObj(id -> id + "," + value + "\n")
                .collect(Collectors.joining())
                .getBytes(StandardCharsets.UTF_8);
    }

    private static ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(2));
    }
}
