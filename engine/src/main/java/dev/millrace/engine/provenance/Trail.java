package dev.millrace.engine.provenance;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * Follows FlowFiles through history, back to their ancestors or on to their descendants. It passes each page of the index
 * once, and looks there only for the FlowFiles that were alive at the time.
 */
final class Trail {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Events events;
    private final boolean onward;
    private final Predicate<Recorded> visitor;
    private final Set<UUID> family;

    /** Those of the family whose end, or on the way back whose birth, has not been met. */
    private final Set<UUID> alive;

    private final long deadline = System.nanoTime() + PATIENCE.toNanos();

    private Trail(Events events, boolean onward, Collection<UUID> start, Predicate<Recorded> visitor) {
        this.events = events;
        this.onward = onward;
        this.visitor = visitor;
        this.family = new HashSet<>(start);
        this.alive = new HashSet<>(start);
    }

    /**
     * Visits the events of FlowFiles and their ancestors, from a commit back.
     *
     * @return whether it met the birth of them all
     */
    static boolean back(Events events, Collection<UUID> start, long commit, Predicate<Recorded> visitor) {
        Trail trail = new Trail(events, false, start, visitor);
        for (int i = events.pages().size() - 1; i >= 0 && !trail.alive.isEmpty(); i--) {
            Page page = events.pages().get(i);
            if (page.first() <= commit && !trail.cross(page.cached(), commit)) {
                return false;
            }
        }
        return trail.alive.isEmpty();
    }

    /**
     * Visits the events of FlowFiles and their descendants, from a commit on.
     *
     * @return whether it came to the present
     */
    static boolean on(Events events, Collection<UUID> start, long commit, Predicate<Recorded> visitor) {
        Trail trail = new Trail(events, true, start, visitor);
        return events.pages().stream().allMatch(page -> page.last() < commit || trail.cross(page.cached(), commit));
    }

    private boolean cross(Page page, long start) {
        NavigableSet<Long> ahead =
                new TreeSet<>(onward ? Comparator.<Long>naturalOrder() : Comparator.<Long>reverseOrder());
        alive.forEach(id -> ahead.addAll(page.commitsWith(Terms.flowFile(id))));
        if (onward) {
            // Only a replay gives a child to a FlowFile that has ended.
            ahead.addAll(page.commitsWith(Terms.type(Event.Type.REPLAY)));
        }
        for (Long commit = ahead.ceiling(start); commit != null; commit = ahead.higher(commit)) {
            List<Recorded> all = new ArrayList<>(events.of(commit));
            if (!onward) {
                Collections.reverse(all);
            }
            adopt(all).forEach(id -> ahead.addAll(page.commitsWith(Terms.flowFile(id))));
            if (!visit(all) || System.nanoTime() - deadline > 0) {
                return false;
            }
        }
        return System.nanoTime() - deadline <= 0;
    }

    /** Takes in the relatives that a commit shows. A parent's events may come before or after its child's birth. */
    private List<UUID> adopt(List<Recorded> commit) {
        List<UUID> relatives = new ArrayList<>();
        int known;
        do {
            known = relatives.size();
            for (Recorded each : commit) {
                for (UUID parent : each.event().parents()) {
                    UUID relative = onward ? each.flowFile() : parent;
                    if (family.contains(onward ? parent : each.flowFile()) && family.add(relative)) {
                        relatives.add(relative);
                    }
                }
            }
        } while (relatives.size() > known);
        alive.addAll(relatives);
        return relatives;
    }

    private boolean visit(List<Recorded> commit) {
        for (Recorded each : commit) {
            if (family.contains(each.flowFile())) {
                if (!visitor.test(each)) {
                    return false;
                }
                if (onward ? each.is(Event.Type.DROP) : each.isBirth()) {
                    alive.remove(each.flowFile());
                }
            }
        }
        return true;
    }
}
