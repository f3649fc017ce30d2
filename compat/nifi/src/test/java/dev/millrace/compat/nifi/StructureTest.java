package dev.millrace.compat.nifi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.millrace.compat.nifi.Group.Part;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Groups, ports, funnels, connections and schedules. */
final class StructureTest {
    private final Group flow = Group.flow();

    @TempDir
    Path folder;

    private Translated translate() {
        return Translated.of(flow.write(folder));
    }

    private Part save(Group group, String name) {
        return group.processor(
                        "PutFile", name, "Directory", folder.resolve(name).toString())
                .terminate("success");
    }

    @Test
    void carriesDataThroughPortsAndFunnelsOfNestedGroups() {
        Group outer = flow.group("outer");
        Group inner = outer.group("inner");
        Part in = outer.part("inputPorts", "in");
        Part out = outer.part("outputPorts", "out");
        Part innerIn = inner.part("inputPorts", "inner in");
        Part innerOut = inner.part("outputPorts", "inner out");
        Part funnel = flow.part("funnels", "");
        flow.source("a", "one").to(funnel);
        flow.source("b", "two").to(funnel);
        flow.connect(funnel, in, "");
        outer.connect(in, innerIn, "");
        innerIn.to(inner.processor("ReplaceText", "shout", "Replacement Value", "$1!"), "")
                .to(innerOut);
        outer.connect(innerOut, out, "");
        flow.connect(out, save(flow, "left"), "");
        flow.connect(out, save(flow, "right"), "");

        TestFlow.of(flow.write(folder), folder.resolve("data")).batch();

        assertThat(translate().at("groups", "outer", "groups", "inner", "processors", "shout", "from"))
                .isEqualTo(List.of("../../a", "../../b"));
        for (String copy : List.of("left", "right")) {
            assertThat(folder.resolve(copy).toFile().listFiles())
                    .extracting(file -> Files.readString(file.toPath()))
                    .containsExactlyInAnyOrder("one!", "two!");
        }
    }

    @Test
    void tellsApartCopiesOfOneGroupWhosePartsHaveEqualIds() {
        for (String name : List.of("east", "west")) {
            Group copy = flow.group(name);
            Part out = copy.source("make", name).to(copy.part("outputPorts", "out"));
            flow.connect(out, flow.end(name + " log"), "");
        }

        Translated result = translate();

        assertThat(result.at("processors", "east log", "from")).isEqualTo("east/make");
        assertThat(result.at("processors", "west log", "from")).isEqualTo("west/make");
    }

    @Test
    void keepsFlowFilesInFrontOfAFunnelThatLeadsNowhere() {
        flow.source("make", "kept").to(flow.part("funnels", ""));

        TestFlow ran = TestFlow.of(flow.write(folder), folder.resolve("data")).batch();

        assertThat(ran.status("funnel").queued().count()).isEqualTo(1);
        assertThat(translate().notes()).anyMatch(note -> note.contains("leads nowhere"));
    }

    @Test
    void numbersEqualNamesByIdSoThatEveryExportGivesTheSameOnes() {
        Part source = flow.source("a/b", "x");
        source.to(flow.processor("LogMessage", "log", "log-message", "second")
                .put("identifier", "id-2")
                .terminate("success"));
        source.to(flow.processor("LogMessage", "log", "log-message", "first")
                .put("identifier", "id-1")
                .terminate("success"));

        Translated result = translate();

        assertThat(result.errors()).isEmpty();
        assertThat(result.at("processors", "log", "message")).isEqualTo("first");
        assertThat(result.at("processors", "log 2", "from")).isEqualTo("a-b");
    }

    @Test
    void keepsBackPressure() {
        flow.connect(flow.source("make", "x"), flow.end("log"))
                .put("backPressureObjectThreshold", 50)
                .put("backPressureDataSizeThreshold", "2 MB");

        ConnectionPlan connection = Translated.LOADER
                .load(flow.write(folder))
                .plan()
                .orElseThrow()
                .connections()
                .get(0);

        assertThat(connection.maxCount()).isEqualTo(50);
        assertThat(connection.maxBytes()).isEqualTo(2 << 20);
    }

    @Test
    void keepsPrioritisersAndExpiry() {
        String nifis = "org.apache.nifi.prioritizer.";
        flow.connect(flow.source("make", "x"), flow.end("log"))
                .put("flowFileExpiration", "5 min")
                .list(
                        "prioritizers",
                        nifis + "PriorityAttributePrioritizer",
                        nifis + "FirstInFirstOutPrioritizer",
                        nifis + "NewestFlowFileFirstPrioritizer");

        Translated result = translate();

        assertThat(result.problems()).isEmpty();
        assertThat(result.at("processors", "log", "from"))
                .isEqualTo(Map.of("processor", "make", "order", List.of("priority"), "expire-after", "5 min"));
    }

    @Test
    void keepsThePrimaryNodeAndLoadBalancing() {
        flow.connect(flow.source("make", "x").put("executionNode", "PRIMARY"), flow.end("log"))
                .put("loadBalanceStrategy", "PARTITION_BY_ATTRIBUTE")
                .put("partitioningAttribute", "host")
                .put("loadBalanceCompression", "COMPRESS_ATTRIBUTES_AND_CONTENT");

        Translated result = translate();

        assertThat(result.problems()).isEmpty();
        assertThat(result.at("processors", "make", "run-on")).isEqualTo("one-node");
        assertThat(result.at("processors", "log", "from"))
                .isEqualTo(Map.of(
                        "processor", "make", "balance", "by-attribute", "attribute", "host", "compress", "true"));
    }

    @Test
    void countsAndWarnsOfAutoTerminatedFailure() {
        flow.source("make", "longer than allowed")
                .to(flow.processor("ReplaceText", "edit", "Maximum Buffer Size", "4 B")
                        .terminate("failure"))
                .to(flow.end("log"));

        TestFlow ran = TestFlow.of(flow.write(folder), folder.resolve("data")).batch();

        assertThat(translate().warnings())
                .containsExactly("'edit' drops 'failure', so data that fails there is counted and lost.");
        assertThat(ran.status("edit").dropped()).isEqualTo(1);
        assertThat(ran.failed("edit")).isEmpty();
    }

    @Test
    void leavesASourceAloneWhoseOutputNifiWouldRefuseToDrop() throws IOException {
        Path file =
                Files.writeString(Files.createDirectory(folder.resolve("in")).resolve("precious"), "x");
        flow.processor("GetFile", "get", "Input Directory", file.getParent().toString());

        TestFlow.of(flow.write(folder), folder.resolve("data")).batch();

        assertThat(file).exists();
        assertThat(translate().warnings()).singleElement().asString().contains("disabled", "'success'");
    }

    @Test
    void doesNotMakeASourceOfAProcessorWhosePortHasNoFeed() {
        flow.part("inputPorts", "in")
                .to(flow.processor("DeleteHDFS", "delete", "Path", "/data").terminate("success"), "");

        Translated result = translate();

        assertThat(result.at("processors", "delete", "disabled")).isEqualTo("true");
        assertThat(result.warnings()).singleElement().asString().contains("nothing in this file feeds it");
    }

    @Test
    void namesEachThingThatIsNotImplementedAtItsLine() throws IOException {
        flow.json.put("flowFileConcurrency", "SINGLE_BATCH_PER_NODE");
        Part slack = flow.processor("PutSlack", "tell");
        Part count = flow.processor("UpdateAttribute", "count", "Store State", "Store state locally");
        Part split = flow.processor("SplitText", "split", "Line Split Count", "1", "Novel Option", "secret value");
        flow.connect(flow.source("make", "x"), slack);
        flow.connect(slack, count).list("prioritizers", "com.example.RandomPrioritizer");
        count.to(split).to(flow.processor("com.example.PutFile", "own"), "splits");
        Path file = flow.write(folder);
        List<String> lines = Files.readAllLines(file);

        List<Problem> problems = Translated.of(file).problems();

        Map<String, String> messageByLine = Map.of(
                "SINGLE_BATCH_PER_NODE", "'FlowFile Concurrency'",
                "some.PutSlack", "does not implement the processor PutSlack ('tell')",
                "Store State", "UpdateAttribute 'count': 'Store State' is 'Store state locally'",
                "Novel Option", "SplitText 'split': 'Novel Option' is set",
                "com.example.PutFile", "the processor com.example.PutFile",
                "prioritizers", "com.example.RandomPrioritizer");
        assertThat(problems).hasSameSizeAs(messageByLine.keySet());
        messageByLine.forEach((line, message) -> assertThat(problems)
                .filteredOn(problem -> lines.get(problem.location().line() - 1).contains(line))
                .singleElement()
                .satisfies(problem -> assertThat(problem.toString())
                        .contains("error", message)
                        .doesNotContain("secret value")));
    }

    @Test
    void reportsTuningAsSuperseded() {
        flow.processor("GetFile", "get", "Input Directory", "in", "Batch Size", "500")
                .put("concurrentlySchedulableTaskCount", 16)
                .to(flow.end("log"));

        assertThat(translate().notes())
                .containsExactly(
                        "GetFile 'get': superseded, as Millrace needs no such tuning: 'Batch Size', 'Concurrent Tasks'.");
    }

    @Test
    void findsAServiceFurtherOutByNameOrEitherIdAndNamesOneThatIsMissing() {
        flow.service("KerberosKeytabUserService", "login", "Kerberos Principal", "a@B", "Kerberos Keytab", "a.keytab")
                .put("instanceIdentifier", "instance");
        flow.service("RedisConnectionPoolService", "spare");
        flow.top.putObject("externalControllerServices").putObject("far").put("name", "Shared login");
        Group inner = flow.group("inner");
        inner.service("KerberosTicketCacheUserService", "login").put("identifier", "other");
        for (String id : List.of("id-login", "instance", "login", "far")) {
            inner.processor("ListHDFS", id, "Directory", "/in", "Kerberos User Service", id)
                    .terminate("success");
        }

        Translated result = translate();

        assertThat(result.at("groups", "inner", "processors", "id-login", "hadoop", "kerberos"))
                .isEqualTo("login");
        assertThat(result.at("groups", "inner", "processors", "instance", "hadoop", "kerberos"))
                .isEqualTo("login");
        assertThat(result.at("groups", "inner", "processors", "login", "hadoop", "kerberos"))
                .isEqualTo("login");
        assertThat(result.errors()).singleElement().asString().contains("'Shared login', which is not in this file");
        assertThat(result.notes()).anyMatch(note -> note.contains("'spare' is left out"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.28.1 | 0 30 2 ? * 2    | 0 30 2 ? * 2
            2.4.0  | 0 30 2 ? * 1    | 0 30 2 ? * MON
            2.4.0  | 0 30 2 * * 5-7  | 0 30 2 * * FRI,SAT,SUN
            2.4.0  | 0 30 2 * * */3  | 0 30 2 * * MON,THU,SUN
            2.4.0  | 0 30 2 ? * 5#2  | 0 30 2 ? * 6#2
            2.4.0  | 0 0/5 * * * ?   | 0 0/5 * * * ?""")
    void readsTheDaysOfCronAsEachVersionOfNifiDoes(String version, String inNifi, String here) {
        flow.source("make", "x")
                .put("bundle", Map.of("version", version))
                .put("schedulingStrategy", "CRON_DRIVEN")
                .put("schedulingPeriod", inNifi)
                .terminate("success");

        Translated result = translate();

        assertThat(result.problems()).isEmpty();
        assertThat(result.at("processors", "make", "cron")).isEqualTo(here);
        assertThat(result.at("processors", "make", "missed")).isEqualTo("skip");
    }

    @Test
    void translatesTimersAndRetries() {
        flow.processor("GenerateFlowFile", "flood")
                .put("schedulingPeriod", "0 sec")
                .terminate("success");
        flow.source("once", "x").put("schedulingPeriod", "999999999 days").terminate("success");
        flow.processor("ListFile", "watch", "Input Directory", "in").terminate("success");
        flow.processor("GetFile", "poll", "Input Directory", "in", "Polling Interval", "30 sec")
                .put("schedulingPeriod", "1 sec")
                .to(save(flow, "save")
                        .list("retriedRelationships", "failure")
                        .put("retryCount", 4)
                        .put("penaltyDuration", "5 sec")
                        .put("maxBackoffPeriod", "1 min"));

        Translated result = translate();

        assertThat(result.errors()).isEmpty();
        assertThat(result.at("processors", "flood", "every")).isEqualTo("0 sec");
        assertThat(result.at("processors", "once", "every")).isEqualTo("36500d");
        assertThat(result.at("processors", "watch", "every")).isNull();
        assertThat(result.at("processors", "poll", "every")).isEqualTo("30 sec");
        assertThat(result.at("processors", "save", "retry"))
                .isEqualTo(
                        Map.of("times", "4", "on", List.of("failure"), "back-off", "5 sec", "max-back-off", "1 min"));
    }

    @Test
    void aFailureThatIsFedBackWaitsOutItsPenaltyAndThenSucceeds() throws IOException {
        Path taken =
                Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("name"), "old");
        Part save = save(flow, "out").put("penaltyDuration", "200 millis");
        flow.processor("GenerateFlowFile", "make", "Custom Text", "new", "filename", "name")
                .put("schedulingPeriod", "1 hour")
                .to(save)
                .to(flow.processor("LogMessage", "complain"), "failure")
                .to(save);

        try (TestFlow running =
                TestFlow.of(flow.write(folder), folder.resolve("data")).start()) {
            await().atMost(Duration.ofMinutes(1)).until(() -> running.counter("out", "retries") >= 2);
            Files.delete(taken);
            await().atMost(Duration.ofMinutes(1)).until(() -> running.counter("out", "files") == 1);
        }

        assertThat(taken).hasContent("new");
    }

    @Test
    void startsOnlyWhatWasRunningInANifisOwnFile() {
        flow.source("running", "x").put("scheduledState", "RUNNING").terminate("success");
        flow.source("stopped", "x").put("scheduledState", "ENABLED").terminate("success");
        flow.source("disabled", "x").put("scheduledState", "DISABLED").terminate("success");
        Translated exported = translate();
        flow.top.set("rootGroup", flow.top.remove("flowContents"));
        Translated own = translate();

        assertThat(List.of("running", "stopped", "disabled"))
                .extracting(name ->
                        exported.at("processors", name, "disabled") + " " + own.at("processors", name, "disabled"))
                .containsExactly("null null", "null true", "true true");
    }

    @Test
    void givesEachChunkOfATailedFileItsOwnName() throws IOException {
        Path log = Files.writeString(folder.resolve("app.log"), "first\n");
        flow.processor("TailFile", "tail", "File to Tail", log.toString()).to(save(flow, "out"));
        Path file = flow.write(folder);

        TestFlow.of(file, folder.resolve("data")).batch();
        Files.writeString(log, "first\nsecond\n");
        TestFlow.of(file, folder.resolve("data")).batch();

        assertThat(folder.resolve("out").toFile().listFiles())
                .allMatch(chunk -> chunk.getName().matches("app\\..+\\.log"))
                .extracting(chunk -> Files.readString(chunk.toPath()))
                .containsExactlyInAnyOrder("first\n", "second\n");
    }
}
