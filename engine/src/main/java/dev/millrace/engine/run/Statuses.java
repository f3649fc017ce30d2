package dev.millrace.engine.run;

import dev.millrace.engine.run.ProcessorStatus.Effort;
import dev.millrace.engine.run.ProcessorStatus.Role;
import dev.millrace.engine.run.ProcessorStatus.Volume;
import dev.millrace.engine.store.DurableQueue;
import dev.millrace.engine.store.QueueName;
import dev.millrace.flow.plan.ConnectionPlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads the figures of a running flow, in time that grows only with its size. It never waits for the dispatcher. */
final class Statuses {
    private final List<Node> nodes;
    private final Components components;
    private final Map<String, Counted> counted = new HashMap<>();
    private final Map<QueueName, Volume> stored = new HashMap<>();

    private record Counted(Node node, Tally totals) {}

    Statuses(List<Node> nodes, List<DurableQueue> queues, Components components) {
        this.nodes = nodes;
        this.components = components;
        nodes.forEach(node -> counted.put(node.plan.path(), new Counted(node, node.totals.copy())));
        for (DurableQueue queue : queues) {
            QueueName all = new QueueName(queue.name().owner(), queue.name().kind(), "");
            stored.merge(all, new Volume(queue.count(), queue.bytes()), Volume::plus);
        }
    }

    List<ProcessorStatus> processors() {
        return nodes.stream()
                .flatMap(node -> Optional.ofNullable(counted.get(node.plan.path())).stream())
                .map(each -> status(each.node(), each.totals()))
                .toList();
    }

    /** A connection that a reload has just removed or not yet made is left out. */
    Snapshot snapshot(List<ConnectionPlan> plans, boolean storageFailing) {
        List<ConnectionStatus> connections = new ArrayList<>();
        for (ConnectionPlan plan : plans) {
            Counted from = counted.get(plan.from());
            Counted to = counted.get(plan.to());
            if (from != null && to != null) {
                QueueName queue = QueueName.of(plan);
                from.node().outputs.getOrDefault(plan.relationship(), List.of()).stream()
                        .filter(link -> link.queue.name().equals(queue))
                        .forEach(link -> connections.add(status(plan, link, to.node(), from.totals(), to.totals())));
            }
        }
        return new Snapshot(processors(), connections, components.readings(), storageFailing);
    }

    private static ConnectionStatus status(ConnectionPlan plan, Link link, Node to, Tally feeder, Tally taker) {
        long now = System.currentTimeMillis();
        return new ConnectionStatus(
                plan,
                link.queue.name(),
                feeder.out.getOrDefault(plan.relationship(), Volume.NONE),
                taker.in.getOrDefault(link.queue.name(), Volume.NONE),
                queued(link).plus(onItsWay(link, to)),
                Duration.ofMillis(Math.max(0, now - link.queue.oldestMillis().orElse(now))),
                link.fused != null,
                link.loopsBack);
    }

    private ProcessorStatus status(Node node, Tally totals) {
        String path = node.plan.path();
        return new ProcessorStatus(
                path,
                node.plan.type().getSimpleName(),
                node instanceof SourceNode ? Role.SOURCE : node instanceof StepNode ? Role.STEP : Role.TASK,
                sum(totals.in.values()),
                sum(totals.out.values()),
                totals.delivered,
                totals.dropped,
                totals.failed,
                new Effort(totals.readBytes, totals.writtenBytes, totals.calls, totals.callNanos),
                sum(node.inputs.stream().map(Statuses::queued).toList()),
                stored.getOrDefault(new QueueName(path, QueueName.Kind.BIN, ""), Volume.NONE),
                stored.getOrDefault(QueueName.failures(path), Volume.NONE),
                totals.counters,
                reports(node),
                node.room() == 0,
                node instanceof SourceNode source && source.keeper != null && source.keeper.isStandby(),
                problem(node).map(node.plan.definition()::redact),
                Optional.of(totals.lastCause).filter(cause -> !cause.isEmpty()).map(node.plan.definition()::redact));
    }

    private Map<String, String> reports(Node node) {
        Keeper keeper = node instanceof SourceNode source ? source.keeper : null;
        if (keeper == null) {
            return components.reports(node);
        }
        Map<String, String> reports = new TreeMap<>(components.reports(node));
        keeper.owner().ifPresent(owner -> reports.put("runs on", owner));
        return reports;
    }

    private static Optional<String> problem(Node node) {
        Membership membership = node.shared.membership;
        return node.trouble.problem().or(() -> membership == null ? Optional.empty() : membership.problemOf(node));
    }

    private static Volume onItsWay(Link link, Node to) {
        return to.shared.membership == null ? Volume.NONE : to.shared.membership.backlogHere(link);
    }

    private static Volume queued(Link link) {
        return new Volume(link.count(), link.bytes());
    }

    private static Volume sum(Collection<Volume> volumes) {
        return volumes.stream().reduce(Volume.NONE, Volume::plus);
    }
}
