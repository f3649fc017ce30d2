package dev.millrace.flow.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides what becomes of each part of a flow when a cluster loses the node that runs it. */
public final class Spread {
    private final Plan plan;

    /** For each processor from which one can be reached whose work cannot be done twice, the nearest such. */
    private final Map<String, String> obstacles = new HashMap<>();

    public Spread(Plan plan) {
        this.plan = plan;
        Deque<String> open = new ArrayDeque<>();
        for (ProcessorPlan processor : plan.processors()) {
            if (!processor.inCluster().redoable()) {
                obstacles.put(processor.path(), processor.path());
                open.add(processor.path());
            }
        }
        Map<String, List<ConnectionPlan>> incoming =
                plan.connections().stream().collect(Collectors.groupingBy(ConnectionPlan::to));
        for (; !open.isEmpty(); open.remove()) {
            String obstacle = Objects.requireNonNull(obstacles.get(open.element()));
            for (ConnectionPlan connection : incoming.getOrDefault(open.element(), List.of())) {
                if (obstacles.putIfAbsent(connection.from(), obstacle) == null) {
                    open.add(connection.from());
                }
            }
        }
    }

    /** Whether the work of a processor, and of all that follow it, can be done again by another node. */
    public boolean isRedone(String path) {
        return !obstacles.containsKey(path);
    }

    /** The processors whose input another node may have worked on already. */
    public Set<String> repeating() {
        Stream<String> sources = plan.processors().stream()
                .filter(processor -> processor.inCluster().oneNode())
                .map(ProcessorPlan::path);
        Stream<String> receivers = plan.connections().stream()
                .filter(connection -> connection.balance().isPresent())
                .map(ConnectionPlan::to);
        return plan.reachedFrom(
                Stream.concat(sources, receivers).filter(this::isRedone).toList(), path -> true);
    }

    /** A line for each source and each balanced connection. */
    public List<String> describe() {
        Set<String> fed = plan.fed();
        Map<String, List<ConnectionPlan>> outgoing =
                plan.connections().stream().collect(Collectors.groupingBy(ConnectionPlan::from));
        List<String> lines = new ArrayList<>();
        for (ProcessorPlan processor : plan.processors()) {
            if (!fed.contains(processor.path()) && !processor.disabled()) {
                lines.add(processor.path() + ": "
                        + describe(processor, outgoing.getOrDefault(processor.path(), List.of())));
            }
        }
        for (ConnectionPlan connection : plan.connections()) {
            connection
                    .balance()
                    .ifPresent(balance -> lines.add(connection.from() + " -> " + connection.to() + ": " + balance
                            + (isRedone(connection.to())
                                    ? "; a lost node's share is redone elsewhere"
                                    : "; a lost node's share waits for it" + because(connection.to()))));
        }
        return lines;
    }

    private String describe(ProcessorPlan source, List<ConnectionPlan> outputs) {
        if (!source.inCluster().oneNode()) {
            return "on every node; what a lost node has taken is on its disk only";
        }
        if (isRedone(source.path())) {
            return "on one node; what a lost node has taken is taken again elsewhere";
        }
        return outputs.stream().allMatch(connection -> connection.balance().isPresent())
                ? "on one node; what it takes goes straight to Kafka"
                : "on one node; what a lost node has taken is on its disk only" + because(source.path());
    }

    private String because(String path) {
        return ", because of " + obstacles.get(path);
    }
}
