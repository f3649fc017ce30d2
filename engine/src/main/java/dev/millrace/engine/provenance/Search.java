package dev.millrace.engine.provenance;

import dev.millrace.engine.store.Outbox;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the events of one query, newest first. */
final class Search {
    /** A search that the index cannot narrow answers with what it has by then, and says where to go on. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Events events;
    private final EventQuery query;
    private final EventId before;
    private final Predicate<Recorded> visitor;
    private final long deadline = System.nanoTime() + PATIENCE.toNanos();
    private @Nullable EventId stoppedAt;

    private Search(Events events, EventQuery query, Predicate<Recorded> visitor) {
        String start = query.before();
        this.events = events;
        this.query = query;
        this.before = start == null ? EventId.END : EventId.parse(start);
        this.visitor = visitor;
    }

    static EventPage page(Events events, EventQuery query) {
        List<StoredEvent> found = new ArrayList<>();
        EventId next = new Search(events, query, each -> found.size() < query.limit() && found.add(each.event())).run();
        return new EventPage(found, next == null ? null : next.toString());
    }

    /** Visits the matches, whatever the query's limit, and says whether it came to their end. */
    static boolean visit(Events events, EventQuery query, Predicate<Recorded> visitor) {
        return new Search(events, query, visitor).run() == null;
    }

    /** Returns the place before which matches are left, if any may be. */
    private @Nullable EventId run() {
        for (int i = events.pages().size() - 1; i >= 0 && stoppedAt == null; i--) {
            Page page = events.pages().get(i);
            if (page.first() <= before.commit() && overlaps(page.earliest(), page.latest())) {
                search(page);
            }
        }
        return stoppedAt;
    }

    private void search(Page page) {
        long newest = Math.min(page.last(), before.commit());
        List<Integer> terms = Terms.of(query, page.attributes());
        if (terms.isEmpty()) {
            events.store().scanBack(Outbox.prefix(), Outbox.key(newest), (key, value) -> {
                long commit = Outbox.commitOf(key);
                return commit >= page.first() && examine(commit, value);
            });
            return;
        }
        NavigableSet<Long> commits = page.commitsWith(terms.get(0)).headSet(newest, true);
        for (int i = 1; i < terms.size() && !commits.isEmpty(); i++) {
            commits.retainAll(page.commitsWith(terms.get(i)));
        }
        for (long commit : commits.descendingSet()) {
            if (!events.valueOf(commit).map(value -> examine(commit, value)).orElse(true)) {
                return;
            }
        }
    }

    /** Says whether to go on. */
    private boolean examine(long commit, byte[] value) {
        long time = EventCodec.timeOf(value);
        List<Recorded> all = overlaps(time, time) ? EventCodec.decode(commit, value) : List.of();
        for (int i = all.size() - 1; i >= 0; i--) {
            Recorded each = all.get(i);
            if (each.id().isBefore(before) && matches(each) && !visitor.test(each)) {
                stoppedAt = new EventId(commit, i + 1);
                return false;
            }
        }
        if (commit < before.commit() && System.nanoTime() - deadline > 0) {
            stoppedAt = new EventId(commit, 0);
        }
        return stoppedAt == null;
    }

    private boolean overlaps(long earliest, long latest) {
        Instant from = query.from();
        Instant to = query.to();
        return (from == null || !Instant.ofEpochMilli(latest).isBefore(from))
                && (to == null || Instant.ofEpochMilli(earliest).isBefore(to));
    }

    private boolean matches(Recorded recorded) {
        StoredEvent event = recorded.event();
        String filename = query.filename();
        return allows(query.processor(), event.processor())
                && allows(query.type(), event.type())
                && allows(query.flowFile(), event.flowFile())
                && (filename == null || FileNames.matches(recorded, filename))
                && event.after().entrySet().containsAll(query.attributes().entrySet());
    }

    private static <T> boolean allows(@Nullable T wanted, T value) {
        return wanted == null || wanted.equals(value);
    }
}
