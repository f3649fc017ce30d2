package dev.millrace.engine.run;

import dev.millrace.engine.store.DurableQueue;
import dev.millrace.engine.store.Item;
import dev.millrace.engine.store.QueueName;
import dev.millrace.engine.store.Siding;
import dev.millrace.flow.plan.ConnectionPlan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A connection at run time: its queue, its penalised FlowFiles, its limits, and the processors at its ends. */
final class Link {
    /** A FlowFile with this attribute is awaited by a caller of this node, and so stays here. */
    private static final String OPEN_REQUEST = "http.context.identifier";

    final DurableQueue queue;
    final DurableQueue penalties;

    // A reload replaces these while the processors at the ends are held.
    volatile List<Node> feeders = List.of();
    volatile List<Taker> takers = List.of();
    private volatile long maxCount = Long.MAX_VALUE;
    private volatile long maxBytes = Long.MAX_VALUE;

    /** It closes a cycle. If it held its feeder back, a full cycle could never move again. */
    volatile boolean loopsBack;

    /** The step that runs in the same pass as the one feeder, so that nothing is queued here. */
    volatile @Nullable StepNode fused;

    /** It is about to be removed, and has no room so that it can drain. */
    volatile boolean closing;

    /** In a cluster, where FlowFiles wait before they reach the queue of this node or of another. */
    volatile List<DurableQueue> sidings = List.of();

    /** The siding that takes all FlowFiles, if the connection is balanced. */
    volatile @Nullable QueueName outbox;

    /** Its outboxes under earlier names. It has no room until they have been swept, which keeps a key's order. */
    volatile List<DurableQueue> formerOutboxes = List.of();

    private final PressureLog pressure = new PressureLog();
    private volatile int turn;

    record Taker(Node node, int priority) {}

    Link(DurableQueue queue, DurableQueue penalties) {
        this.queue = queue;
        this.penalties = penalties;
        queue.onChange(this::changed);
        penalties.onChange(this::changed);
    }

    /** Takes its limits from the first of the connections that it stands for. */
    void configure(ConnectionPlan connection) {
        maxCount = connection.maxCount();
        maxBytes = connection.maxBytes();
    }

    long count() {
        return queue.count() + penalties.count() + inSidings(DurableQueue::count);
    }

    long bytes() {
        return queue.bytes() + penalties.bytes() + inSidings(DurableQueue::bytes);
    }

    /** The queue that a FlowFile which is routed here goes to. */
    QueueName entrance(Item item) {
        QueueName away = outbox;
        return away == null || item.attributes().containsKey(OPEN_REQUEST) ? queue.name() : away;
    }

    /** The siding in which a FlowFile of a run-once source waits for its position to be published. */
    QueueName staging(Item item, String source) {
        return (entrance(item).equals(queue.name()) ? Siding.STAGED : Siding.SHIPPED).beside(queue.name(), source);
    }

    boolean hasStaged(String source) {
        List<QueueName> own =
                List.of(Siding.STAGED.beside(queue.name(), source), Siding.SHIPPED.beside(queue.name(), source));
        return sidings.stream().anyMatch(siding -> siding.count() > 0 && own.contains(siding.name()));
    }

    /** How many more FlowFiles back pressure allows. What this node has received for itself holds back no sender. */
    long room() {
        long count = outbox == null ? count() : inSidings(DurableQueue::count);
        boolean sweeping = outbox != null && formerOutboxes.stream().anyMatch(former -> former.count() > 0);
        return closing || sweeping || roomInBytes() == 0 ? 0 : Math.max(0, maxCount - count);
    }

    long roomInBytes() {
        return Math.max(0, maxBytes - (outbox == null ? bytes() : inSidings(DurableQueue::bytes)));
    }

    /** Whether a processor may take from here, which in a shared queue depends on those ahead of it. */
    boolean isOpenTo(Node node) {
        int own = takers.stream()
                .filter(taker -> taker.node() == node)
                .mapToInt(Taker::priority)
                .max()
                .orElse(0);
        return takers.stream()
                .allMatch(taker -> taker.priority() <= own || taker.node().isOutOfService());
    }

    /** Lets the next processor of a shared queue be the first to hear of new FlowFiles. */
    void takenBy(Node node) {
        for (int i = 0; i < takers.size(); i++) {
            if (takers.get(i).node() == node) {
                turn = i + 1;
            }
        }
    }

    void changed() {
        pressure.check(this);
        List<Taker> inTurn = new ArrayList<>(takers);
        Collections.rotate(inTurn, -turn);
        inTurn.forEach(taker -> taker.node().signal());
        feeders.forEach(Node::signal);
    }

    private long inSidings(ToLongFunction<DurableQueue> measure) {
        List<DurableQueue> all = sidings;
        return all.isEmpty() ? 0 : all.stream().mapToLong(measure).sum();
    }
}
