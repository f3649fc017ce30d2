package dev.millrace.compat.nifi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.compat.nifi.Group.Part;
import dev.millrace.compat.nifi.state.NifiState;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code import --state}. The benchmark {@code cutover} does the same with a real NiFi. */
final class CutoverTest {
    private static final long STOPPED = System.currentTimeMillis() - 3_600_000;

    private final Group flow = Group.flow();

    @TempDir
    Path folder;

    private Path write(String name, String text, long modified) throws IOException {
        Path file = Files.createDirectories(folder.resolve("in")).resolve(name);
        return Files.setLastModifiedTime(Files.writeString(file, text), FileTime.fromMillis(modified));
    }

    private Part save() {
        Part name = flow.processor("UpdateAttribute", "name", "filename", "${uuid}");
        name.to(flow.processor("PutFile", "save", "Directory", folder.resolve("out") + "")
                .terminate("success"));
        return name;
    }

    private StoppedNifi nifi(int version) {
        return new StoppedNifi(folder.resolve("nifi"), version);
    }

    private Imported cutOver(Object where, boolean collect, Map<String, String> environment) throws IOException {
        NifiState state = NifiState.at(where.toString(), environment);
        return Imported.of(flow.write(folder), new NifiImport.Request(Map.of(), collect, Optional.of(state)));
    }

    private Imported cutOver() throws IOException {
        return cutOver(folder.resolve("nifi"), false, Map.of());
    }

    private List<String> run(Imported imported) throws IOException {
        TestFlow.of(imported.yaml(), folder.resolve("data")).batch();
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(Files.createDirectories(folder.resolve("out")))) {
            for (Path file : files.toList()) {
                lines.addAll(Files.readAllLines(file));
            }
        }
        return lines;
    }

    /** Draws a listing, and gives the state of a NiFi that was stopped between two files of one millisecond. */
    private Map<String, String> listing() throws IOException {
        Part list = flow.processor("ListFile", "list", "Input Directory", folder.resolve("in") + "");
        Part fetch = flow.processor("FetchFile", "fetch");
        flow.connect(list, fetch).put("identifier", "listed");
        flow.connect(fetch, save()).put("identifier", "fetched");
        write("old", "old\n", STOPPED - 1);
        Path twin = write("twin #{1}", "taken\n", STOPPED);
        write("other twin", "twin\n", STOPPED);
        write("new", "new\n", STOPPED + 1);
        return Map.of("listing.timestamp", STOPPED + 1 + "", "processed.timestamp", STOPPED + "", "id.0", twin + "");
    }

    @ParameterizedTest
    @CsvSource({"1, nifi, false", "2, nifi/state, false", "1, nifi/state/local, true"})
    void aListingGoesOnWithExactlyTheRest(int version, String named, boolean collect) throws IOException {
        nifi(version)
                .state("id-list", listing())
                .queue(Map.of(
                        write("waits", "waits\n", STOPPED - 9), "listed",
                        write("stuck", "stuck\n", STOPPED - 9), "fetched"));

        Imported imported = cutOver(folder.resolve(named), collect, Map.of());

        assertThat(run(imported)).containsExactlyInAnyOrder("waits", "twin", "new");
        assertThat(imported.report())
                .contains("and the 1 that NiFi had only listed", "NiFi still holds 1 FlowFile between 'fetch' and")
                .doesNotContain("between 'list'");
        assertThat(cutOver(folder.resolve(named), collect, Map.of()).yaml()).isEqualTo(imported.yaml());
    }

    @Test
    void findsTheStateOfAProcessorThatHasOnlyItsRegistryId() throws IOException {
        Map<String, String> state = listing();
        String derived = UUID.nameUUIDFromBytes("real".getBytes(UTF_8)).toString();
        Path file = flow.write(folder);
        Files.writeString(file, Files.readString(file).replace("id-list", derived));
        NifiState nifi = NifiState.at(nifi(1).state("real", state).home().toString(), Map.of());

        Imported imported = Imported.of(file, new NifiImport.Request(Map.of(), false, Optional.of(nifi)));

        assertThat(imported.report()).contains("'list' goes on", "see for yourself that its queues are empty");
    }

    @Test
    void refusesAFolderWithoutThisFlowsState() throws IOException {
        nifi(1).state("another", listing());

        assertThatThrownBy(this::cutOver).hasMessageContaining("no position for any source");
        assertThatThrownBy(() -> cutOver(folder.resolve("in"), false, Map.of()))
                .hasMessageContaining("holds no state of NiFi's");
        Files.writeString(folder.resolve("nifi/state/local/snapshot"), "damaged");
        assertThatThrownBy(this::cutOver).hasMessageContaining("Cannot read");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTailGoesOnAtItsByteAlsoInAFileThatWasRotatedSince(boolean rotated) throws IOException {
        Path log = folder.resolve("in/app.log");
        flow.processor("TailFile", "tail", "File to Tail", log + "").to(save());
        write("app.log.2", "0\n", STOPPED - 5000);
        write(rotated ? "app.log.1" : "app.log", rotated ? "1\n2\n3\n" : "1\n2\n3\n4\n", STOPPED + 10);
        if (rotated) {
            write("app.log", "4\n", STOPPED + 20);
        }
        nifi(2).state("id-tail", tailed(log, "1\n2\n"));

        assertThat(run(cutOver())).containsExactlyInAnyOrder("3", "4");
    }

    @Test
    void aTailOfSeveralFilesReadsThoseThatNifiHadNotSeenUnlessTheyAreTooOld() throws IOException {
        Part tail = flow.processor("TailFile", "tail", "tail-mode", "Multiple files", "File to Tail", ".*log");
        tail.json().withObject("/properties").put("tail-base-directory", folder.resolve("in") + "");
        tail.to(save());
        Path begun = write("begun.log", "1\n2\n", STOPPED);
        write("unseen.log", "3\n", STOPPED - 1000);
        write("ancient.log", "0\n", STOPPED - 2 * 86_400_000);
        nifi(1).state("id-tail", tailed(begun, "1\n"));

        assertThat(run(cutOver())).containsExactlyInAnyOrder("2", "3");
    }

    private static Map<String, String> tailed(Path file, String read) {
        CRC32 checksum = new CRC32();
        checksum.update(read.getBytes(UTF_8));
        return Map.of(
                "file.0.filename", file + "",
                "file.0.position", read.length() + "",
                "file.0.checksum", checksum.getValue() + "",
                "file.0.timestamp", STOPPED + "");
    }

    @Test
    void aTableGoesOnAboveItsMaximumAndKafkaKeepsItsGroup() throws IOException, SQLException {
        String url = "jdbc:h2:mem:" + UUID.randomUUID();
        flow.service("DBCPConnectionPool", "db", "Database Connection URL", url);
        flow.service("FreeFormTextRecordSetWriter", "text", "Text", "${ID}");
        Part poll = flow.processor("QueryDatabaseTableRecord", "poll", "Table Name", "Orders");
        poll.json()
                .withObject("/properties")
                .put("Database Connection Pooling Service", "id-db")
                .put("Record Writer", "id-text")
                .put("Maximum-value Columns", "Changed")
                .put("initial-load-strategy", "Start at Current Maximum Values");
        poll.to(save());
        flow.processor("ConsumeKafka_2_6", "in", "bootstrap.servers", "127.0.0.1:1", "topic", "t", "group.id", "etl")
                .put("scheduledState", "DISABLED")
                .terminate("success");
        nifi(1).state("id-poll", Map.of("orders@!@changed", "2024-05-01 09:00:02.5", "former@!@changed", "1"));
        try (Connection database = DriverManager.getConnection(url)) {
            database.createStatement().execute("""
                    CREATE TABLE orders(id INT PRIMARY KEY, changed TIMESTAMP) AS
                    SELECT x, DATEADD(SECOND, x, TIMESTAMP '2024-05-01 09:00:00.5') FROM SYSTEM_RANGE(1, 4)""");

            Imported imported = cutOver();

            assertThat(run(imported)).containsExactlyInAnyOrder("3", "4");
            assertThat(imported.report()).contains("'in' goes on from the offsets of its group 'etl'");
        }
    }

    @Test
    void asksARunningNifiWithItsLogin() throws IOException {
        List<String> entries = listing().entrySet().stream()
                .map(entry -> "{\"key\": \"%s\", \"value\": \"%s\"}".formatted(entry.getKey(), entry.getValue()))
                .toList();
        String state = "{\"componentState\": {\"clusterState\": {\"totalEntryCount\": %d, \"state\": %s}}}";
        Map<String, String> answers = new HashMap<>(Map.of(
                "access/token", "t0ken",
                "processors/id-list/state", state.formatted(3, entries),
                "flow/process-groups/root/status", """
                {"processGroupStatus": {"aggregateSnapshot": {"processGroupStatusSnapshots": [{"processGroupStatusSnapshot": {
                  "processorStatusSnapshots": [{"id": "id-list", "processorStatusSnapshot": {"runStatus": "Running"}}],
                  "connectionStatusSnapshots": [{"id": "listed", "connectionStatusSnapshot": {"flowFilesQueued": 1}}]}}]}}}"""));
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        server.createContext("/nifi-api/", call -> {
            String form = new String(call.getRequestBody().readAllBytes(), UTF_8);
            boolean known = form.equals("username=ann&password=a%26b")
                    || "Bearer t0ken".equals(call.getRequestHeaders().getFirst("Authorization"));
            call.sendResponseHeaders(known ? 200 : 401, 0);
            call.getResponseBody()
                    .write(answers.get(call.getRequestURI().getPath().substring(10))
                            .getBytes(UTF_8));
            call.close();
        });
        server.start();
        try {
            String address = "http://127.0.0.1:" + server.getAddress().getPort() + "/nifi/";
            Imported imported = cutOver(address, false, Map.of("NIFI_USER", "ann", "NIFI_PASSWORD", "a&b"));

            assertThat(run(imported)).containsExactlyInAnyOrder("twin", "new");
            assertThat(imported.report()).contains("'list' still runs in NiFi", "NiFi still holds 1 FlowFile between");
            assertThatThrownBy(() -> cutOver(address, false, Map.of())).hasMessageContainingAll("401", "NIFI_USER");
            answers.put("processors/id-list/state", state.formatted(700, entries));
            assertThatThrownBy(() -> cutOver(address, false, Map.of("NIFI_TOKEN", "t0ken")))
                    .hasMessageContaining("shows only 3 entries");
        } finally {
            server.stop(0);
        }
    }
}
