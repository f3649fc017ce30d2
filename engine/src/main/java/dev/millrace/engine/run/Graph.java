package dev.millrace.engine.run;

import dev.millrace.api.Source;
import dev.millrace.api.Step;
import dev.millrace.engine.store.DurableQueue;
import dev.millrace.engine.store.QueueName;
import dev.millrace.engine.store.QueueRules;
import dev.millrace.engine.store.Siding;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ProcessorPlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Turns a plan into nodes and links, finds its cycles, and decides which steps fuse. One thread at a time changes it,
 * and only where the nodes are held. Any thread may read it.
 */
final class Graph {
    /** Fused steps call one another, so a chain's length is bounded for the stack's sake. */
    private static final int MAX_FUSED = 32;

    private final Shared shared;
    private final Function<String, Tally> totals;
    private final Map<QueueName, Link> links = new ConcurrentHashMap<>();
    private volatile Setup setup = new Setup(new Plan(List.of(), List.of(), List.of()), Map.of());
    private volatile Map<String, Node> byPath = Map.of();
    private volatile List<Node> nodes = List.of();
    private volatile List<Node> downstreamOrder = List.of();

    Graph(Shared shared, Function<String, Tally> totals) {
        this.shared = shared;
        this.totals = totals;
    }

    /** What the graph stands for. */
    Setup setup() {
        return setup;
    }

    /** The nodes in the plan's order. */
    List<Node> nodes() {
        return nodes;
    }

    Node node(String path) {
        return Objects.requireNonNull(byPath.get(path));
    }

    boolean has(String path) {
        return byPath.containsKey(path);
    }

    /** The link of a queue, which is made if need be. */
    Link link(QueueName name) {
        return links.computeIfAbsent(
                name,
                key -> new Link(shared.repository.queue(key), shared.repository.queue(key.as(QueueName.Kind.PENALTY))));
    }

    /**
     * Makes the graph that of another setup, and returns the new nodes, which are held and have no instances yet.
     *
     * @param region the paths of all nodes whose links may change; no link leads out of it
     */
    List<Node> rewire(Setup next, Set<String> region, Predicate<String> isNew) {
        Map<String, Position> positions = Position.of(next);
        Map<String, Node> all = new LinkedHashMap<>();
        List<Node> made = new ArrayList<>();
        for (ProcessorPlan processor : next.plan().processors()) {
            String path = processor.path();
            if (isNew.test(path)) {
                made.add(make(processor, Objects.requireNonNull(positions.get(path))));
                all.put(path, made.get(made.size() - 1));
            } else {
                all.put(path, node(path));
            }
        }
        setup = next;
        byPath = all;
        connect(region);
        shared.repository.queues().stream()
                .map(DurableQueue::name)
                .filter(name -> name.kind() == QueueName.Kind.INPUT || name.kind() == QueueName.Kind.PENALTY)
                .filter(name -> region.contains(name.owner()) && all.containsKey(name.owner()))
                .filter(name -> shared.membership == null || Siding.of(name).isEmpty())
                .forEach(name -> attach(name.as(QueueName.Kind.INPUT)));
        sort(all.values(), region);
        nodes = List.copyOf(all.values());
        if (shared.membership != null) {
            shared.membership.follow();
        }
        return made;
    }

    /** Lets a processor take from a queue that no connection feeds, such as that of retries or of a former connection. */
    synchronized void attach(QueueName input) {
        Node owner = node(input.owner());
        Link link = link(input);
        if (!owner.inputs.contains(link)) {
            link.takers = List.of(new Link.Taker(owner, 0));
            owner.inputs = with(owner.inputs, link);
        }
    }

    /** Lets every node go on, on the schedule that the setup gives it. It runs on the dispatcher's thread. */
    void release() {
        for (ProcessorPlan processor : setup.plan().processors()) {
            Node node = node(processor.path());
            if (node.firings != null) {
                processor.schedule().ifPresent(node.firings::follow);
            }
            node.held = false;
        }
        nodes.forEach(Node::signal);
    }

    /** The nodes with each before those that it feeds, cycles aside. */
    List<Node> downstreamOrder() {
        return downstreamOrder;
    }

    /** Fuses each step to the one step that feeds it. The nodes must have their instances. */
    void fuse(Set<String> region) {
        List<Node> order = downstreamOrder.stream()
                .filter(node -> region.contains(node.plan.path()))
                .toList();
        Map<Node, Integer> depth = new HashMap<>();
        for (Node node : order) {
            if (!(node instanceof StepNode step) || node.plan.disabled()) {
                continue;
            }
            List<Link> fed =
                    node.inputs.stream().filter(link -> !link.feeders.isEmpty()).toList();
            if (shared.environment.fusing()
                    && node.firings == null
                    && node.position.once().isEmpty()
                    && fed.size() == 1
                    && fed.get(0).feeders.size() == 1
                    && fed.get(0).takers.size() == 1
                    && !fed.get(0).loopsBack
                    && fed.get(0).outbox == null
                    && !fed.get(0).queue.expires()
                    && fed.get(0).feeders.get(0) instanceof StepNode leader
                    && !leader.plan.disabled()
                    && leader.position.once().isEmpty()
                    && !leader.step().splits()
                    && depth.getOrDefault(leader, 0) < MAX_FUSED) {
                leader.fuse(fed.get(0), step);
                depth.put(step, depth.getOrDefault(leader, 0) + 1);
            }
        }
        for (Node node : order) {
            if (node instanceof StepNode step && !node.plan.disabled()) {
                step.chooseThreads();
            }
        }
    }

    private Node make(ProcessorPlan processor, Position position) {
        Tally tally = totals.apply(processor.path());
        if (!position.hasInput() && Source.class.isAssignableFrom(processor.type())) {
            return new SourceNode(shared, processor, position, tally);
        }
        return Step.class.isAssignableFrom(processor.type())
                ? new StepNode(shared, processor, position, tally)
                : new TaskNode(shared, processor, position, tally);
    }

    /** Connects a region anew. A link that stays is the same object, and each list changes in one step. */
    private void connect(Set<String> region) {
        Map<Link, Set<Node>> feeders = new HashMap<>();
        Map<Link, List<Link.Taker>> takers = new HashMap<>();
        Map<Node, Set<Link>> inputs = new HashMap<>();
        Map<Node, Map<String, List<Link>>> outputs = new HashMap<>();
        for (ConnectionPlan connection : setup.plan().connections()) {
            if (!region.contains(connection.to())) {
                continue;
            }
            Link link = link(QueueName.of(connection));
            if (!feeders.containsKey(link)) {
                link.configure(connection);
                new QueueRules(shared.repository, link.queue).follow(connection.queueing(), shared.environment.clock());
            }
            Node from = node(connection.from());
            Node to = node(connection.to());
            feeders.computeIfAbsent(link, key -> new LinkedHashSet<>()).add(from);
            List<Link> onward = outputs.computeIfAbsent(from, key -> new HashMap<>())
                    .computeIfAbsent(connection.relationship(), key -> new ArrayList<>());
            if (!onward.contains(link)) {
                onward.add(link);
            }
            if (inputs.computeIfAbsent(to, key -> new LinkedHashSet<>()).add(link)) {
                int priority =
                        connection.share().map(ConnectionPlan.Share::priority).orElse(0);
                takers.computeIfAbsent(link, key -> new ArrayList<>()).add(new Link.Taker(to, priority));
            }
        }
        for (Link link : links.values()) {
            if (region.contains(link.queue.name().owner())) {
                link.feeders = List.copyOf(feeders.getOrDefault(link, Set.of()));
                link.takers = List.copyOf(takers.getOrDefault(link, List.of()));
                link.fused = null;
                link.loopsBack = false;
            }
        }
        for (Node node : byPath.values()) {
            if (region.contains(node.plan.path())) {
                node.inputs = List.copyOf(inputs.getOrDefault(node, Set.of()));
                node.outputs = outputs.getOrDefault(node, Map.of());
                if (node instanceof StepNode step) {
                    step.unfuse();
                }
            }
        }
    }

    private static List<Link> with(List<Link> links, Link more) {
        return Stream.concat(links.stream(), Stream.of(more)).toList();
    }

    /** A depth-first walk from the sources. An edge to a node that is still on the path closes a cycle. */
    private void sort(Collection<Node> all, Set<String> region) {
        record Edge(Link link, Node to) {}
        record Visit(Node node, Iterator<Edge> edges) {}
        Function<Node, Visit> visit = node -> new Visit(
                node,
                node.outputs.values().stream()
                        .flatMap(List::stream)
                        .flatMap(link -> link.takers.stream().map(taker -> new Edge(link, taker.node())))
                        .toList()
                        .iterator());
        List<Node> order = new ArrayList<>();
        Set<Node> seen = new HashSet<>();
        Set<Node> onPath = new HashSet<>();
        Deque<Visit> path = new ArrayDeque<>();
        for (Node root : all.stream()
                .sorted(Comparator.comparing(node -> !node.inputs.isEmpty()))
                .toList()) {
            if (seen.add(root)) {
                path.push(visit.apply(root));
                onPath.add(root);
            }
            while (!path.isEmpty()) {
                if (!path.element().edges().hasNext()) {
                    Node done = path.pop().node();
                    onPath.remove(done);
                    order.add(done);
                    continue;
                }
                Edge edge = path.element().edges().next();
                if (onPath.contains(edge.to()) && region.contains(edge.to().plan.path())) {
                    edge.link().loopsBack = true;
                }
                if (seen.add(edge.to())) {
                    path.push(visit.apply(edge.to()));
                    onPath.add(edge.to());
                }
            }
        }
        Collections.reverse(order);
        downstreamOrder = order;
    }
}
