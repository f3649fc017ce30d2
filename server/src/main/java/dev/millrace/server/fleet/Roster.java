package dev.millrace.server.fleet;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Which nodes are up, judged from their heartbeats. It does no I/O, and compares no two machines' clocks once it has
 * started. A node's silence counts only while this one hears its own beats, so that neither an outage of Kafka nor a
 * pause of this process makes the others look lost.
 */
final class Roster {
    private final Beat own;
    private final Duration timeout;
    private final LongSupplier nanos;
    private final Map<String, Heard> nodes = new TreeMap<>();
    private final Set<String> lost = new HashSet<>();
    private OptionalLong ownBeatAt = OptionalLong.empty();
    private OptionalLong twinBeatAt = OptionalLong.empty();
    private long hearingSince;

    /**
     * A node's sign of life.
     *
     * @param address that of its web port
     * @param stopped whether it is the last one of a clean stop
     * @param refusal why it does not run the cluster's latest revision
     */
    record Beat(
            String id,
            String name,
            @Nullable String address,
            Instant started,
            Instant time,
            boolean stopped,
            long revision,
            @Nullable String refusal) {}

    /** A node, with its last beat. */
    record Member(Beat beat, NodeState state) {
        String id() {
            return beat.id();
        }

        String name() {
            return beat.name();
        }
    }

    /** A beat that was old when it was read has no time. */
    private record Heard(Beat beat, OptionalLong at) {}

    Roster(Beat own, Duration timeout, LongSupplier nanos) {
        this.own = own;
        this.timeout = timeout;
        this.nanos = nanos;
        nodes.put(own.id(), new Heard(own, OptionalLong.empty()));
    }

    /** The time of day tells the live beats from the old ones that a node reads when it starts. */
    synchronized void heard(Beat beat, Instant timeOfDay) {
        long now = nanos.getAsLong();
        boolean live = ownBeatAt.isPresent() || beat.time().plus(timeout).isAfter(timeOfDay);
        if (beat.id().equals(own.id())) {
            if (!beat.started().equals(own.started())) {
                twinBeatAt = ownBeatAt.isPresent() ? OptionalLong.of(now) : twinBeatAt;
                return;
            }
            hearingSince = isConnected() ? hearingSince : now;
            ownBeatAt = OptionalLong.of(now);
        }
        nodes.put(beat.id(), new Heard(beat, live ? OptionalLong.of(now) : OptionalLong.empty()));
        lost.remove(beat.id());
    }

    synchronized void forgotten(String id) {
        if (!id.equals(own.id())) {
            nodes.remove(id);
            lost.remove(id);
        }
    }

    /** Whether this node's own beats come back. */
    synchronized boolean isConnected() {
        return isRecent(ownBeatAt);
    }

    /** Whether another process beats under this node's id. */
    synchronized boolean hasTwin() {
        return isRecent(twinBeatAt);
    }

    /** In the order of their names. */
    synchronized List<Member> members() {
        return nodes.values().stream()
                .map(heard -> new Member(heard.beat(), stateOf(heard)))
                .sorted(Comparator.comparing(Member::name))
                .toList();
    }

    private NodeState stateOf(Heard heard) {
        String id = heard.beat().id();
        if (id.equals(own.id())) {
            return NodeState.UP;
        } else if (heard.beat().stopped()) {
            return NodeState.STOPPED;
        } else if (isConnected() && isRecent(heard.at())) {
            return NodeState.UP;
        }
        // Clients come back from an outage at different times, so the others get longer after one.
        long silentSince = Math.max(heard.at().orElse(hearingSince) - hearingSince, timeout.toNanos());
        if (isConnected() && ownBeatAt.orElseThrow() - hearingSince - silentSince > timeout.toNanos()) {
            lost.add(id);
        }
        return lost.contains(id) ? NodeState.LOST : NodeState.UNKNOWN;
    }

    private boolean isRecent(OptionalLong at) {
        return at.isPresent() && nanos.getAsLong() - at.getAsLong() <= timeout.toNanos();
    }
}
