package dev.millrace.processors.core.pace;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Decides when more may pass, so that no span of one period sees more than the limit. Whatever comes while there is
 * any room left passes whole, and what it takes beyond the limit is paid for by a longer wait.
 */
final class Allowance {
    /** Amounts that pass within this part of a period are remembered as one, which bounds the memory. */
    private static final int SLOTS = 100;

    private record Use(Instant first, Instant last, double amount) {}

    private final double limit;
    private final Duration period;
    private final Deque<Use> uses = new ArrayDeque<>();
    private double total;
    private Instant paidAt = Instant.MIN;

    Allowance(long limit, Duration period) {
        this.limit = (double) limit;
        this.period = period;
    }

    /** The earliest time at which to ask again, which is {@code now} if there is room. */
    Instant opensAt(Instant now) {
        while (!uses.isEmpty() && !uses.getFirst().last().plus(period).isAfter(now)) {
            total -= uses.removeFirst().amount();
        }
        if (paidAt.isAfter(now)) {
            return paidAt;
        }
        return total < limit || uses.isEmpty() ? now : uses.getFirst().last().plus(period);
    }

    void use(long amount, Instant now) {
        boolean joins = !uses.isEmpty() && now.isBefore(uses.getLast().first().plus(period.dividedBy(SLOTS)));
        Use earlier = joins ? uses.removeLast() : new Use(now, now, 0);
        uses.add(new Use(earlier.first(), now, earlier.amount() + (double) amount));
        total += (double) amount;
        if (total > limit) {
            paidAt = now.plusNanos((long) ((double) period.toNanos() * total / limit));
        }
    }

    boolean isUnused(Instant now) {
        return opensAt(now).equals(now) && uses.isEmpty();
    }
}
