package dev.millrace.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class CommandLineIT {
    private static final String COPY = """
            processors:
              read: {type: SpoolFiles, directory: in, when-done: delete, max-line-size: 20 B}
              tag: {type: AppendToLines, from: read, text: "%s"}
              store: {type: RollFiles, from: tag, directory: out, roll-count: 1}
            """;

    @TempDir
    Path folder;

    @Test
    void demoSaysWhatItWroteAndLoadsNoHadoop() throws IOException {
        Millrace.Result result = Millrace.in(folder)
                .env("JAVA_OPTS", "-Xmx128m -Xlog:class+load:file=classes.txt")
                .run("demo", "--until-idle");

        assertThat(result.status()).as("%s", result).isZero();
        assertThat(result.out())
                .containsPattern("Wrote millrace-demo/collect/.*log: 500,000 rows")
                .containsPattern("Wrote millrace-demo/lake/orders/.*parquet: ")
                .contains("Wrote 1,000 rows to the table requests")
                .doesNotContain("\u001b");
        assertThat(Files.readString(folder.resolve("classes.txt"))
                        .lines()
                        .filter(line -> line.contains("] org.apache.hadoop")))
                .isEmpty();
    }

    @Test
    void checkReportsEveryFaultAsJsonAndWritesNothing() throws IOException {
        Files.writeString(folder.resolve("good.yaml"), COPY.formatted("!"));
        Files.writeString(
                folder.resolve("bad.yaml"),
                COPY.formatted("!").replace("text:", "txet:").replace("from: tag", "from: tga"));

        Millrace.Result result = Millrace.in(folder).run("check", "good.yaml", "bad.yaml", "--json");

        assertThat(result.status()).isEqualTo(1);
        JsonNode reports = new ObjectMapper().readTree(result.out());
        assertThat(reports.findValuesAsText("ok")).containsExactly("true", "false");
        assertThat(reports.get(0).get("guarantees").get(0).asText()).isEqualTo("read -> store: exactly once");
        assertThat(reports.get(1).get("problems").findParents("line"))
                .filteredOn(problem -> problem.get("severity").asText().equals("error"))
                .extracting(problem -> problem.get("line").asInt() + " "
                        + problem.get("message").asText())
                .containsExactly(
                        "3 AppendToLines has no setting 'txet'. Did you mean 'text'?",
                        "4 There is no processor 'tga'. Did you mean 'tag'?");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("good.yaml", "bad.yaml");
    }

    @Test
    void testRunsTheManualsExampleAndFailsOnADifference() throws IOException {
        String[] blocks =
                Files.readString(Millrace.CHECKOUT.resolve("docs/testing.md")).split("```(yaml)?");
        Files.writeString(folder.resolve("flow.yaml"), blocks[1]);
        String wrong = blocks[3]
                .substring(blocks[3].indexOf("  keeps"))
                .replace("keeps only errors", "wrong day")
                .replace("20260131", "20260201");
        Files.writeString(folder.resolve("flow.test.yaml"), blocks[3] + wrong);

        Millrace.Result result = Millrace.in(folder).run("test", "flow.yaml");

        assertThat(result.out()).as("%s", result).isEqualTo("""
                ok      keeps only errors
                FAILED  wrong day
                        At 'store', the attribute 'day' is '20260131', and should be '20260201'.
                2 tests, 1 failed.
                """);
        assertThat(result.status()).isEqualTo(1);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("flow.yaml", "flow.test.yaml");
    }

    @Test
    void wrongUsageExitsWithTwo() {
        Millrace.Result result = Millrace.in(folder).run("run", "flow.yaml", "--set", "cors=2");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("--set has no setting 'cors'. Did you mean 'cores'?");
        assertThat(Millrace.in(folder).run("--version").out()).matches("Millrace \\d+\\.\\d+\\S*\n");
    }

    @Test
    void aFailureExitsWithOneAndCanBeReadAndRetried() throws IOException {
        String longLine = "a line of more than twenty bytes";
        Files.writeString(folder.resolve("flow.yaml"), COPY.formatted("!"));
        drop("short\n" + longLine + "\n");
        Millrace millrace = Millrace.in(folder);

        Millrace.Result failed = millrace.run("run", "flow.yaml", "--until-idle");

        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.err()).contains("'read' holds 1 failed FlowFile");
        assertThat(millrace.run("queue", "list").out()).contains("read: 1 FlowFile", "max-line-size");
        assertThat(millrace.run("queue", "cat", "read").out()).startsWith(longLine);
        assertThat(millrace.run("queue", "retry", "read").err()).contains("'read' is a source", "--to");
        assertThat(millrace.run("queue", "retry", "read", "--to", "tag").status())
                .isZero();
        drop("later\n");
        assertThat(millrace.run("run", "flow.yaml", "--until-idle", "--paused").status())
                .isZero();
        assertThat(output()).containsExactly("short!", longLine + "!");
    }

    @Test
    void aBatchJobWhoseFolderDoesNotExistEndsWithOne() throws IOException {
        Files.writeString(folder.resolve("flow.yaml"), COPY.formatted("!"));

        Millrace.Result result = Millrace.in(folder).run("run", "flow.yaml", "--until-idle");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("'read' gave up: Cannot list", "it does not exist");
    }

    @Test
    void aPathThatIsNotAsciiWorksInTheLocaleOfCron() throws IOException {
        Files.writeString(folder.resolve("flow.yaml"), COPY.formatted("!").replace("out,", "결과,"));
        drop("a\n");

        Millrace.Result result = Millrace.in(folder).env("LC_ALL", "C").run("run", "flow.yaml", "--until-idle");

        assertThat(result.status()).as("%s", result).isZero();
        assertThat(result.out() + result.err()).containsPattern("Published .*/결과/");
    }

    @Test
    void aRunningFlowOwnsItsFolderAndFollowsItsFile() throws IOException {
        Path flow = Files.writeString(folder.resolve("flow.yaml"), COPY.formatted(" first"));
        drop("a\n");
        try (Millrace.Running running = Millrace.in(folder).start("run", "flow.yaml", "--port", "0")) {
            running.awaitThat("the first line", () -> output().equals(List.of("a first")));
            running.awaitLog("/health");
            URI health = URI.create(running.log().replaceAll("(?s).*(http://\\S+/health).*", "$1"));
            assertThat(((HttpURLConnection) health.toURL().openConnection()).getResponseCode())
                    .isEqualTo(200);
            Millrace.Result second = Millrace.in(folder).run("run", "flow.yaml");
            assertThat(second.status()).isEqualTo(1);
            assertThat(second.err()).contains("is in use by another Millrace process");

            Files.writeString(flow, "processors: [");
            running.awaitLog("The flow runs on as it was.");
            Files.writeString(flow, COPY.formatted(" second"));
            running.awaitLog("Reloaded");
            drop("b\n");
            running.awaitThat("the second line", () -> output().equals(List.of("a first", "b second")));
        }
    }

    @Test
    void backfillWarnsOfDuplicatesAndRunsOnANodeOrWithoutOne() throws IOException {
        Files.writeString(folder.resolve("flow.yaml"), """
                groups:
                  daily:
                    processors:
                      make: {type: GenerateFlowFile, cron: "0 0 3 1 1 ? 2099", text: "${now():format('MMdd')}\\n"}
                      store: {type: RollFiles, from: make, directory: out}
                """);
        Millrace millrace = Millrace.in(folder);
        try (Millrace.Running running = millrace.start("run", "flow.yaml", "--port", "0")) {
            running.awaitLog("/health");
            Millrace.Result result = millrace.run("backfill", "daily", "--from", "2024-02-28", "--to", "20240229");

            assertThat(result.out())
                    .as("%s", result)
                    .containsSubsequence("DUPLICATES at 'daily/store'", "2024-02-28: read 1", "2024-02-29", "Done.");
            assertThat(result.status()).isZero();
        }
        Millrace.Result dry = millrace.run("backfill", "--flow", "flow.yaml", "--from", "2024-03-01", "--dry-run");
        assertThat(dry.out()).endsWith("Nothing was read, as this is a dry run.\n");
        assertThat(output()).containsExactly("0228", "0229");
    }

    @Test
    void theLauncherNamesAMissingJdkOrMaven() throws IOException {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/readlink")), "the tools of a Linux system are not in /usr/bin");
        Path launcher = Files.copy(
                Millrace.CHECKOUT.resolve("millrace"), folder.resolve("millrace"), StandardCopyOption.COPY_ATTRIBUTES);
        Path tools = Files.createDirectories(folder.resolve("tools"));
        for (String tool : List.of("dirname", "readlink", "sed")) {
            Files.createSymbolicLink(tools.resolve(tool), Path.of("/usr/bin", tool));
        }
        Millrace bare =
                Millrace.in(folder).under("/bin/sh", launcher.toString()).env("PATH", tools);

        assertThat(bare.env("JAVA_HOME", "").run("demo").err()).contains("needs a JDK, 17 or later");
        assertThat(bare.env("JAVA_HOME", System.getProperty("java.home"))
                        .run("demo")
                        .err())
                .contains("needs Maven");
    }

    private void drop(String text) throws IOException {
        Files.move(
                Files.writeString(folder.resolve("draft"), text),
                Files.createDirectories(folder.resolve("in")).resolve("input.txt"));
    }

    private List<String> output() throws IOException {
        try (Stream<Path> files = Files.list(Files.createDirectories(folder.resolve("out")))) {
            StringBuilder text = new StringBuilder();
            for (Path file :
                    files.filter(each -> !each.toFile().isHidden()).sorted().toList()) {
                text.append(Files.readString(file));
            }
            return text.toString().lines().toList();
        }
    }
}
