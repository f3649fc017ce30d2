package dev.millrace.server.flow;

import static dev.millrace.server.flow.Editing.edit;
import static dev.millrace.server.flow.Editing.keys;
import static dev.millrace.server.flow.Editing.remove;
import static dev.millrace.server.flow.Editing.rename;
import static dev.millrace.server.flow.Editing.replace;
import static dev.millrace.server.flow.Editing.save;
import static dev.millrace.server.flow.Editing.set;
import static dev.millrace.server.flow.Editing.undo;
import static dev.millrace.server.flow.Editing.view;
import static dev.millrace.server.flow.Editing.wire;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.server.Client;
import dev.millrace.server.TestNode;
import dev.millrace.server.flow.FlowRoutes.FlowCheck;
import dev.millrace.server.flow.FlowView.FlowConnection;
import dev.millrace.server.flow.FlowView.FlowProcessor;
import dev.millrace.server.flow.FlowView.Point;
import dev.millrace.server.flow.RevisionRoutes.FlowDiff;
import dev.millrace.server.flow.RevisionRoutes.RevisionList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class FlowEditingTest {
    private static final String FLOW = """
            # Tags lines.
            processors:
              make: {type: GenerateFlowFile, text: a, every: 1h}  # rarely
              tag:
                type: AppendToLines
                from: make
                text: one  # the tag
              keep: {type: Capture, from: tag}
            """;

    @TempDir
    Path folder;

    @Test
    void anEditRunsAndIsWrittenBackWithTheFilesCommentsEndingsAndPermissions() throws IOException {
        Path real = Files.writeString(folder.resolve("real.yaml"), FLOW.replace("\n", "\r\n"));
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Files.createSymbolicLink(folder.resolve("flow.yaml"), real);
        try (TestNode node = TestNode.start(folder, Files.readString(real))) {
            FlowView saved = save(node, set("processors.tag.text", "two"), set("processors.make.batch-size", 2));

            assertThat(Files.readString(real))
                    .isEqualTo(FLOW.replace("one", "two")
                            .replace("1h}", "1h, batch-size: 2}")
                            .replace("\n", "\r\n"));
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                    .isEqualTo("rw-r-----");
            assertThat(saved.revision()).isEqualTo(2);
            assertThat(node.log())
                    .anyMatch(line ->
                            line.contains("local saved revision 2") && line.contains("Replaced 'make', 'tag'."));
            assertThat(node.api().get("/status").ok().get("revision").asInt()).isEqualTo(2);

            node.backend().flow().reload();
            assertThat(save(node, set("processors.tag.text", "two")).revision()).isEqualTo(2);
            assertThat(node.log()).noneMatch(line -> line.contains("Reloaded"));
        }
    }

    @Test
    void aFlowIsBuiltFromNothingAndTakenApart() throws IOException {
        try (TestNode node = TestNode.start(folder, "processors: {}\n")) {
            save(node, set("processors.make", Map.of("type", "GenerateFlowFile", "disabled", true)));
            save(node, set("groups.out.processors.keep", Map.of("type", "Capture", "disabled", true)));
            FlowView wired = save(
                    node,
                    wire("connect", "make", "success", "out/keep"),
                    remove("groups.out.processors.keep.disabled"),
                    remove("processors.make.disabled"));
            assertThat(wired.text()).contains("keep: {type: Capture, from: ../make}");

            FlowView limited = save(
                    node,
                    Map.of("op", "connect", "from", "make", "to", "out/keep", "value", Map.of("max-count", 7)),
                    wire("connect", "make", "failure", "out/keep"));
            assertThat(limited.connections())
                    .extracting(FlowConnection::relationship, FlowConnection::maxCount, FlowConnection::at)
                    .containsExactly(
                            tuple("success", 7L, keys("groups.out.processors.keep.from.0")),
                            tuple("failure", 10_000L, keys("groups.out.processors.keep.from.1")));

            assertThat(save(node, wire("disconnect", "make", "success", "out/keep"))
                            .processors())
                    .as("a source whose output would be dropped")
                    .extracting(FlowProcessor::disabled)
                    .containsExactly(true, false);
        }
    }

    @Test
    void changesOfDifferentFieldsMergeAndAConflictShowsBothValues() throws IOException {
        try (TestNode node = TestNode.start(folder, FLOW)) {
            save(node, set("processors.tag.text", "theirs"));
            edit(node, 1, set("processors.tag.penalty", "5s")).ok();
            replace(node, 1, FLOW.replace("text: a,", "text: b,").replace("# Tags lines.", "# Mine."))
                    .ok();
            String merged = FLOW.replace("text: a,", "text: b,")
                    .replace("# Tags lines.", "# Mine.")
                    .replace("one  # the tag\n", "theirs  # the tag\n    penalty: 5s\n");
            assertThat(folder.resolve("flow.yaml")).hasContent(merged);

            Client.Reply refused =
                    edit(node, 1, set("processors.make.every", "2h"), set("processors.tag.text", "mine"));

            assertThat(refused.refused(409)).contains("\"theirs\"", "\"mine\"");
            assertThat(refused.json().get("conflicts")).hasToString("""
                    [{"at":["processors","tag","text"],"base":"one","yours":"mine","theirs":"theirs","author":"local"}]""");
            assertThat(folder.resolve("flow.yaml")).hasContent(merged);
            assertThat(edit(node, 1, remove("processors.tag")).json().at("/conflicts/0/at"))
                    .hasToString("[\"processors\",\"tag\"]");
        }
    }

    @Test
    void editsThatArriveTogetherAreAllKept() throws IOException {
        try (TestNode node = TestNode.start(folder, FLOW)) {
            IntStream.range(0, 6)
                    .mapToObj(i -> CompletableFuture.runAsync(
                            () -> edit(node, 1, set("processors.make.attributes.a" + i, i))
                                    .ok(),
                            work -> new Thread(work).start()))
                    .toList()
                    .forEach(CompletableFuture::join);

            assertThat(view(node).definition().at("/processors/make/attributes"))
                    .hasSize(6);
            assertThat(view(node).revision()).isEqualTo(7);
        }
    }

    @Test
    void aBadChangeIsPlacedAndChangesNothing() throws IOException {
        try (TestNode node = TestNode.start(folder, FLOW)) {
            Client.Reply invalid = edit(node, 1, set("processors.make.every", "soon"));
            assertThat(invalid.refused(422)).contains("'every'");
            assertThat(invalid.json().at("/problems/0/at")).hasToString("[\"processors\",\"make\",\"every\"]");
            assertThat(replace(node, 1, "processors: [")
                            .json()
                            .at("/problems/0/line")
                            .asInt())
                    .isEqualTo(1);
            assertThat(replace(node, 1, "").refused(422)).contains("no processors");
            assertThat(replace(node, 1, "a: " + "[".repeat(500)).refused(422)).contains("100 levels");
            assertThat(edit(node, 9, remove("a")).refused(404)).contains("no revision 9");
            assertThat(edit(node, 1, set("processors.tag.text.x", ""))
                            .json()
                            .get("field")
                            .asText())
                    .isEqualTo("edits[0].at");
            assertThat(edit(node, 1, rename("processors.tag", "keep")).refused(400))
                    .contains("is taken");
            assertThat(edit(node, 1, wire("connect", "ghost", "success", "keep"))
                            .refused(404))
                    .contains("'ghost'");
            assertThat(undo(node, 1).refused(409)).contains("cannot be undone");

            FlowCheck check = node.api()
                    .post("/flow/check", Map.of("base", 1, "edits", List.of(remove("processors.tag.text"))))
                    .as(FlowCheck.class);
            assertThat(check.ok()).isFalse();
            assertThat(check.problems().get(0).at()).isEqualTo(keys("processors.tag"));
            assertThat(folder.resolve("flow.yaml")).hasContent(FLOW);
            assertThat(view(node).revision()).isEqualTo(1);
        }
    }

    @Test
    void queuedDataFollowsARenameAndItsUndoAndBlocksARemoval() throws IOException {
        try (TestNode node = TestNode.start(folder, """
                templates:
                  hold:
                    processors:
                      wait: {type: Capture, from: /make, disabled: true}
                processors:
                  make: {type: GenerateFlowFile, every: 1h}
                groups:
                  east: {template: hold}
                """)) {
            awaitQueued(node, "east/wait");
            assertThat(edit(node, 1, wire("disconnect", "make", "success", "east/wait"))
                            .refused(409))
                    .contains("east/wait");
            assertThat(edit(node, 1, remove("groups.east")).refused(409)).contains("1 FlowFile");
            node.api()
                    .put("/flow/positions", Map.of("processors", Map.of("east/wait", new Point(3, 4))))
                    .ok();

            save(node, rename("templates.hold.processors.wait", "park"));
            awaitQueued(node, "east/park");
            save(node, rename("processors.make", "source"));
            FlowView renamed = save(node, rename("groups.east", "west"));
            awaitQueued(node, "west/park");
            assertThat(renamed.processors().get(1).position()).isEqualTo(new Point(3, 4));
            assertThat(renamed.templates().get(0).uses()).containsExactly("west");

            assertThat(undo(node, 4).as(FlowView.class).processors().get(1).position())
                    .isEqualTo(new Point(3, 4));
            awaitQueued(node, "east/park");
        }
    }

    @Test
    void historyIsComparedUndoneRestoredAndOutlivesTheProcess() throws IOException {
        try (TestNode node = TestNode.start(folder, FLOW)) {
            save(node, set("processors.tag.text", "two"));
            save(node, set("processors.make.text", "b"));
            assertThat(undo(node, 2).as(FlowView.class).text()).isEqualTo(FLOW.replace("text: a,", "text: b,"));
            node.api()
                    .put("/flow/positions", Map.of("processors", Map.of("tag", new Point(1, 2))))
                    .ok();
        }
        try (TestNode node = TestNode.start(folder, Files.readString(folder.resolve("flow.yaml")))) {
            assertThat(node.api()
                            .get("/flow/revisions?limit=3")
                            .as(RevisionList.class)
                            .revisions())
                    .extracting(Revision::number, Revision::author, Revision::message)
                    .containsExactly(
                            tuple(4L, "local", "Undo revision 2"),
                            tuple(3L, "local", "Change processors.make.text"),
                            tuple(2L, "local", "Change processors.tag.text"));
            FlowDiff diff = node.api().get("/flow/diff?from=1&to=2").as(FlowDiff.class);
            assertThat(diff.unified()).contains("-    text: one  # the tag\n+    text: two  # the tag");
            assertThat(diff.changes())
                    .singleElement()
                    .extracting(change -> change.before() + " " + change.after())
                    .isEqualTo("\"one\" \"two\"");

            FlowView restored =
                    node.api().post("/flow/revisions/1/restore", "{}").as(FlowView.class);

            assertThat(folder.resolve("flow.yaml")).hasContent(FLOW);
            assertThat(restored.processors().get(1).position()).isEqualTo(new Point(1, 2));
        }
    }

    @Test
    void aChangeByHandIsMergedAndAFaultyOneIsNeverWrittenOver() throws IOException {
        Path file = folder.resolve("flow.yaml");
        try (TestNode node = TestNode.start(folder, FLOW)) {
            Files.writeString(file, FLOW.replace("one", "hand"));
            assertThat(edit(node, 1, set("processors.tag.text", "web"))
                            .json()
                            .at("/conflicts/0/author")
                            .asText())
                    .isEqualTo("file");
            assertThat(edit(node, 1, set("processors.make.text", "b"))
                            .as(FlowView.class)
                            .text())
                    .contains("hand", "text: b");

            Files.writeString(file, "processors: [");
            assertThat(edit(node, 3, set("processors.make.text", "c")).refused(409))
                    .contains("Mend it first");
            assertThat(file).hasContent("processors: [");
            assertThat(view(node).fileFaults()).hasSize(1);
            assertThat(view(node).processors()).hasSize(3);

            Files.writeString(file, FLOW);
            node.backend().flow().reload();
            assertThat(view(node).fileFaults()).isEmpty();
        }
    }

    @Test
    void aFlumeFileIsNeverWrittenToAndCanBeSavedAsYaml() throws IOException {
        String agent = """
                a.sources = r
                a.channels = c
                a.sinks = k
                a.sources.r.type = spooldir
                a.sources.r.spoolDir = %s
                a.sources.r.channels = c
                a.channels.c.type = memory
                a.sinks.k.type = null
                a.sinks.k.channel = c
                """.formatted(Files.createDirectory(folder.resolve("in")));
        Path file = Files.writeString(folder.resolve("agent.conf"), agent);
        try (TestNode node = new TestNode(file, TestNode::usualGate)) {
            FlowView shown = view(node);
            String at = String.join(".", shown.processors().get(0).at()) + ".penalty";
            assertThat(shown.editable()).isFalse();
            assertThat(edit(node, 1, set(at, "1s")).json().get("code").asText()).isEqualTo("not-editable");
            assertThat(node.api()
                            .post("/flow/save-as-yaml", Map.of("name", "../x.yaml"))
                            .status())
                    .isEqualTo(400);

            assertThat(node.api()
                            .post("/flow/save-as-yaml", "{}")
                            .as(FlowView.class)
                            .processors())
                    .isEqualTo(shown.processors());
            save(node, set(at, "1s"));

            assertThat(folder.resolve("agent.yaml")).content().contains("SpoolFiles", "penalty: 1s");
            assertThat(file).hasContent(agent);
        }
    }

    @Test
    void theCatalogAndAPreviewServeAForm() throws IOException {
        try (TestNode node = TestNode.start(folder, FLOW)) {
            JsonNode spool = node.api()
                    .get("/catalog")
                    .ok()
                    .get("processors")
                    .valueStream()
                    .filter(type -> type.get("name").asText().equals("SpoolFiles"))
                    .findFirst()
                    .orElseThrow();
            assertThat(spool.get("family").asText()).isEqualTo("files");
            assertThat(spool.at("/settings/0").toString())
                    .contains("\"name\":\"directory\"", "\"required\":true", "\"kind\":\"path\"");

            Map<String, String> unsaved = Map.of("type", "AppendToLines", "from", "make", "text", "!");
            assertThat(node.api()
                            .post("/preview", Map.of("path", "tag", "processor", unsaved, "text", "x\n"))
                            .ok()
                            .at("/flowFiles/0/text")
                            .asText())
                    .isEqualTo("x!\n");
            assertThat(node.api()
                            .post("/preview", Map.of("path", "tag", "processor", Map.of("type", "Nope"), "text", ""))
                            .refused(422))
                    .contains("Nope");
        }
    }

    @Test
    void theFilesLayoutServesEveryUseOfATemplateUntilANodeIsMoved() throws IOException {
        try (TestNode node = TestNode.start(folder, """
                templates:
                  job: {processors: {make: {type: GenerateFlowFile, disabled: true}}}
                groups: {a: {template: job}, b: {template: job}}
                layout:
                  positions: {a/make: {x: 1, y: 2}}
                  labels: {note: {text: Hello, group: a}}
                """)) {
            node.api()
                    .put("/flow/positions", Map.of("processors", Map.of("b/make", new Point(5, 6))))
                    .ok();
            assertThat(view(node).processors())
                    .extracting(FlowProcessor::position)
                    .containsExactly(new Point(1, 2), new Point(5, 6));

            node.api().put("/flow/positions", Map.of("reset", "b")).ok();
            FlowView renamed = save(node, rename("groups.a", "c"));
            assertThat(renamed.processors())
                    .extracting(FlowProcessor::position)
                    .containsExactly(new Point(1, 2), new Point(1, 2));
            assertThat(renamed.labels().get(0).group()).isEqualTo("c");
            assertThat(save(node, remove("groups.c")).processors()).hasSize(1);
        }
    }

    private static void awaitQueued(TestNode node, String path) {
        await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(10))
                .until(() -> node.engine().status().stream()
                        .anyMatch(status ->
                                status.path().equals(path) && status.queued().count() > 0));
    }
}
