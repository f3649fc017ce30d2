package dev.millrace.delivery.limit;

import dev.millrace.delivery.limit.Simulation.Server;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;

/** The nodes of a cluster, each with a policy of its own and endless input, before one server in simulated time. */
final class SharedSimulation {
    private static final double TIMEOUT_MILLIS = 30_000;

    private final Server server;
    private final Random random;
    private final List<LimitPolicy> nodes = new ArrayList<>();
    private final PriorityQueue<Answer> answers = new PriorityQueue<>(Comparator.comparingDouble(Answer::millis));
    private double now;

    private record Answer(double millis, int node, long ticket, boolean timedOut) {}

    /**
     * What a stretch of time gave.
     *
     * @param inFlight the mean over time, of all nodes together
     * @param leastShare that of the writes which the node with the fewest had
     */
    record Result(double writesPerSecond, double inFlight, double leastShare, int timeouts) {}

    SharedSimulation(Server server, long seed) {
        this.server = server;
        this.random = new Random(seed);
    }

    void add(LimitPolicy node) {
        nodes.add(node);
    }

    Result run(double seconds) {
        double began = now;
        double flightMillis = 0;
        int[] done = new int[nodes.size()];
        int total = 0;
        int timeouts = 0;
        while (now < began + seconds * 1000) {
            for (int node = 0; node < nodes.size(); node++) {
                while (nodes.get(node).admits()) {
                    start(node);
                }
            }
            flightMillis += answers.size() * (answers.element().millis() - now);
            Answer answer = answers.remove();
            now = answer.millis();
            if (answer.timedOut()) {
                nodes.get(answer.node()).overloaded(answer.ticket(), nanos(), "a write timed out");
                timeouts++;
            } else {
                nodes.get(answer.node()).succeeded(answer.ticket(), nanos(), 1);
                done[answer.node()]++;
                total++;
            }
        }
        int least = total;
        for (int count : done) {
            least = Math.min(least, count);
        }
        return new Result(total / seconds, flightMillis / (now - began), (double) least / total, timeouts);
    }

    private void start(int node) {
        long ticket = nodes.get(node).started(nanos());
        double answered = server.answer(now, answers.size() + 1, random);
        double deadline = now + TIMEOUT_MILLIS;
        answers.add(new Answer(Math.min(answered, deadline), node, ticket, answered > deadline));
    }

    private long nanos() {
        return (long) (now * 1e6);
    }
}
