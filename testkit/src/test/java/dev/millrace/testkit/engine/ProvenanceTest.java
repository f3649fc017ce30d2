package dev.millrace.testkit.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.millrace.api.ContentWriter;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.engine.provenance.Event.Type;
import dev.millrace.engine.provenance.EventDetails;
import dev.millrace.engine.provenance.EventDetails.Availability;
import dev.millrace.engine.provenance.EventQuery;
import dev.millrace.engine.provenance.Lineage;
import dev.millrace.engine.provenance.Provenance;
import dev.millrace.engine.provenance.Provenance.EventSide;
import dev.millrace.engine.provenance.ProvenanceException;
import dev.millrace.engine.provenance.Replayed;
import dev.millrace.engine.provenance.StoredEvent;
import dev.millrace.testkit.Captured;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lineage, the content of events, and replay. */
final class ProvenanceTest {
    private static final String LINE = "x".repeat(100);

    private static final String CHAIN = """
            in: {type: Inject}
            first: {type: Edit, kind: append, from: in}
            second: {type: Edit, kind: stamp, from: first}
            third: {type: Edit, kind: append, from: second}
            out: {type: Capture, from: third}
            """;

    @TempDir
    Path data;

    @Test
    void lineageRunsThroughSplitsClonesAndMergesButNotToSiblings() {
        try (TestFlow flow = start("""
                in: {type: Inject}
                halve: {type: Edit, kind: halve, from: in}
                pair: {type: Pair, from: halve}
                out: {type: Capture, from: pair}
                copy: {type: Capture, from: pair}
                """)) {
            flow.enqueue("in", LINE).awaitIdle().enqueue("in", "another").awaitIdle();
            Provenance provenance = flow.engine().provenance();
            StoredEvent half = oldest(flow, "halve", Type.FORK);

            Lineage lineage = provenance.lineage(half.flowFile());

            assertThat(lineage.complete()).isTrue();
            assertThat(edges(lineage))
                    .containsExactlyInAnyOrder(
                            "in CREATE > halve FORK",
                            "in CREATE > halve DROP",
                            "halve FORK > pair JOIN",
                            "halve FORK > pair DROP",
                            "pair JOIN > pair CLONE");
            Lineage whole = provenance.lineage(oldest(flow, "pair", Type.CLONE).flowFile());
            assertThat(whole.events())
                    .filteredOn(event -> event.type() == Type.FORK)
                    .hasSize(2);
            assertThat(provenance
                            .details(oldest(flow, "pair", Type.JOIN).id())
                            .input()
                            .availability())
                    .isEqualTo(Availability.NONE);
        }
    }

    @Test
    void aFusedStepSaysSoAndOffersTheChainsStoredInput() throws IOException {
        try (TestFlow flow = start(CHAIN)) {
            flow.enqueue("in", LINE.getBytes(UTF_8), Map.of("kind", "a")).awaitIdle();
            Provenance provenance = flow.engine().provenance();
            StoredEvent stamped = oldest(flow, "second", Type.ATTRIBUTES_MODIFIED);
            StoredEvent last = oldest(flow, "third", Type.CONTENT_MODIFIED);
            assertThat(stamped.before()).isEqualTo(Map.of("kind", "a"));
            assertThat(stamped.after()).isEqualTo(Map.of("kind", "a", "size", "102"));

            EventDetails details = provenance.details(last.id());

            assertThat(details.input().availability()).isEqualTo(Availability.FUSED);
            assertThat(details.replayable()).isFalse();
            assertThat(details.storedInput()).isEqualTo(oldest(flow, "first", Type.CONTENT_MODIFIED));
            String stored = details.storedInput().id();
            assertThatThrownBy(() -> flow.engine().replay(last.id()))
                    .hasMessageContainingAll("never stored", "event " + stored + " at 'first'");
            assertThat(text(provenance, last.id(), EventSide.OUTPUT)).isEqualTo(LINE + "éé");
            assertThat(text(provenance, stored, EventSide.INPUT)).isEqualTo(LINE);

            flow.engine().replay(stored);
            assertThat(flow.awaitIdle().captured("out"))
                    .extracting(Captured::text)
                    .containsExactly(LINE + "éé", LINE + "éé");
            assertThat(edges(provenance.lineage(last.flowFile()))).contains("first REPLAY > first CONTENT_MODIFIED");
        }
    }

    @Test
    void replaysFromTheArchiveAfterARestartUntilTheContentExpires() {
        String processors = """
                in: {type: Inject}
                edit: {type: Edit, kind: append, from: in, drop: [success]}
                tag: {type: Edit, kind: stamp, from: in, drop: [success]}
                """;
        flow(processors).enqueue("in", LINE).batch();

        String created;
        try (TestFlow flow = start(processors.replace(", drop: [success]", "")
                + "out: {type: Capture, from: [edit, tag], disabled: true}")) {
            created = oldest(flow, "in", Type.CREATE).id();
            assertThat(flow.engine().replay(created).copies())
                    .extracting(Replayed.Copy::processor)
                    .containsExactly("edit", "tag");
            flow.awaitIdle();
            assertThat(flow.engine()
                            .provenance()
                            .search(EventQuery.ALL.page(null, 2))
                            .events())
                    .extracting(StoredEvent::processor, StoredEvent::size)
                    .containsExactlyInAnyOrder(tuple("edit", 102L), tuple("tag", 100L));

            flow.storage(Policies.of("archive.enabled=false"));
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> !flow.engine().provenance().details(created).replayable());
            assertThatThrownBy(() -> flow.engine().replay(created))
                    .isInstanceOfSatisfying(
                            ProvenanceException.class,
                            refusal -> assertThat(refusal.kind()).isEqualTo(ProvenanceException.Kind.EXPIRED));
        }
    }

    @Test
    void refusesToReplayToAProcessorThatHasGone() {
        try (TestFlow flow = start(CHAIN)) {
            flow.enqueue("in", LINE).awaitIdle();
            String event = oldest(flow, "first", Type.CONTENT_MODIFIED).id();
            flow.reload("processors:\n  in: {type: Inject}\n  out: {type: Capture, from: in}");

            assertThatThrownBy(() -> flow.engine().replay(event)).hasMessageContaining("no connection to 'first'");
        }
    }

    private TestFlow flow(String processors) {
        return TestFlow.of("processors:\n" + processors.indent(2), data)
                .with(Edit.class, Pair.class)
                .storage(Policies.of());
    }

    private TestFlow start(String processors) {
        return flow(processors).start();
    }

    private static StoredEvent oldest(TestFlow flow, String processor, Type type) {
        return flow.events().stream()
                .filter(event -> event.processor().equals(processor) && event.type() == type)
                .findFirst()
                .orElseThrow();
    }

    private static List<String> edges(Lineage lineage) {
        Map<String, String> names = lineage.events().stream()
                .collect(Collectors.toMap(StoredEvent::id, event -> event.processor() + " " + event.type()));
        return lineage.edges().stream()
                .map(edge -> names.get(edge.from()) + " > " + names.get(edge.to()))
                .toList();
    }

    private static String text(Provenance provenance, String event, EventSide side) throws IOException {
        try (InputStream in = provenance.content(event, side).content().open()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    /** Merges two FlowFiles, which always arrive in one commit. */
    @Processor
    public record Pair(Context context) implements Task {
        @Override
        public void run() throws IOException {
            try (Transaction transaction = context.begin()) {
                List<FlowFile> parts = transaction.take(2, Long.MAX_VALUE);
                if (!parts.isEmpty()) {
                    ContentWriter merged = transaction.write();
                    for (FlowFile part : parts) {
                        merged.append(part.content());
                        transaction.drop(part);
                    }
                    transaction.route(transaction.join(parts, Map.of(), merged.finish()), "success");
                }
                transaction.commit();
            }
        }
    }
}
