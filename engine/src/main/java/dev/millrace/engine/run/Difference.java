package dev.millrace.engine.run;

import dev.millrace.engine.store.QueueName;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ProcessorPlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides what must happen to get from one setup to another. It does no I/O. */
final class Difference {
    private final Setup before;
    private final Setup after;
    private final Set<String> added = new TreeSet<>();
    private final Set<String> removed = new TreeSet<>();
    private final Set<String> replaced = new TreeSet<>();
    private final Set<String> reconnected = new TreeSet<>();
    private final Set<String> rescheduled = new TreeSet<>();

    /** The third argument names the processors that use a service which has changed. */
    Difference(Setup before, Setup after, Set<String> outdated) {
        this.before = before;
        this.after = after;
        Map<String, Position> oldPositions = Position.of(before);
        Map<String, Position> newPositions = Position.of(after);
        Map<String, ProcessorPlan> old = new HashMap<>();
        before.plan().processors().forEach(processor -> old.put(processor.path(), processor));
        for (ProcessorPlan processor : after.plan().processors()) {
            String path = processor.path();
            ProcessorPlan was = old.remove(path);
            if (was == null) {
                added.add(path);
            } else if (outdated.contains(path)
                    || !Objects.equals(oldPositions.get(path), newPositions.get(path))
                    || !behavesAlike(was, processor)) {
                replaced.add(path);
            } else if (!was.schedule().equals(processor.schedule())) {
                rescheduled.add(path);
            }
        }
        removed.addAll(old.keySet());
        noteConnectionsOnlyIn(before.plan(), after.plan());
        noteConnectionsOnlyIn(after.plan(), before.plan());
    }

    Changes changes() {
        Set<String> rewired = new TreeSet<>(reconnected);
        rewired.addAll(rescheduled);
        rewired.removeIf(this::isMadeAnewOrGone);
        return new Changes(List.copyOf(added), List.copyOf(removed), List.copyOf(replaced), List.copyOf(rewired));
    }

    /** Whether no instance of the processor outlives the change. */
    boolean isMadeAnewOrGone(String path) {
        return added.contains(path) || removed.contains(path) || replaced.contains(path);
    }

    /**
     * The processors that are connected, before or after and however remotely, to anything that changes. Cycles and
     * fusing are decided anew among these, and nothing outside them notices the change.
     */
    Set<String> region() {
        Map<String, List<String>> neighbours = new HashMap<>();
        for (Plan plan : List.of(before.plan(), after.plan())) {
            for (ConnectionPlan connection : plan.connections()) {
                // By way of its owner, a shared queue joins all who use it.
                String owner = QueueName.of(connection).owner();
                for (String end : List.of(connection.from(), connection.to())) {
                    neighbours.computeIfAbsent(end, key -> new ArrayList<>()).add(owner);
                    neighbours.computeIfAbsent(owner, key -> new ArrayList<>()).add(end);
                }
            }
        }
        Set<String> region = Stream.of(added, removed, replaced, reconnected)
                .flatMap(Set::stream)
                .collect(Collectors.toCollection(HashSet::new));
        for (Deque<String> open = new ArrayDeque<>(region); !open.isEmpty(); ) {
            neighbours.getOrDefault(open.remove(), List.of()).stream()
                    .filter(region::add)
                    .forEach(open::add);
        }
        return region;
    }

    /** The connections that go, by their queues. One whose ends are only renamed stays. */
    Map<QueueName, ConnectionPlan> droppedConnections() {
        Map<QueueName, ConnectionPlan> dropped = new LinkedHashMap<>();
        before.plan().connections().forEach(connection -> dropped.put(QueueName.of(connection), connection));
        after.plan().connections().forEach(connection -> dropped.remove(QueueName.of(connection)));
        Adoption.renamedInputs(after.plan()).keySet().forEach(dropped::remove);
        return dropped;
    }

    /** The plan from before, made so that it takes back whatever {@code was} has moved. */
    Plan undoing() {
        Map<String, String> heirs = new HashMap<>();
        for (ProcessorPlan processor : after.plan().processors()) {
            if (added.contains(processor.path())) {
                processor.formerPath().ifPresent(former -> heirs.put(former, processor.path()));
            }
        }
        return before.plan()
                .map(processor -> processor
                        .copy()
                        .formerPath(Optional.ofNullable(heirs.get(processor.path())))
                        .build());
    }

    private void noteConnectionsOnlyIn(Plan plan, Plan other) {
        Set<ConnectionPlan> others = new HashSet<>(other.connections());
        plan.connections().stream()
                .filter(connection -> !others.contains(connection))
                .forEach(connection -> reconnected.addAll(List.of(connection.from(), connection.to())));
    }

    /** The times of a schedule do not count: adding one timer moves all those of the same period. */
    private static boolean behavesAlike(ProcessorPlan one, ProcessorPlan other) {
        return one.type().equals(other.type())
                && one.disabled() == other.disabled()
                && one.definition().meansTheSameAs(other.definition())
                && one.inCluster().equals(other.inCluster())
                && one.kept().equals(other.kept())
                && one.retry().equals(other.retry())
                && one.penalty().equals(other.penalty())
                && one.maxTasks() == other.maxTasks()
                && one.schedule().isPresent() == other.schedule().isPresent();
    }
}
