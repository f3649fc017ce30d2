package dev.millrace.engine.run;

import dev.millrace.engine.cluster.Crossing;
import dev.millrace.engine.cluster.Host;
import dev.millrace.engine.cluster.Peers;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.run.ProcessorStatus.Volume;
import dev.millrace.engine.store.DurableQueue;
import dev.millrace.engine.store.Entry;
import dev.millrace.engine.store.Item;
import dev.millrace.engine.store.Loans;
import dev.millrace.engine.store.QueueName;
import dev.millrace.engine.store.Siding;
import dev.millrace.engine.store.StateKey;
import dev.millrace.engine.store.StateTables;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.Spread;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A running flow's part in a cluster. It keeps a thread for each run-once source and each balanced connection. */
final class Membership implements Host {
    /** Why a FlowFile is dropped whose work has passed to another node. */
    static final String REDONE = "redone elsewhere";

    final Shared shared;
    final Loans loans;

    private final Graph graph;
    private final Sweeper sweeper;
    private final ReadWriteLock change = new ReentrantReadWriteLock();
    private final Map<String, Keeper> keepers = new ConcurrentHashMap<>();
    private final Map<QueueName, Shipper> shippers = new ConcurrentHashMap<>();
    private final List<Chore> waiting = new ArrayList<>();
    private volatile @Nullable Peers peers;
    private volatile Ways ways = Ways.NONE;
    private volatile Set<String> repeating = Set.of();
    private volatile boolean closed;

    /** Nothing may take from the queues yet. */
    Membership(Shared shared, Graph graph) {
        this.shared = shared;
        this.graph = graph;
        this.loans = new Loans(shared.repository);
        this.sweeper = new Sweeper(this);
        StateTables state = shared.repository.state();
        if (state.owners().stream()
                .flatMap(owner -> state.of(owner, StateKey.Table.ENGINE).keySet().stream())
                .anyMatch(name -> name.startsWith(Arrivals.NOTE))) {
            shared.repository.queues().forEach(loans::recover);
        }
        waiting.add(sweeper);
    }

    static Event voided(Node node, Item item) {
        return new Event(Event.Type.DROP, node.plan.path(), item, item.attributes(), List.of(), REDONE);
    }

    /** Joins, once the flow has been accepted and before any processor runs. */
    void join() {
        peers = shared.environment.cluster().join(this).orElseThrow();
        startWaiting();
    }

    Peers peers() {
        return Objects.requireNonNull(peers);
    }

    Ways ways() {
        return ways;
    }

    /** The lock that keeps out deliveries while queues are moved. */
    Lock changing() {
        return change.writeLock();
    }

    /** Does something quick while the flow does not change. */
    <T> T steadily(Supplier<T> action) {
        change.readLock().lock();
        try {
            return action.get();
        } finally {
            change.readLock().unlock();
        }
    }

    /** Fits sidings and threads to the graph, which has just been rewired. */
    void follow() {
        Plan plan = graph.setup().plan();
        Spread spread = new Spread(plan);
        ways = new Ways(this, graph, spread);
        repeating = spread.repeating();
        Set<String> placed = new HashSet<>();
        for (Node node : graph.nodes()) {
            if (node instanceof SourceNode source && node.plan.inCluster().oneNode()) {
                placed.add(node.plan.path());
                place(new Keeper.Duty(source, spread.isRedone(node.plan.path()), true));
            }
        }
        keepers.values().removeIf(keeper -> keeper.isFinishing() && !keeper.isAlive());
        keepers.forEach((path, keeper) -> {
            if (!placed.contains(path)) {
                keeper.dismiss();
            }
        });
        laySidings(plan, placed);
        startWaiting();
    }

    /** Whether another node may have worked on a processor's input already. */
    boolean repeats(String path) {
        return repeating.contains(path);
    }

    /** Drops those of the taken entries whose work has passed to another node, and returns the rest. */
    List<Entry> sift(Node node, List<Entry> taken) {
        if (!node.plan.inCluster().redoable() || taken.stream().noneMatch(entry -> loans.isVoid(entry.item()))) {
            return taken;
        }
        Work work = new Work(shared, 0);
        List<Entry> valid = new ArrayList<>();
        for (Entry entry : taken) {
            if (loans.isVoid(entry.item())) {
                work.commit.remove(entry);
                work.record(voided(node, entry.item()));
                work.tally(node).count(REDONE, 1);
            } else {
                valid.add(entry);
            }
        }
        work.prepare();
        work.submit();
        return valid;
    }

    /** Submits work that has taken entries out of sidings, and puts these where their connections lead now. */
    void forward(List<Entry> entries, Work work) {
        steadily(() -> {
            for (Entry entry : entries) {
                QueueName main = ways.present(entry.queue());
                Optional<Way> way = ways.of(main);
                work.commit.add(
                        way.map(each -> each.link().entrance(entry.item())).orElse(main), entry.item());
                if (way.isEmpty() && graph.has(main.owner())) {
                    graph.attach(main);
                }
            }
            work.prepare();
            work.submit();
            return work;
        });
    }

    void sweep() {
        sweeper.wake();
    }

    boolean isShipping(QueueName outbox) {
        Shipper shipper = shippers.get(outbox);
        return shipper != null && (!shipper.isFinishing() || shipper.isAlive());
    }

    boolean isInTenure(long lease) {
        return keepers.values().stream().map(Keeper::tenure).anyMatch(each -> each != null && each.lease == lease);
    }

    /** Whether the cluster has heard of all that this node has for it. */
    boolean isSettled() {
        return keepers.values().stream().allMatch(Keeper::isSettled)
                && shared.repository.queues().stream()
                        .noneMatch(queue -> Siding.of(queue.name()).isPresent());
    }

    /** The sources that have a lease here. */
    List<String> sourcesHeld() {
        return keepers.entrySet().stream()
                .filter(each -> each.getValue().tenure() != null
                        && each.getValue().bid().isPresent())
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    /** What the cluster holds for a connection, on behalf of all nodes. */
    Volume backlog(Link link) {
        return ways.of(link.queue.name())
                .map(way -> peers().backlog(way.crossing()))
                .orElse(Volume.NONE);
    }

    Volume backlogHere(Link link) {
        return ways.of(link.queue.name())
                .map(way -> peers().backlogHere(way.crossing()))
                .orElse(Volume.NONE);
    }

    /** Why FlowFiles that a processor has routed cannot be sent. */
    Optional<String> problemOf(Node node) {
        return node.outputs.values().stream()
                .flatMap(List::stream)
                .map(link -> shippers.get(Siding.OUTBOX.beside(link.queue.name(), "")))
                .filter(shipper -> shipper != null && !shipper.isFinishing())
                .map(Chore.class::cast)
                .flatMap(chore -> chore.trouble.problem().stream())
                .findFirst()
                .or(() -> Optional.ofNullable(keepers.get(node.plan.path())).flatMap(each -> each.trouble.problem()));
    }

    @Override
    public Map<String, Bid> bids() {
        Map<String, Bid> bids = new TreeMap<>();
        keepers.forEach((path, keeper) -> keeper.bid().ifPresent(bid -> bids.put(path, bid)));
        return bids;
    }

    @Override
    public List<Crossing> crossings() {
        return ways.crossings();
    }

    @Override
    public boolean isLeaving() {
        return shared.handingOver || shared.isStopping();
    }

    @Override
    public void changed() {
        keepers.values().forEach(Keeper::wake);
        graph.nodes().stream().filter(SourceNode.class::isInstance).forEach(Node::signal);
    }

    void close() {
        if (!closed) {
            closed = true;
            List<Chore> chores = new ArrayList<>(keepers.values());
            chores.addAll(shippers.values());
            chores.add(sweeper);
            Chore.end(chores);
            Optional.ofNullable(peers).ifPresent(Peers::close);
        }
    }

    private void place(Keeper.Duty duty) {
        Keeper keeper = keepers.get(duty.node().plan.path());
        if (keeper == null || !keeper.follow(duty)) {
            keeper = new Keeper(this, duty);
            keepers.put(duty.node().plan.path(), keeper);
            waiting.add(keeper);
        }
        duty.node().keeper = keeper;
    }

    private void laySidings(Plan plan, Set<String> placed) {
        Map<Link, List<DurableQueue>> sidings = new HashMap<>();
        Set<QueueName> outboxes = new HashSet<>();
        for (ConnectionPlan connection : plan.connections()) {
            QueueName main = QueueName.of(connection);
            Link link = graph.link(main);
            List<DurableQueue> queues = sidings.computeIfAbsent(link, key -> new ArrayList<>());
            if (placed.contains(connection.from())) {
                for (Siding siding : List.of(Siding.STAGED, Siding.SHIPPED)) {
                    DurableQueue queue = shared.repository.queue(siding.beside(main, connection.from()));
                    queue.onChange(link::changed);
                    if (!queues.contains(queue)) {
                        queues.add(queue);
                    }
                }
            }
            if (connection.balance().isPresent()) {
                DurableQueue outbox = shared.repository.queue(Siding.OUTBOX.beside(main, ""));
                ship(outbox, ways.of(main).orElseThrow());
                outboxes.add(outbox.name());
                queues.add(outbox);
                link.formerOutboxes = formerOutboxes(main);
                link.formerOutboxes.forEach(former -> former.onChange(link::changed));
            }
            link.outbox = connection.balance().isPresent() ? Siding.OUTBOX.beside(main, "") : null;
        }
        sidings.forEach((link, queues) -> link.sidings = List.copyOf(queues));
        shippers.forEach((outbox, shipper) -> {
            if (!outboxes.contains(outbox)) {
                shipper.finish();
            }
        });
    }

    private List<DurableQueue> formerOutboxes(QueueName main) {
        return ways.formerNames(main).stream()
                .map(former -> shared.repository.queue(Siding.OUTBOX.beside(former, "")))
                .toList();
    }

    private void ship(DurableQueue outbox, Way way) {
        Shipper former = shippers.get(outbox.name());
        if (former != null && former.isFinishing()) {
            Chore.end(List.of(former));
        }
        Shipper shipper = former != null && !former.isFinishing() ? former : new Shipper(this, outbox, way);
        shipper.follow(way);
        if (shipper != former) {
            shippers.put(outbox.name(), shipper);
            waiting.add(shipper);
        }
        outbox.onChange(() -> {
            shipper.wake();
            way.link().changed();
        });
    }

    private void startWaiting() {
        if (peers != null) {
            waiting.forEach(Chore::start);
            waiting.clear();
        }
    }
}
