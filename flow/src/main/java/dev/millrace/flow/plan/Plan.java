package dev.millrace.flow.plan;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * A flow that has passed its checks, as the engine runs it: groups are flattened into paths, parameters are filled in,
 * and every name is resolved.
 */
public record Plan(List<ProcessorPlan> processors, List<ConnectionPlan> connections, List<ServicePlan> services) {
    public Plan {
        processors = List.copyOf(processors);
        connections = List.copyOf(connections);
        services = List.copyOf(services);
    }

    /** Whether a processor's path is that of a scope or lies in it. The empty scope is the whole flow. */
    public static boolean isWithin(String path, String scope) {
        return scope.isEmpty() || path.equals(scope) || path.startsWith(scope + "/");
    }

    public Optional<ProcessorPlan> processor(String path) {
        return processors.stream().filter(each -> each.path().equals(path)).findFirst();
    }

    /** The paths of the processors that have input. */
    public Set<String> fed() {
        return connections.stream().map(ConnectionPlan::to).collect(Collectors.toSet());
    }

    /** The paths of some processors, and of all that their output reaches by way of those that let it through. */
    public Set<String> reachedFrom(Collection<String> paths, Predicate<String> letsThrough) {
        Map<String, List<ConnectionPlan>> outgoing =
                connections.stream().collect(Collectors.groupingBy(ConnectionPlan::from));
        Set<String> reached = new HashSet<>(paths);
        for (Deque<String> open = new ArrayDeque<>(reached); !open.isEmpty(); open.remove()) {
            if (letsThrough.test(open.element())) {
                outgoing.getOrDefault(open.element(), List.of()).stream()
                        .map(ConnectionPlan::to)
                        .filter(reached::add)
                        .forEach(open::add);
            }
        }
        return reached;
    }

    /** The same flow with a change to each processor. */
    public Plan map(UnaryOperator<ProcessorPlan> change) {
        return new Plan(processors.stream().map(change).toList(), connections, services);
    }
}
