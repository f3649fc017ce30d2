package dev.millrace.engine.store;

import dev.millrace.engine.content.ContentStore.Sparse;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides which sparse segments to compact, and when. Most empty by themselves, and finding the FlowFiles of the others
 * takes a read of all queues. So a segment must have stood still, the waste must matter, and runs are spaced out.
 */
public final class CompactionPolicy {
    /** A segment with no more than a sixteenth in use costs next to nothing to copy, so it waits less. */
    private static final int NEARLY_EMPTY = 16;

    private static final Duration SHORT_STANDSTILL = Duration.ofSeconds(1);
    private static final Duration LONG_STANDSTILL = Duration.ofMinutes(1);
    private static final int REST_PER_WORK = 20;
    private static final long MOST_BYTES_IN_RUN = 256 << 20;

    private Map<Sparse, Long> unchangedSince = Map.of();
    private long restUntil;

    public CompactionPolicy(long nowNanos) {
        restUntil = nowNanos;
    }

    /**
     * The segments to compact now, emptiest first.
     *
     * @param room what the copies may take
     */
    public Set<Long> choose(List<Sparse> sparse, long maxWaste, long room, long nowNanos) {
        Map<Sparse, Long> since = new HashMap<>();
        sparse.forEach(segment -> since.put(segment, unchangedSince.getOrDefault(segment, nowNanos)));
        unchangedSince = since;
        List<Sparse> still = sparse.stream()
                .filter(segment -> nowNanos - since.getOrDefault(segment, nowNanos) >= standstill(segment))
                .sorted(Comparator.comparingDouble(segment -> (double) segment.liveBytes() / segment.length()))
                .toList();
        long waste = still.stream()
                .mapToLong(segment -> segment.length() - segment.liveBytes())
                .sum();
        Set<Long> chosen = new HashSet<>();
        if (waste > maxWaste && nowNanos - restUntil >= 0) {
            long left = Math.min(room, MOST_BYTES_IN_RUN);
            for (Sparse segment : still) {
                if (segment.liveBytes() <= left) {
                    left -= segment.liveBytes();
                    chosen.add(segment.segment());
                }
            }
        }
        return chosen;
    }

    /** Notes a run. After one that moved nothing, the FlowFiles are in use, and may be for long. */
    public void ran(long beganNanos, long endedNanos, long moved) {
        long rest = (endedNanos - beganNanos) * REST_PER_WORK;
        restUntil = endedNanos + (moved == 0 ? Math.max(rest, LONG_STANDSTILL.toNanos()) : rest);
    }

    private static long standstill(Sparse segment) {
        return (segment.liveBytes() <= segment.length() / NEARLY_EMPTY ? SHORT_STANDSTILL : LONG_STANDSTILL).toNanos();
    }
}
