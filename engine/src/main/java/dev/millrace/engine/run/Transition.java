package dev.millrace.engine.run;

import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.store.QueueName;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ProcessorPlan;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes a running flow from one setup to the next.
 *
 * <p>Invariant: no commit spans a change of its processor's connections, and two instances of one processor never run
 * at once. The processors that go are stopped first. Then the region that changes is held: its steps have no pass in
 * progress, and its workers can neither take nor commit. Only then are queues and state moved and the graph rewired. A
 * refusal at any point puts the old setup back. A crash leaves what any crash does, as the next start adopts the data.
 */
final class Transition {
    private static final Duration DRAIN_TIME = Duration.ofSeconds(3);
    private static final Duration STOP_TIME = Duration.ofSeconds(10);
    private static final Duration INTERRUPT_TIME = Duration.ofSeconds(5);

    private final Shared shared;
    private final Graph graph;
    private final Components components;
    private final Setup before;
    private final Setup after;
    private final Difference difference;
    private final Set<String> region;
    private final List<Node> leaving;
    private final List<Node> staying;

    Transition(Shared shared, Graph graph, Components components, Setup after) {
        this.shared = shared;
        this.graph = graph;
        this.components = components;
        this.before = graph.setup();
        this.after = after;
        this.difference =
                new Difference(before, after, components.outdatedBy(after.plan().services()));
        this.region = difference.region();
        Map<Boolean, List<Node>> nodes = graph.nodes().stream()
                .filter(node -> region.contains(node.plan.path()))
                .collect(Collectors.partitioningBy(node -> difference.isMadeAnewOrGone(node.plan.path())));
        this.leaving = nodes.getOrDefault(true, List.of());
        this.staying = nodes.getOrDefault(false, List.of());
    }

    /** Starts a flow in which nothing has run. */
    void begin() {
        install(after, true);
        Optional.ofNullable(shared.membership).ifPresent(Membership::join);
        release();
    }

    Changes run() {
        Map<QueueName, ConnectionPlan> dropped = difference.droppedConnections();
        List<Link> closing = dropped.keySet().stream().map(graph::link).toList();
        try {
            drain(closing);
            refuseIfHolding(dropped);
            quiesce();
            swap(dropped);
        } finally {
            closing.forEach(link -> link.closing = false);
            release();
        }
        return difference.changes();
    }

    /** A busy connection is seldom empty, so its feeder is held back for a moment. A chain closes from the top down. */
    private void drain(List<Link> links) {
        if (links.isEmpty() || links.stream().anyMatch(Transition::cannotDrain)) {
            return;
        }
        shared.goals.await(
                () -> {},
                () -> {
                    for (Link link : links) {
                        if (link.feeders.stream()
                                .flatMap(feeder -> feeder.inputs.stream())
                                .noneMatch(input -> links.contains(input) && !input.loopsBack && !isDrained(input))) {
                            link.closing = true;
                        }
                    }
                    return links.stream().allMatch(this::isDrained);
                },
                DRAIN_TIME);
        // A check that was under way when the time ran out must not close a link after it has been opened again.
        shared.goals.run(() -> {});
    }

    private static boolean cannotDrain(Link link) {
        return link.count() > 0
                && link.takers.stream().allMatch(taker -> taker.node().isOutOfService());
    }

    /** What a connection holds on this node and, if it is balanced, between the nodes. */
    private long count(Link link) {
        return link.count()
                + (shared.membership == null
                        ? 0
                        : shared.membership.backlog(link).count());
    }

    private boolean isDrained(Link link) {
        return count(link) == 0 && link.feeders.stream().noneMatch(Node::maySend);
    }

    private void refuseIfHolding(Map<QueueName, ConnectionPlan> dropped) {
        String refusals = dropped.entrySet().stream()
                .filter(entry -> count(graph.link(entry.getKey())) > 0)
                .map(entry -> refusal(entry.getValue(), count(graph.link(entry.getKey()))))
                .collect(Collectors.joining("\n"));
        if (!refusals.isEmpty()) {
            throw new RefusedException(refusals);
        }
    }

    private static String refusal(ConnectionPlan connection, long count) {
        return "The connection from '%s.%s' to '%s' holds %d %s, so it cannot be removed. Stop '%1$s' and let '%3$s'"
                        .formatted(
                                connection.from(),
                                connection.relationship(),
                                connection.to(),
                                count,
                                count == 1 ? "FlowFile" : "FlowFiles")
                + " drain it, or empty it.";
    }

    /** Workers stop before steps are held, so that a slow one keeps nothing else waiting. */
    private void quiesce() {
        shared.goals.await(
                () -> leaving.forEach(Node::retire), () -> leaving.stream().allMatch(Node::isAtRest), STOP_TIME);
        List<Node> steps = staying.stream().filter(StepNode.class::isInstance).toList();
        shared.goals.await(
                () -> staying.forEach(node -> node.held = true),
                () -> steps.stream().allMatch(Node::isAtRest),
                STOP_TIME);
        List<Node> awaited = Stream.concat(leaving.stream(), steps.stream()).toList();
        shared.goals.await(
                () -> awaited.stream().filter(node -> !node.isAtRest()).forEach(Node::abandon),
                () -> awaited.stream().noneMatch(Node::isCalling),
                INTERRUPT_TIME);
        shared.goals.run(() -> leaving.forEach(node -> node.held = true));
        shared.requireRunning();
    }

    private void swap(Map<QueueName, ConnectionPlan> dropped) {
        // Before the gates shut, since closing may wait for a thread that is about to commit.
        components.retire(leaving, after.plan().services());
        leaving.forEach(Node::fence);
        List<Lock> gates = Stream.concat(
                        staying.stream().map(node -> node.gate.writeLock()),
                        Stream.ofNullable(shared.membership).map(Membership::changing))
                .toList();
        gates.forEach(Lock::lock);
        try {
            refuseIfHolding(dropped);
            refuseMovingTheBusy();
            Adoption.adopt(shared.repository, after.plan(), shared.environment, Adoption.WHILE_RUNNING);
            install(after, true);
        } catch (RefusedException e) {
            undo();
            throw e;
        } finally {
            gates.forEach(Lock::unlock);
        }
    }

    private void refuseMovingTheBusy() {
        for (ProcessorPlan processor : after.plan().processors()) {
            processor.formerPath().filter(shared.lingering::containsKey).ifPresent(former -> {
                throw new RefusedException("'" + former
                        + "' is in a call that does not end, so it cannot be renamed yet. Try again later.");
            });
        }
    }

    private void undo() {
        Plan undoing = difference.undoing();
        components.retire(
                graph.nodes().stream()
                        .filter(node -> difference.isMadeAnewOrGone(node.plan.path()))
                        .toList(),
                undoing.services());
        Adoption.adopt(shared.repository, undoing, shared.environment, Adoption.WHILE_RUNNING);
        install(before, false);
    }

    /** Makes the nodes and their instances. A way back cannot be refused, so there a failed one only stays off. */
    private void install(Setup setup, boolean refusable) {
        for (Node node : graph.rewire(setup, region, difference::isMadeAnewOrGone)) {
            try {
                if (!node.plan.disabled()) {
                    node.attach(components.processor(node));
                }
            } catch (RefusedException e) {
                if (refusable) {
                    throw e;
                }
                node.giveUp(e);
            }
        }
        graph.fuse(region);
        components.closeUnused();
    }

    private void release() {
        // After a failure of the storage nodes may lack their instances, but then none is looked at again.
        shared.goals.run(graph::release);
    }
}
