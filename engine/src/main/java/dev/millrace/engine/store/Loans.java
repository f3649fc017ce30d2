package dev.millrace.engine.store;

import java.security.SecureRandom;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.UUID;

/**
 * Counts the queued FlowFiles that descend from each thing which a cluster has lent to this node.
 *
 * <p>A loan is an origin: a UUID of version 8, whose high half is its lease and whose low half is its number. Every
 * descendant inherits it, so no processor need know. The counts show all submitted commits, durable or not. A failure
 * does not count.
 */
public final class Loans {
    private static final long VERSION_BITS = 0xF000L;
    private static final long VERSION = 0x8000L;
    private static final long REDONE = 1;

    private final SecureRandom random = new SecureRandom();
    private final Map<Long, NavigableMap<Long, Integer>> leases = new HashMap<>();

    /** Counts a repository's commits from now on. */
    public Loans(Repository repository) {
        repository.onSubmit(this::submitted);
    }

    public static UUID origin(long lease, long number) {
        return new UUID(lease, number | Long.MIN_VALUE);
    }

    public static long leaseOf(UUID origin) {
        return origin.getMostSignificantBits();
    }

    public static long numberOf(UUID origin) {
        return origin.getLeastSignificantBits() & Long.MAX_VALUE;
    }

    /** Whether another node does the work for this origin again, if this one does not finish it in its lease. */
    public static boolean isRedone(UUID origin) {
        return isLoan(origin) && (leaseOf(origin) & REDONE) != 0;
    }

    /** The same FlowFile, as the node's own. */
    public static Item unlent(Item item) {
        return isLoan(item.origin()) ? item.withOrigin(item.id()) : item;
    }

    /** Counts what a queue has kept over a restart. Nothing may take from it meanwhile. */
    public void recover(DurableQueue queue) {
        queue.browse(entry -> {
            UUID origin = entry.item().origin();
            if (isLoan(origin) && !isRedone(origin)) {
                synchronized (this) {
                    resume(leaseOf(origin));
                    count(entry.queue(), origin, 1);
                }
            }
            return true;
        });
    }

    public synchronized long begin(boolean redone) {
        long lease = (random.nextLong() & ~(VERSION_BITS | REDONE)) | VERSION | (redone ? REDONE : 0);
        resume(lease);
        return lease;
    }

    public synchronized void resume(long lease) {
        leases.computeIfAbsent(lease, key -> new TreeMap<>());
    }

    public synchronized void end(long lease) {
        leases.remove(lease);
    }

    /** Whether another node does this FlowFile's work, so that doing it here could only overwrite newer results. */
    public synchronized boolean isVoid(Item item) {
        return isRedone(item.origin()) && !leases.containsKey(leaseOf(item.origin()));
    }

    public synchronized boolean isRepaid(long lease, long number) {
        NavigableMap<Long, Integer> counts = leases.get(lease);
        return counts != null && !counts.containsKey(number);
    }

    /** The lowest number that is not repaid. Of a lease that has ended, nothing is. */
    public synchronized OptionalLong oldest(long lease) {
        NavigableMap<Long, Integer> counts = leases.get(lease);
        if (counts == null) {
            return OptionalLong.of(0);
        }
        return counts.isEmpty() ? OptionalLong.empty() : OptionalLong.of(counts.firstKey());
    }

    private static boolean isLoan(UUID origin) {
        return (leaseOf(origin) & VERSION_BITS) == VERSION;
    }

    private synchronized void submitted(Commit commit) {
        commit.additions.forEach(each -> count(each.queue(), each.item().origin(), 1));
        commit.taken.forEach(each -> count(each.queue(), each.item().origin(), -1));
    }

    private void count(QueueName queue, UUID origin, int more) {
        NavigableMap<Long, Integer> counts = isLoan(origin) ? leases.get(leaseOf(origin)) : null;
        if (counts != null && queue.kind() != QueueName.Kind.FAILURE) {
            counts.merge(numberOf(origin), more, (old, change) -> old + change == 0 ? null : old + change);
        }
    }
}
