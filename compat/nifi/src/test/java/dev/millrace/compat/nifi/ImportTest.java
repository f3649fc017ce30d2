package dev.millrace.compat.nifi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.compat.nifi.Group.Part;
import dev.millrace.testkit.Meaning;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The YAML and the report of an import. */
final class ImportTest {
    private final Group flow = Group.flow();

    @TempDir
    Path folder;

    private static List<String> meaningOf(Path file) {
        return Meaning.of(Translated.LOADER.load(file).plan().orElseThrow());
    }

    private static Map<String, Integer> at(int y) {
        return Map.of("x", 0, "y", y);
    }

    private void copies() {
        flow.context("site", "nas", "/mnt/nas");
        for (int app = 1; app <= 24; app++) {
            Group copy = flow.group("app " + app).use("site");
            copy.json.putObject("position").put("x", app * 400).put("y", 0);
            copy.service("CSVReader", "csv", "Value Separator", app % 5 == 0 ? ";" : ",");
            String deep = String.valueOf(app % 2 == 0);
            Part last = copy.processor(
                            "ListFile", "list", "Input Directory", "#{nas}/app" + app, "Recurse Subdirectories", deep)
                    .put("position", at(0))
                    .to(copy.processor("FetchFile", "fetch"));
            Part load = copy.processor(
                            "PutKudu", "load", "Kudu Masters", "a", "Table Name", "t" + app, "record-reader", "id-csv")
                    .terminate("success");
            if (app % 4 == 0) {
                last.to(copy.processor("SplitText", "split", "Line Split Count", app + "000")
                                .terminate("original"))
                        .to(load, "splits");
            } else {
                last.to(load);
            }
        }
    }

    @Test
    void twentyFourCopiesOfWhichSixSplitAreTwoTemplates() throws IOException {
        copies();
        Path file = flow.write(folder);

        Imported imported = Imported.of(file);

        assertThat(imported.yaml().lines())
                .filteredOn(line -> line.contains("type: ListFile"))
                .hasSize(2);
        assertThat(imported.yaml().lines())
                .filteredOn(line -> line.contains("/list:"))
                .hasSize(2);
        assertThat(imported.yaml()).doesNotContain("id-", "hidden", "min-age");
        assertThat(imported.report()).contains("78 of 78 processors", "stands for 18 groups", "stands for 6 groups");
        assertThat(imported.meaning()).isEqualTo(meaningOf(file));
    }

    @Test
    void theComparisonOfMeaningsSeesOneChangedValue() throws IOException {
        copies();
        Path file = flow.write(folder);
        Imported imported = Imported.of(file);

        for (List<String> change : List.of(List.of("t17", "t71"), List.of("8000", "8001"), List.of("';'", "'|'"))) {
            assertThat(imported.yaml()).contains(change.get(0));
            assertThat(new Imported(imported.yaml().replace(change.get(0), change.get(1)), "").meaning())
                    .isNotEqualTo(meaningOf(file));
        }
    }

    @Test
    void namesakesAreNumberedByPlaceWhereThatMakesCopiesMatch() throws IOException {
        for (String ids : List.of("ab", "ba")) {
            Group copy = flow.group("copy " + ids);
            Part last = copy.source("make", ids);
            for (int step = 0; step < 2; step++) {
                last = last.to(copy.processor("UpdateAttribute", "set", "key" + step, "x")
                        .put("identifier", ids.substring(step, step + 1))
                        .put("position", at(step * 200)));
            }
            last.terminate("success");
        }

        Imported imported = Imported.of(flow.write(folder));

        assertThat(imported.report()).contains("stands for 2 groups", "give this flow a new data folder");
    }

    @Test
    void reportsWhatIsMissingAndKeepsItsQueue() throws IOException {
        flow.top.withArray("reportingTasks").addObject().put("name", "Ambari");
        flow.service(
                "DBCPConnectionPool", "db", "Database Connection URL", "jdbc:h2:mem:", "Password", "enc{0a1b2c3d}");
        flow.source("make", "x")
                .to(flow.processor("PutSlack", "tell"))
                .to(flow.processor("PutSQL", "note", "JDBC Connection Pool", "id-db", "Batch Size", "5")
                        .terminate("success"));

        Imported imported = Imported.of(flow.write(folder));
        TestFlow ran = TestFlow.of(imported.yaml(), folder.resolve("data"))
                .env("MILLRACE_DB_PASSWORD", "")
                .batch();

        assertThat(imported.report())
                .containsSubsequence(
                        "Carried over:",
                        "2 of 3 processors: 1 GenerateFlowFile, 1 PutSQL.",
                        "What differs:",
                        "'Batch Size'",
                        "What is missing:",
                        "'tell' is a placeholder for PutSlack",
                        "Before the first run:",
                        "MILLRACE_DB_PASSWORD")
                .containsSubsequence("What is missing:", "The reporting task 'Ambari' is not carried over.")
                .containsPattern("json:\\d+:\\d+: error: Millrace does not implement the processor PutSlack");
        assertThat(imported.yaml()).doesNotContain("0a1b2c3d");
        assertThat(ran.status("tell").queued().count()).isEqualTo(1);
    }

    @Test
    void collectFilesIsOfferedAndThenReadsARotatedLogOnce() throws IOException {
        Path in = Files.createDirectory(folder.resolve("in"));
        Part fetch = flow.processor("ListFile", "ListFile", "Input Directory", in.toString(), "File Filter", "app.*")
                .to(flow.processor("FetchFile", "fetch").terminate("not.found", "permission.denied"));
        fetch.to(fetch, "failure");
        fetch.to(flow.processor("PutFile", "save", "Directory", folder.resolve("out") + "")
                .terminate("success"));
        flow.processor("ListFile", "other", "Input Directory", folder.resolve("out") + "2")
                .put("scheduledState", "DISABLED")
                .to(flow.processor("FetchFile", "take", "Completion Strategy", "Delete File")
                        .terminate("success"));
        Path file = flow.write(folder);
        String yaml = Imported.of(file, new NifiImport.Request(Map.of(), true, Optional.empty()))
                .yaml();

        Files.writeString(in.resolve("app.log"), "1\n");
        TestFlow.of(yaml, folder.resolve("data")).batch();
        Files.writeString(in.resolve("app.log"), "1\n2\n");
        Files.move(in.resolve("app.log"), in.resolve("app.log.1"));
        Files.writeString(in.resolve("app.log"), "3\n");
        TestFlow.of(yaml, folder.resolve("data")).batch();

        assertThat(Imported.of(file).report())
                .contains("'ListFile' and 'fetch' can become one CollectFiles.", "--collect-files")
                .contains("'other' and 'take' cannot become one CollectFiles. The FetchFile moves or deletes");
        assertThat(Stream.of(folder.resolve("out").toFile().listFiles()))
                .flatExtracting(each -> Files.readAllLines(each.toPath()))
                .containsExactlyInAnyOrder("1", "2", "3");
    }
}
