package dev.millrace.monitor.status;

import dev.millrace.engine.run.RunState;
import dev.millrace.flow.plan.ProcessorPlan;
import dev.millrace.monitor.status.Bottleneck.BottleneckCause;
import dev.millrace.monitor.status.ProcessorView.ProcessorKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds what holds data up. Back pressure fills every queue before a slow processor, so the one to blame is the last
 * before which data waits: the one whose own output has room. Fused steps run as one, and the busiest takes the blame.
 */
final class Bottlenecks {
    private static final long PATIENCE_SECONDS = 10;
    private static final double ALL_CORES = 0.85;
    private static final double BUSY_THREADS = 0.5;

    private final Map<String, ProcessorView> processors = new LinkedHashMap<>();
    private final Map<String, List<ConnectionView>> inputs = new HashMap<>();
    private final Map<String, List<ConnectionView>> outputs = new HashMap<>();
    private final Map<String, DestinationView> throttledBy = new HashMap<>();
    private final Map<String, ProcessorPlan> plans;
    private final Set<String> waitedFor;
    private final double cpu;

    Bottlenecks(
            Map<String, ProcessorPlan> plans,
            List<ProcessorView> views,
            List<ConnectionView> connections,
            List<DestinationView> destinations,
            double cpu) {
        this.plans = plans;
        this.waitedFor = waitedFor(connections);
        this.cpu = cpu;
        views.forEach(view -> processors.put(view.path(), view));
        for (ConnectionView connection : connections) {
            inputs.computeIfAbsent(connection.to(), path -> new ArrayList<>()).add(connection);
            outputs.computeIfAbsent(connection.from(), path -> new ArrayList<>())
                    .add(connection);
        }
        destinations.stream()
                .filter(DestinationView::throttled)
                .forEach(destination -> destination.writers().forEach(writer -> throttledBy.put(writer, destination)));
    }

    /** The processors with an input that is full or old. */
    static Set<String> waitedFor(List<ConnectionView> connections) {
        return connections.stream()
                .filter(connection -> connection.fill() >= 1 || connection.ageSeconds() >= PATIENCE_SECONDS)
                .map(ConnectionView::to)
                .collect(Collectors.toSet());
    }

    /** Worst first. */
    List<Bottleneck> find() {
        Map<String, Bottleneck> found = new LinkedHashMap<>();
        processors.values().forEach(head -> at(head).ifPresent(each -> found.putIfAbsent(each.processor(), each)));
        return found.values().stream()
                .sorted(Comparator.comparing(Bottleneck::cause)
                        .thenComparing(each -> -each.queued().bytes()))
                .toList();
    }

    private Optional<Bottleneck> at(ProcessorView head) {
        if (!head.isRunning()) {
            String state = head.state() == RunState.DISABLED ? "disabled" : "stopped";
            return head.queued().count() == 0
                    ? Optional.empty()
                    : Optional.of(blame(head, head, BottleneckCause.STOPPED, "is " + state + "."));
        }
        if (head.problem() != null) {
            return Optional.of(failing(head, head));
        }
        if (!waitedFor.contains(head.path()) && !throttledBy.containsKey(head.path())) {
            return Optional.empty();
        }
        List<ProcessorView> chain = chainFrom(head);
        return chain.stream()
                .filter(step -> step.problem() != null)
                .findFirst()
                .map(step -> failing(head, step))
                .or(() -> chain.stream().anyMatch(ProcessorView::backPressured)
                        ? Optional.empty()
                        : Optional.of(slow(
                                head,
                                Collections.max(
                                        chain,
                                        Comparator.comparingDouble(
                                                step -> step.rates().threads())))));
    }

    private Bottleneck failing(ProcessorView head, ProcessorView culprit) {
        return blame(
                head,
                culprit,
                BottleneckCause.FAILING,
                "is failing: " + Wording.sentence(String.valueOf(culprit.problem())));
    }

    private Bottleneck slow(ProcessorView head, ProcessorView culprit) {
        DestinationView destination = throttledBy.get(culprit.path());
        if (destination != null && destination.unansweredSeconds() > 0) {
            return blame(
                    head,
                    culprit,
                    BottleneckCause.THROTTLED,
                    "waits for " + destination.name() + ", which has answered no write for "
                            + Wording.time(destination.unansweredSeconds()) + ".");
        }
        if (destination != null && cpu < ALL_CORES) {
            return blame(
                    head,
                    culprit,
                    BottleneckCause.THROTTLED,
                    "waits for " + destination.name() + ", which is throttled. Its limit on writes in flight is "
                            + destination.limit() + ": " + destination.reason() + ".");
        }
        boolean busy = culprit.rates().threads() >= BUSY_THREADS;
        if (busy && (cpu >= ALL_CORES || culprit.kind() == ProcessorKind.STEP)) {
            return blame(
                    head,
                    culprit,
                    BottleneckCause.CPU,
                    String.format(
                            Locale.ROOT,
                            "is bound by CPU: it keeps %.1f threads busy, and the process uses %s of its cores.",
                            culprit.rates().threads(),
                            Wording.percent(cpu)));
        }
        ProcessorPlan plan = plans.get(head.path());
        if (!busy && plan != null && plan.schedule().isPresent()) {
            return blame(head, head, BottleneckCause.SCHEDULE, "takes input only when its schedule fires.");
        }
        return blame(
                head,
                culprit,
                BottleneckCause.SLOW,
                busy
                        ? "spends its time in calls that wait for something outside, and takes in "
                                + Wording.size((long) culprit.rates().inBytes()) + " a second."
                        : "leaves its input waiting, though it is not busy.");
    }

    private Bottleneck blame(ProcessorView head, ProcessorView culprit, BottleneckCause cause, String predicate) {
        return new Bottleneck(
                culprit.path(), cause, "'" + culprit.path() + "' " + predicate, head.queued(), heldBackBy(head.path()));
    }

    private List<ProcessorView> chainFrom(ProcessorView head) {
        List<ProcessorView> chain = new ArrayList<>(List.of(head));
        for (int i = 0; i < chain.size(); i++) {
            outputs.getOrDefault(chain.get(i).path(), List.of()).stream()
                    .filter(ConnectionView::fused)
                    .flatMap(connection -> Stream.ofNullable(processors.get(connection.to())))
                    .filter(step -> !chain.contains(step))
                    .forEach(chain::add);
        }
        return chain;
    }

    /** Walks upstream through full connections, and through fused ones, which pass back pressure on. */
    private List<String> heldBackBy(String path) {
        List<String> held = new ArrayList<>(List.of(path));
        for (int i = 0; i < held.size(); i++) {
            for (ConnectionView input : inputs.getOrDefault(held.get(i), List.of())) {
                if ((input.fused() || (input.fill() >= 1 && !input.loopsBack())) && !held.contains(input.from())) {
                    held.add(input.from());
                }
            }
        }
        return List.copyOf(held.subList(1, held.size()));
    }
}
