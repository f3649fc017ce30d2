package dev.millrace.acceptance.nifi;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.acceptance.Millrace;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** NiFi's files run as they are, and {@code import} turns them and Flume's into YAML that does the same. */
final class NifiFlowsIT {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    @Test
    void logsAreParsedAndTheImportedFlowGoesOnWhereTheNifiFileStopped() throws IOException {
        fixture("gates.json");
        List<String> expected = new ArrayList<>(writeLog("in/monday.log", 1000));
        Files.writeString(folder.resolve("in/notes.txt"), "not a log\n");
        Files.writeString(folder.resolve("in/spoilt.log"), "t gate=1 <OPEN> fine\nt|no number|OPEN|x\n");

        Millrace.Result first =
                Millrace.in(folder).run("run", "gates.json", "--data", "data", "--no-web", "--until-idle");

        assertThat(first.toString()).contains("'Filter' drops 'failure'");
        assertThat(linesIn("out")).as("%s", first).containsExactlyElementsOf(expected);

        succeed("import", "gates.json", "-o", "flow.yaml");
        expected.addAll(writeLog("in/tuesday.log", 500));
        succeed("run", "flow.yaml", "--data", "data", "--no-web", "--until-idle");

        assertThat(linesIn("out")).containsExactlyElementsOf(expected);
        assertThat(Files.readAllLines(folder.resolve("flow.yaml")))
                .hasSizeLessThan(60)
                .contains("  List: {type: ListFile, directory: '#{logs}', every: 30 min}");
    }

    @Test
    void aTableGoesToParquetWithEveryValueExact() throws IOException, SQLException {
        fixture("tolls.json");
        try (Connection h2 =
                        DriverManager.getConnection("jdbc:h2:" + folder.resolve("tolls") + ";DATABASE_TO_LOWER=TRUE");
                Statement sql = h2.createStatement()) {
            sql.execute("""
                    CREATE TABLE tolls(id BIGINT PRIMARY KEY, payer VARCHAR, fee DECIMAL(9, 2), paid TIMESTAMP) AS
                    SELECT "X", CASE WHEN "X" % 2 = 0 THEN '김' || "X" END, "X" + 0.05, TIMESTAMP '2024-03-31 02:30:00.123'
                    FROM SYSTEM_RANGE(1, 1000)""");
        }
        List<String> expected = IntStream.rangeClosed(1, 1000)
                .mapToObj(id ->
                        "%d,%s,%1$d.05,2024-03-31 02:30:00.123,20240501".formatted(id, id % 2 == 0 ? "김" + id : "NULL"))
                .toList();

        succeed("run", "tolls.json", "--data", "data", "--no-web", "--until-idle");
        succeed("import", "tolls.json", "-o", "flow.yaml", "--param", "results=again");
        succeed("run", "flow.yaml", "--data", "other", "--no-web", "--until-idle");

        assertThat(folder.resolve("out").toFile().list())
                .containsExactlyInAnyOrder("0.parquet", "1.parquet", "2.parquet");
        assertThat(parquetRows("out")).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(parquetRows("again")).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    @Tag("long")
    void copiedGroupsBecomeTemplates() throws IOException {
        String copy = Files.readString(fixture("gates.json"));
        ObjectNode flow = JSON.createObjectNode();
        ArrayNode groups = flow.putObject("flowContents").putArray("processGroups");
        for (int app = 1; app <= 24; app++) {
            Files.createDirectories(folder.resolve("in/app" + app));
            String own = copy.replace("#{logs}", "in/app" + app).replace("#{results}", "out/app" + app);
            String variant = app <= 6 ? own.replace("\"Header Line Count\"", "\"Header Line Marker Characters\"") : own;
            groups.add(((ObjectNode) JSON.readTree(variant).get("flowContents")).put("name", "app " + app));
        }
        Files.writeString(folder.resolve("all.json"), flow.toString());
        List<String> expected = writeLog("in/app17/monday.log", 10);

        succeed("import", "all.json", "-o", "flow.yaml");
        succeed("run", "flow.yaml", "--data", "data", "--no-web", "--until-idle");

        assertThat(linesIn("out/app17")).containsExactlyElementsOf(expected);
        List<String> yaml = Files.readAllLines(folder.resolve("flow.yaml"));
        assertThat(yaml).filteredOn(line -> line.contains("type: ListFile")).hasSize(2);
        assertThat(yaml).filteredOn(line -> line.contains("template:")).hasSize(24);
    }

    @Test
    void aFlowWithErrorsIsWrittenWithAPlaceholder() throws IOException {
        Path file = fixture("gates.json");
        Files.writeString(file, Files.readString(file).replace("standard.SplitText", "standard.SplitXml"));

        Millrace.Result result = Millrace.in(folder).run("import", file, "-o", "flow.yaml");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.toString()).contains("What is missing:", "is a placeholder for SplitXml");
        assertThat(Files.readString(folder.resolve("flow.yaml")))
                .startsWith("# ")
                .contains("stands-for: SplitXml");
        succeed("check", "flow.yaml");
    }

    @Test
    @Tag("long")
    void anImportedFlumeConfigWritesTheSameLines() throws IOException {
        Files.writeString(folder.resolve("agent.conf"), """
                a.sources = s
                a.channels = c
                a.sinks = k
                a.sources.s.type = spooldir
                a.sources.s.spoolDir = in
                a.sources.s.channels = c
                a.sources.s.interceptors = tag open
                a.sources.s.interceptors.tag.type = static
                a.sources.s.interceptors.tag.key = site
                a.sources.s.interceptors.tag.value = north#{1}
                a.sources.s.interceptors.open.type = regex_filter
                a.sources.s.interceptors.open.regex = gate=\\\\d+ <OPEN>
                a.channels.c.type = memory
                a.sinks.k.type = hdfs
                a.sinks.k.channel = c
                a.sinks.k.hdfs.path = file://${env:OUT}/%{site}
                a.sinks.k.hdfs.fileType = DataStream
                a.sinks.k.hdfs.rollCount = 0
                a.sinks.k.hdfs.rollSize = 0
                """);
        Millrace millrace = Millrace.in(folder).env("OUT", folder.resolve("out"));

        millrace.run("import", "agent.conf", "-o", "flow.yaml");
        writeLog("in/monday.log", 30);
        millrace.run("run", "agent.conf", "--data", "data", "--no-web", "--until-idle");
        Files.move(folder.resolve("out"), folder.resolve("first"));
        writeLog("in/tuesday.log", 30);
        Millrace.Result result = millrace.run("run", "flow.yaml", "--data", "data", "--no-web", "--until-idle");

        assertThat(result.status()).as("%s", result).isZero();
        assertThat(folder.resolve("flow.yaml")).content().contains("env: OUT").doesNotContain(folder.toString());
        assertThat(linesIn("out/north#{1}")).hasSize(20).isEqualTo(linesIn("first/north#{1}"));
    }

    private void succeed(Object... arguments) {
        Millrace.Result result = Millrace.in(folder).run(arguments);
        assertThat(result.status()).as("%s", result).isZero();
    }

    private Path fixture(String name) throws IOException {
        try (InputStream in = NifiFlowsIT.class.getResourceAsStream(name)) {
            return Files.write(folder.resolve(name), in.readAllBytes());
        }
    }

    /** Writes a log, and returns the rows that {@code gates.json} makes of it. */
    private List<String> writeLog(String name, int lines) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.write(
                file,
                IntStream.range(0, lines)
                        .mapToObj(n -> "t%d gate=%d <%s> car, red".formatted(n, n % 7, n % 3 == 0 ? "PING" : "OPEN"))
                        .toList());
        return IntStream.range(0, lines)
                .filter(n -> n % 3 != 0)
                .mapToObj(n -> "t%d,%d,OPEN,\"car, red\"".formatted(n, n % 7))
                .toList();
    }

    private List<String> linesIn(String name) throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder.resolve(name))) {
            for (Path file : files.sorted().toList()) {
                lines.addAll(Files.readAllLines(file));
            }
        }
        return lines;
    }

    private List<String> parquetRows(String name) {
        String yaml = """
                processors:
                  list: {type: ListFile, directory: '#{in}'}
                  fetch: {type: FetchFile, from: list}
                  text:
                    type: ConvertRecord
                    from: fetch
                    reader: {type: ParquetReader}
                    writer: {type: CSVWriter, header: false, null-text: 'NULL', timestamp-format: 'yyyy-MM-dd HH:mm:ss.SSS'}
                  end: {type: Capture, from: text}
                """;
        return TestFlow.of(yaml, folder.resolve("read-" + name))
                .param("in", folder.resolve(name))
                .batch()
                .captured("end")
                .stream()
                .flatMap(file -> file.text().lines())
                .toList();
    }
}
