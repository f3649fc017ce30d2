package dev.millrace.delivery.limit;

import java.util.Locale;
import java.util.Optional;

/**
 * Decides how many writes may be in flight. It has no clock, lock or I/O: it is told of events and their times.
 *
 * <p>Clients often hide refusals behind their own retries, so the signal is time. Writes are measured in rounds. A
 * round's <em>cost</em> is the time that writes spent in flight for each unit of work done, which by Little's law also
 * counts writes that are stuck and have given no sample yet. The <em>baseline</em> is the cost when nothing queues.
 * The writes in flight, scaled by baseline over cost, are those that the destination really serves at once. The limit
 * is twice that, and a little more: it doubles while latency holds, and settles with a short queue at the destination.
 *
 * <p>A baseline goes stale when rows or servers change. So now and then, and whenever the destination seems to have
 * become much weaker, one round runs with a quarter of the writes and measures it anew.
 *
 * <p>A throttled destination keeps no queue. It refuses, and the client sleeps ever longer, so the last writes of a burst
 * wait long after the destination is free. Where more writes in flight gain nothing over one, they therefore go singly.
 *
 * <p>In a cluster, one node's writes say little about the destination, as the others' queue there too. So the nodes
 * probe only together, at {@link ProbeTimes}, and none concludes by itself that single writes are best.
 */
final class LimitPolicy {
    private static final int INITIAL = 1;
    private static final double TOLERANCE = 2;
    /** Keeps a destination busy while some writes sleep between their client's retries. */
    private static final int SPARE_WRITES = 2;

    /** A probe that keeps this share of the throughput was no light load, and is repeated with fewer writes. */
    private static final double SATURATED = 0.7;

    /** Several writes in flight are worth their waits if they raise the throughput by this factor. */
    private static final double WORTHWHILE = 1.1;

    private static final int ROUNDS_OF_NO_GAIN = 2;
    private static final int ROUNDS_SINGLY = 48;
    private static final int LEAST_ROUND_WRITES = 8;
    private static final int FIRST_PROBE_AFTER_ROUNDS = 16;
    private static final int PROBE_EVERY_ROUNDS = 64;
    private static final int LEAST_ROUNDS_BETWEEN_PROBES = 4;

    private enum Phase {
        STEERING,
        /** A probe has begun, and waits for the writes from before it to end. */
        DRAINING,
        PROBING,
        SINGLY
    }

    private final boolean fixed;
    private final int most;
    private final Optional<ProbeTimes> together;
    private int limit;
    private String reason;

    private Phase phase = Phase.STEERING;
    private int probeLimit;
    private double throughputBeforeProbe;
    private int roundsSinceProbe;
    private int probeAfterRounds = FIRST_PROBE_AFTER_ROUNDS;
    private double mostServedSinceProbe;
    private double baseline = Double.NaN;

    private int inFlight;
    private int inFlightFromBeforeProbe;
    private long writesStarted;
    private long firstWriteOfProbe;
    private long firstWriteSinceOverload;
    private long lastEvent;
    private boolean probeTimeCame;
    private Round lastSteered = new Round();
    private Round round = new Round();

    /** The latest rounds in a row that gained nothing over a single write, or those in which writes go singly. */
    private Round streak = new Round();

    private LimitPolicy(boolean fixed, int most, int limit, String reason, Optional<ProbeTimes> together) {
        this.together = together;
        this.fixed = fixed;
        this.most = most;
        this.limit = limit;
        this.reason = reason;
    }

    static LimitPolicy adaptive(int most) {
        return new LimitPolicy(false, most, Math.min(INITIAL, most), "nothing is measured yet", Optional.empty());
    }

    /** For one of several nodes that write to the destination. */
    static LimitPolicy shared(int most, ProbeTimes times) {
        return new LimitPolicy(false, most, Math.min(INITIAL, most), "nothing is measured yet", Optional.of(times));
    }

    static LimitPolicy fixed(int limit) {
        return new LimitPolicy(true, limit, limit, "fixed by a setting", Optional.empty());
    }

    int limit() {
        return phase == Phase.SINGLY ? 1 : limit;
    }

    String reason() {
        return reason;
    }

    int inFlight() {
        return inFlight;
    }

    boolean admits() {
        return inFlight < limit && (phase == Phase.STEERING || inFlight - inFlightFromBeforeProbe < probeLimit);
    }

    /** Notes that a write begins, and gives its ticket, which is passed back when it ends. */
    long started(long nanos) {
        advance(nanos);
        inFlight++;
        round.reachedLimit |= inFlight >= limit;
        return writesStarted++;
    }

    void succeeded(long ticket, long nanos, double work) {
        ended(ticket, nanos);
        round.writes++;
        round.work += work;
        if (fixed) {
            return;
        }
        if (probeTimeCame) {
            probeTimeCame = false;
            throughputBeforeProbe = lastSteered.throughput();
            holdTo(Math.max(1, (int) (lastSteered.meanInFlight() / 4)), Phase.DRAINING);
            return;
        }
        switch (phase) {
            case STEERING -> {
                if (round.isComplete(limit)) {
                    steer();
                }
            }
            case DRAINING -> {
                if (inFlightFromBeforeProbe == 0) {
                    begin(Phase.PROBING);
                } else if (round.isComplete(limit)) {
                    // Some writes are stuck. The others should not be held back until those time out.
                    begin(Phase.STEERING);
                }
            }
            case PROBING -> {
                // Nodes that probe together must also take equally long, whatever their limits.
                if (round.isComplete(probeLimit)
                        && (together.isEmpty() || round.writes >= LEAST_ROUND_WRITES * probeLimit)) {
                    concludeProbe();
                }
            }
            case SINGLY -> {
                if (ticket < firstWriteOfProbe) {
                    // Until now, the single writes have had to share the destination.
                    streak = new Round();
                    begin(Phase.SINGLY);
                } else if (round.isComplete(1)) {
                    reviewSingly();
                }
            }
        }
    }

    /** Halves the limit, but only once for all the writes that were in flight together. */
    void overloaded(long ticket, long nanos, String cause) {
        ended(ticket, nanos);
        if (!fixed && ticket >= firstWriteSinceOverload) {
            firstWriteSinceOverload = writesStarted;
            limit = Math.max(1, limit() / 2);
            reason = cause;
            begin(Phase.STEERING);
        }
    }

    /** Notes the end of a write. Called alone, it says nothing about the destination's load. */
    void ended(long ticket, long nanos) {
        advance(nanos);
        inFlight--;
        if (ticket < firstWriteOfProbe) {
            inFlightFromBeforeProbe--;
        }
    }

    private void advance(long nanos) {
        if (inFlight > 0) {
            round.busyNanos += nanos - lastEvent;
            round.writeNanos += (double) inFlight * (nanos - lastEvent);
            probeTimeCame |= together.isPresent()
                    && phase == Phase.STEERING
                    && lastSteered.writes > 0
                    && together.get().hasPassed(lastEvent, nanos, lastSteered.writeNanos / lastSteered.writes);
        }
        lastEvent = nanos;
    }

    private void steer() {
        double cost = round.cost();
        if (Double.isNaN(baseline)) {
            baseline = cost;
        } else if (cost < baseline) {
            // Only half way, since a single round may have been lucky.
            baseline = Math.sqrt(baseline * cost);
        }
        double slowdown = Math.max(1, cost / baseline);
        double served = round.meanInFlight() / slowdown;
        int target = target(served);
        if (target > limit && round.reachedLimit) {
            limit = Math.min(target, 2 * limit);
            reason = "latency holds at " + round.latency();
        } else if (target < limit && slowdown > TOLERANCE) {
            limit = (limit + target) / 2;
            reason = slowed(slowdown);
        } else if (slowdown > TOLERANCE) {
            reason = slowed(slowdown);
        } else {
            reason = (round.reachedLimit ? "latency holds at " : "the writers need no more; ") + round.latency();
        }
        if (together.isPresent()) {
            lastSteered = round;
            begin(Phase.STEERING);
            return;
        }
        mostServedSinceProbe = Math.max(mostServedSinceProbe, served);
        roundsSinceProbe++;
        boolean gainedNothing = round.reachedLimit && round.meanInFlight() > 1.5 && served < WORTHWHILE;
        streak = gainedNothing ? streak.add(round) : new Round();
        if (streak.rounds >= ROUNDS_OF_NO_GAIN) {
            throughputBeforeProbe = streak.throughput();
            reason = "more writes in flight gain nothing";
            holdTo(1, Phase.SINGLY);
        } else if (isProbeDue(served)) {
            throughputBeforeProbe = round.throughput();
            beginProbe();
        } else {
            begin(Phase.STEERING);
        }
    }

    private boolean isProbeDue(double served) {
        boolean seemsWeaker = served < 0.5 || (round.reachedLimit && served < mostServedSinceProbe / 3);
        return roundsSinceProbe >= (seemsWeaker ? LEAST_ROUNDS_BETWEEN_PROBES : probeAfterRounds);
    }

    private void beginProbe() {
        holdTo(Math.max(1, (int) (round.meanInFlight() / 4)), Phase.DRAINING);
    }

    /** Limits new writes. Those in flight may be stuck, and are not counted. */
    private void holdTo(int writes, Phase next) {
        probeLimit = writes;
        streak = new Round();
        firstWriteOfProbe = writesStarted;
        inFlightFromBeforeProbe = inFlight;
        roundsSinceProbe = 0;
        probeAfterRounds = PROBE_EVERY_ROUNDS;
        mostServedSinceProbe = 0;
        begin(next);
    }

    /** Steers again if single writes do worse than several did, if the destination has changed, or in any case later. */
    private void reviewSingly() {
        double change = streak.rounds == 0 ? 1 : round.throughput() / streak.throughput();
        streak.add(round);
        boolean didWorse =
                streak.rounds >= ROUNDS_OF_NO_GAIN && WORTHWHILE * streak.throughput() < throughputBeforeProbe;
        if (didWorse || change > TOLERANCE || streak.rounds >= ROUNDS_SINGLY) {
            baseline = 1 / (change > TOLERANCE ? round : streak).throughput();
            limit = didWorse ? limit : Math.min(most, 2);
            reason = "trying more writes in flight; " + round.latency();
            streak = new Round();
            begin(Phase.STEERING);
        } else {
            begin(Phase.SINGLY);
        }
    }

    private void concludeProbe() {
        if (probeLimit > 1 && round.throughput() > SATURATED * throughputBeforeProbe) {
            beginProbe();
            return;
        }
        if (round.cost() > TOLERANCE * baseline) {
            // The destination may have changed in the middle of the probe, so a much worse baseline is checked soon.
            probeAfterRounds = LEAST_ROUNDS_BETWEEN_PROBES;
        }
        baseline = round.cost();
        int target = Math.min(target(throughputBeforeProbe * baseline), 2 * limit);
        if (together.isPresent()) {
            // Other nodes may still be measuring.
            target = Math.min(target, probeLimit);
        }
        if (target != limit) {
            limit = target;
            reason = "measured anew: " + round.latency() + " at a light load";
        }
        begin(Phase.STEERING);
    }

    private void begin(Phase next) {
        phase = next;
        round = new Round();
    }

    private int target(double served) {
        return (int) Math.min(most, Math.round(TOLERANCE * served) + (together.isPresent() ? 1 : SPARE_WRITES));
    }

    private String slowed(double slowdown) {
        return String.format(Locale.ROOT, "%s is %.1f times the latency at a light load", round.latency(), slowdown);
    }

    /** What was measured since the last decision. */
    private static final class Round {
        int writes;
        double work;
        /** The time for which anything was in flight. */
        long busyNanos;
        /** The sum of the time that each write was in flight. */
        double writeNanos;

        boolean reachedLimit;
        /** How many were added to this one. */
        int rounds;

        Round add(Round other) {
            rounds++;
            work += other.work;
            busyNanos += other.busyNanos;
            return this;
        }

        boolean isComplete(int concurrency) {
            return writes >= Math.max(LEAST_ROUND_WRITES, 3 * concurrency) && busyNanos > 0;
        }

        double cost() {
            return writeNanos / work;
        }

        double throughput() {
            return work / busyNanos;
        }

        double meanInFlight() {
            return writeNanos / busyNanos;
        }

        String latency() {
            return Math.round(writeNanos / writes / 1e6) + " ms a write";
        }
    }
}
