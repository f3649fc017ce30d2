package dev.millrace.delivery.limit;

import java.util.Comparator;
import java.util.HashSet;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Writers with endless input, a policy and a server, in simulated time. */
final class Simulation {
    private static final double TIMEOUT_MILLIS = 30_000;

    /** Says when a write that arrives now is answered. */
    interface Server {
        double answer(double now, int inFlight, Random random);

        /** Serves so many writes at once and queues the rest. Service times vary by half either way. */
        static Server queueing(int threads, double serviceMillis) {
            PriorityQueue<Double> free = new PriorityQueue<>();
            IntStream.range(0, threads).forEach(thread -> free.add(0.0));
            return (now, inFlight, random) -> {
                double done = Math.max(now, free.remove()) + serviceMillis * (0.5 + random.nextDouble());
                free.add(done);
                return done;
            };
        }

        /** Does less in all, the further it is pushed beyond its capacity. */
        static Server thrashing(int capacity, double serviceMillis) {
            return (now, inFlight, random) -> now
                    + serviceMillis
                            * (0.5 + random.nextDouble())
                            * Math.pow(Math.max(1, (double) inFlight / capacity), 1.15);
        }

        /** Admits one write in each period, behind a client that hides refusals and sleeps ever longer. */
        static Server throttling(double periodMillis, double serviceMillis) {
            Set<Long> usedPeriods = new HashSet<>();
            return (now, inFlight, random) -> {
                double time = now;
                for (int attempt = 1; !usedPeriods.add((long) (time / periodMillis)); attempt++) {
                    time += Math.pow(2, Math.min(attempt, 12)) * random.nextDouble();
                }
                return time + serviceMillis;
            };
        }

        static Server dead() {
            return (now, inFlight, random) -> Double.POSITIVE_INFINITY;
        }
    }

    private record Answer(double millis, long ticket, boolean timedOut) {}

    private final LimitPolicy policy;
    private final Random random;
    private final PriorityQueue<Answer> answers = new PriorityQueue<>(Comparator.comparingDouble(Answer::millis));
    private double now;

    Simulation(LimitPolicy policy, long seed) {
        this.policy = policy;
        this.random = new Random(seed);
    }

    /** What a stretch of time gave. The limit is its mean over the writes. */
    record Result(double writesPerSecond, double limit, int timeouts) {}

    Result run(Server server, int writers, double seconds) {
        double end = now + seconds * 1000;
        int done = 0;
        int timeouts = 0;
        double limits = 0;
        while (now < end) {
            while (policy.inFlight() < writers && policy.admits()) {
                start(server);
            }
            if (awaitAnswer()) {
                done++;
            } else {
                timeouts++;
            }
            limits += policy.limit();
        }
        return new Result(done / seconds, limits / (done + timeouts), timeouts);
    }

    /** The seconds until so many writes, which are all ready at once, are answered. */
    double burst(Server server, int writes) {
        double began = now;
        int started = 0;
        while (started < writes || !answers.isEmpty()) {
            while (started < writes && policy.admits()) {
                start(server);
                started++;
            }
            awaitAnswer();
        }
        return (now - began) / 1000;
    }

    private void start(Server server) {
        long ticket = policy.started(nanos());
        double answered = server.answer(now, policy.inFlight(), random);
        double deadline = now + TIMEOUT_MILLIS;
        answers.add(new Answer(Math.min(answered, deadline), ticket, answered > deadline));
    }

    /** Whether the next write to end succeeds. */
    private boolean awaitAnswer() {
        Answer answer = answers.remove();
        now = answer.millis();
        if (answer.timedOut()) {
            policy.overloaded(answer.ticket(), nanos(), "a write timed out");
        } else {
            policy.succeeded(answer.ticket(), nanos(), 1);
        }
        return !answer.timedOut();
    }

    private long nanos() {
        return (long) (now * 1e6);
    }
}
