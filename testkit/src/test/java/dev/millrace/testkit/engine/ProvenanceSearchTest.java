package dev.millrace.testkit.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.millrace.engine.provenance.Event.Type;
import dev.millrace.engine.provenance.EventPage;
import dev.millrace.engine.provenance.EventQuery;
import dev.millrace.engine.provenance.StoredEvent;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Searches through the index give what a plain scan of all events gives, whatever has been dropped or changed. */
final class ProvenanceSearchTest {
    private static final int QUERIES = Boolean.getBoolean("millrace.long") ? 1000 : 25;
    private static final Instant FIRST_DAY = Instant.parse("2026-03-01T00:00:00Z");

    /** Three days of these fill two pages of the index. */
    private static final int FLOW_FILES_IN_DAY = 4500;

    private static final String FLOW = """
            processors:
              in: {type: Inject}
              halve: {type: Edit, kind: halve, from: in, drop: [success]}
            """;

    @TempDir
    Path data;

    private final Random random = new Random(6);

    @Test
    void findsWhatAScanFinds() {
        fill(0, FLOW_FILES_IN_DAY).close();
        try (TestFlow flow = fill(1, FLOW_FILES_IN_DAY)) {
            compare(flow, QUERIES / 5);
        }
        try (TestFlow flow = fill(2, FLOW_FILES_IN_DAY)) {
            flow.storage(Policies.of("provenance.indexed-attributes=[customer]"));
            compare(flow, QUERIES);
            StoredEvent oldest = flow.events().get(0);
            assertThat(flow.engine().provenance().lineage(oldest.flowFile()).events())
                    .hasSize(6);

            flow.storage(Policies.of("provenance.max-age=36h"));
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> all(flow, EventQuery.ALL.of(oldest.flowFile())).isEmpty());
            assertThat(flow.events()).hasSize(2 * 6 * FLOW_FILES_IN_DAY);

            flow.storage(Policies.of("provenance.max-size=1 MB"));
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> flow.engine().diskUse(data.resolve("logs")).provenance() < 900 << 10);
            assertThat(flow.events()).hasSizeBetween(FLOW_FILES_IN_DAY, 2 * 6 * FLOW_FILES_IN_DAY - 1);
            compare(flow, QUERIES / 5);
        }
    }

    @Test
    void dropsTheEventsOfCommitsThatRestoredQueuesLack() throws IOException {
        for (int day = 0; day < 3; day++) {
            fill(day, 2).close();
        }
        Files.move(data.resolve("queues"), data.resolve("lost"));
        Files.delete(data.resolve("queues.witness"));

        try (TestFlow flow = fill(3, 1)) {
            assertThat(all(flow, EventQuery.ALL))
                    .hasSize(6)
                    .allMatch(event -> event.time().equals(day(3)));
            assertThat(flow.log()).anyMatch(line -> line.contains("The queues are older than provenance"));
        }
    }

    @Test
    void makesADamagedIndexAgain() throws IOException {
        try (TestFlow flow = fill(0, 1)) {
            assertThat(all(flow, EventQuery.ALL.at("in"))).hasSize(1);
        }
        Files.writeString(data.resolve("provenance/index/CURRENT"), "damaged");

        try (TestFlow flow = fill(1, 1)) {
            assertThat(all(flow, EventQuery.ALL.at("in"))).hasSize(2);
        }
    }

    private TestFlow fill(int day, int count) {
        TestFlow flow = TestFlow.of(FLOW, data).with(Edit.class).clock(Clock.fixed(day(day), ZoneOffset.UTC));
        for (int n = 0; n < count; n++) {
            Map<String, String> attributes =
                    Map.of("filename", "f" + random.nextInt(300), "customer", "c" + random.nextInt(300));
            flow.enqueue("in", new byte[4], attributes);
        }
        return flow.start().awaitIdle();
    }

    private void compare(TestFlow flow, int queries) {
        List<StoredEvent> events = flow.events();
        Collections.reverse(events);
        for (int n = 0; n < queries; n++) {
            StoredEvent like = events.get(random.nextInt(events.size()));
            String file = like.after().get("filename");
            String customer = like.after().get("customer");
            Type type = random.nextBoolean() ? like.type() : Type.CREATE;
            EventQuery query = EventQuery.ALL;
            Predicate<StoredEvent> test = event -> true;
            int kinds = random.nextInt(64);
            if ((kinds & 1) != 0) {
                query = query.ofFile(file);
                test = test.and(event -> event.after().get("filename").equals(file));
            }
            if ((kinds & 2) != 0) {
                query = query.having(Map.of("customer", customer));
                test = test.and(event -> event.after().get("customer").equals(customer));
            }
            if ((kinds & 4) != 0) {
                query = query.at(like.processor());
                test = test.and(event -> event.processor().equals(like.processor()));
            }
            if ((kinds & 8) != 0) {
                query = query.ofType(type);
                test = test.and(event -> event.type() == type);
            }
            if ((kinds & 16) != 0) {
                query = query.between(like.time(), like.time().plus(Duration.ofDays(1)));
                test = test.and(event -> event.time().equals(like.time()));
            }
            if (kinds >= 48) {
                query = query.of(like.flowFile());
                test = test.and(event -> event.flowFile().equals(like.flowFile()));
            }
            assertThat(all(flow, query).stream().map(StoredEvent::id).toList())
                    .as("%s", query)
                    .isEqualTo(events.stream().filter(test).map(StoredEvent::id).toList());
        }
    }

    private static List<StoredEvent> all(TestFlow flow, EventQuery query) {
        List<StoredEvent> found = new ArrayList<>();
        String next = null;
        do {
            EventPage page = flow.engine().provenance().search(query.page(next, found.isEmpty() ? 7 : 1000));
            found.addAll(page.events());
            next = page.next();
        } while (next != null);
        return found;
    }

    private static Instant day(int number) {
        return FIRST_DAY.plus(Duration.ofDays(number));
    }
}
