package dev.millrace.engine.run;

import dev.millrace.api.UnavailableException;
import dev.millrace.engine.cluster.Crossing;
import dev.millrace.engine.cluster.Host;
import dev.millrace.engine.cluster.Lease;
import dev.millrace.engine.cluster.Parcel;
import dev.millrace.engine.cluster.Peers;
import dev.millrace.engine.store.Entry;
import dev.millrace.engine.store.Loans;
import dev.millrace.engine.store.QueueName;
import dev.millrace.engine.store.Repository;
import dev.millrace.engine.store.Siding;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Holds the lease of one run-once source while the cluster places it here, and publishes its commits.
 *
 * <p>Invariant: the shared position never passes data that could be lost with the role, and nothing before it is taken
 * twice unless that is harmless. There are two ways to hold that.
 *
 * <ul>
 *   <li>If all that follows can be redone, FlowFiles go on at once, and a position is published when they are finished.
 *       After a crash the next owner takes the rest again, and this node drops its own copies.
 *   <li>Otherwise they wait in sidings. One transaction publishes their position, sends those of balanced connections
 *       and leaves a receipt. Only then do the others go on, or is anything outside told. After a crash, {@link
 *       Sweeper} lets those go on that the receipt covers, and drops the rest, which the next owner takes again.
 * </ul>
 */
final class Keeper extends Chore {
    private static final Duration IDLE = Duration.ofMillis(500);
    private static final Duration WHILE_WAITING = Duration.ofMillis(25);

    /** Positions of work that can be redone are published no more often than this. */
    private static final Duration BETWEEN_POSITIONS = Duration.ofMillis(100);

    private final Membership membership;
    private final Repository repository;
    private final String path;
    private volatile Duty duty;
    private volatile @Nullable Tenure tenure;
    private volatile @Nullable Lease lease;

    /**
     * What the flow asks of it.
     *
     * @param inFlow false once the source is gone, or runs on every node
     */
    record Duty(SourceNode node, boolean redone, boolean inFlow) {}

    Keeper(Membership membership, Duty duty) {
        super("place-" + duty.node().plan.path(), duty.node().log);
        this.membership = membership;
        this.repository = membership.shared.repository;
        this.path = duty.node().plan.path();
        this.duty = duty;
    }

    /** Returns false if it is too late, as the thread is ending. */
    synchronized boolean follow(Duty next) {
        duty = next;
        wake();
        return !isFinishing();
    }

    synchronized void dismiss() {
        duty = new Duty(duty.node(), duty.redone(), false);
        wake();
    }

    @Nullable
    Tenure tenure() {
        return tenure;
    }

    /** A source that stops keeps its place until what it has taken is published. */
    Optional<Host.Bid> bid() {
        if (duty.inFlow() && SharedState.isUnshared(repository, path)) {
            return Optional.of(Host.Bid.INSISTS);
        }
        return isWanted() || !isSettled() || (tenure != null && duty.node().isInCall())
                ? Optional.of(Host.Bid.WILLING)
                : Optional.empty();
    }

    /** Whether the source may take anything new. */
    boolean admits(Tenure own) {
        Lease held = lease;
        return !own.hasEnded()
                && !own.isFull()
                && own.redone == duty.redone()
                && held != null
                && held.isHeld()
                && whereabouts() == Peers.Whereabouts.HERE;
    }

    Peers.Whereabouts whereabouts() {
        return membership.peers().whereabouts(path);
    }

    boolean isStandby() {
        return lease == null && owner().isPresent();
    }

    Optional<String> owner() {
        return membership.peers().ownerOf(path);
    }

    boolean isSettled() {
        Tenure now = tenure;
        return now == null || now.isSettled();
    }

    @Override
    Duration round() {
        Tenure now = tenure;
        Lease held = lease;
        if (now == null || held == null) {
            return begin();
        }
        boolean outdated = now.redone != duty.redone() || !duty.inFlow();
        if (!held.isHeld() || (outdated && now.isSettled() && !duty.node().isInCall())) {
            reset();
            return Duration.ZERO;
        }
        if (!now.nextStaged().stream().allMatch(this::hasRoom)) {
            return WHILE_WAITING;
        }
        Optional<Tenure.Page> due = now.takeDue();
        if (due.isPresent()) {
            publish(now, held, due.get());
            now.published(due.get());
            duty.node().signal();
        }
        if (now.redone && (due.isPresent() || !now.isSettled())) {
            rest(BETWEEN_POSITIONS);
            return Duration.ZERO;
        }
        return due.isPresent() ? Duration.ZERO : IDLE;
    }

    @Override
    void reset() {
        Tenure ending = tenure;
        if (ending != null) {
            ending.end();
        }
        Lease held = lease;
        if (held != null) {
            held.close();
        }
        lease = null;
        tenure = null;
        membership.sweep();
        duty.node().signal();
    }

    private boolean isWanted() {
        return duty.inFlow() && !duty.node().plan.disabled() && !membership.shared.handingOver;
    }

    private Duration begin() {
        synchronized (this) {
            if (!duty.inFlow()) {
                finish();
                return Duration.ZERO;
            }
        }
        Lease held = lease;
        if (held != null && !held.isHeld()) {
            reset();
            return Duration.ZERO;
        }
        if (whereabouts() != Peers.Whereabouts.HERE || bid().isEmpty()) {
            if (whereabouts() != Peers.Whereabouts.IN_DOUBT) {
                trouble.succeeded();
            }
            return IDLE;
        }
        SourceNode node = duty.node();
        if (held == null) {
            held = membership.peers().acquire(path, crossings());
            lease = held;
        }
        // Only now, since the sweeper needs the outcome of a transaction that fencing has just ended.
        if (node.hasStaged() || !held.isHeld()) {
            membership.sweep();
            return WHILE_WAITING;
        }
        SharedState.adopt(held, node, membership.peers());
        tenure = new Tenure(membership.loans, duty.redone(), this::wake);
        trouble.succeeded();
        node.log.info("Runs on this node now.");
        duty.node().signal();
        return Duration.ZERO;
    }

    private List<Crossing> crossings() {
        return membership.ways().all().stream()
                .filter(way -> way.plan().from().equals(path))
                .map(Way::crossing)
                .toList();
    }

    private boolean hasRoom(QueueName siding) {
        return shipment(siding)
                .map(way -> membership.peers().room(way.crossing()).count() > 0)
                .orElse(true);
    }

    private Optional<Way> shipment(QueueName siding) {
        return Siding.of(siding)
                .filter(Siding.SHIPPED::equals)
                .map(shipped -> membership
                        .ways()
                        .of(siding)
                        .filter(way -> way.crossing().balance().isPresent())
                        .orElseThrow(Keeper::changed));
    }

    private void publish(Tenure now, Lease held, Tenure.Page page) {
        repository.awaitDurable();
        if (page.staged.isEmpty()) {
            if (!page.changes.isEmpty() || !now.redone) {
                held.publish(page.changes, Map.of(), Optional.empty());
            }
            return;
        }
        Work work = new Work(membership.shared, 0);
        List<Entry> staying = new ArrayList<>();
        try {
            Map<Crossing, List<Parcel>> parcels = new LinkedHashMap<>();
            page.staged.forEach((siding, count) -> {
                List<Entry> entries = take(siding, count, now, page, work);
                shipment(siding)
                        .ifPresentOrElse(
                                way -> entries.forEach(entry -> {
                                    parcels.computeIfAbsent(way.crossing(), key -> new ArrayList<>())
                                            .add(Parcels.pack(entry.item()));
                                    work.record(way.sent(entry.item()));
                                }),
                                () -> staying.addAll(entries));
            });
            held.publish(page.changes, parcels, Optional.of(Loans.origin(now.lease, page.last)));
        } catch (RuntimeException | Error e) {
            work.rollback();
            throw e;
        }
        membership.forward(staying, work);
        // A receipt of the next tenure replaces this one, so the sidings must not come back after a power cut.
        repository.awaitDurable();
    }

    private List<Entry> take(QueueName siding, int count, Tenure now, Tenure.Page page, Work work) {
        List<Entry> entries = new ArrayList<>();
        while (entries.size() < count) {
            List<Entry> more = repository.takeDurable(siding, count - entries.size());
            more.forEach(work.commit::remove);
            if (more.isEmpty()
                    || more.stream()
                            .map(entry -> entry.item().origin())
                            .anyMatch(loan -> Loans.leaseOf(loan) != now.lease || Loans.numberOf(loan) > page.last)) {
                throw changed();
            }
            entries.addAll(more);
        }
        return entries;
    }

    private static UnavailableException changed() {
        return new UnavailableException("A connection of the source has changed, so it begins again from the last"
                + " position that was shared.");
    }

    private static void rest(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
