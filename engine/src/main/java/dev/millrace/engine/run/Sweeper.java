package dev.millrace.engine.run;

import dev.millrace.api.UnavailableException;
import dev.millrace.engine.cluster.Sender;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.store.Commit;
import dev.millrace.engine.store.DurableQueue;
import dev.millrace.engine.store.Entry;
import dev.millrace.engine.store.Item;
import dev.millrace.engine.store.Loans;
import dev.millrace.engine.store.Repository;
import dev.millrace.engine.store.Siding;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Clears the sidings that a crash, a lost role or a change of the flow has left with nobody to empty them. */
final class Sweeper extends Chore {
    private static final Duration IDLE = Duration.ofSeconds(1);
    private static final int BATCH = 1000;

    private final Membership membership;
    private final Repository repository;

    Sweeper(Membership membership) {
        super("sweeper", membership.shared.environment.engineLog());
        this.membership = membership;
        this.repository = membership.shared.repository;
    }

    @Override
    Duration round() {
        boolean swept = false;
        RuntimeException fault = null;
        for (DurableQueue queue : repository.queues()) {
            Optional<Siding> siding = Siding.of(queue.name());
            try {
                if (siding.isPresent()) {
                    swept |= siding.get() == Siding.OUTBOX ? sweepOutbox(queue) : sweepStaged(queue, siding.get());
                }
            } catch (UnavailableException e) {
                // Sources wait for their sidings, so one connection's trouble must not hold up the others.
                fault = e;
                if (isFinishing()) {
                    break;
                }
            }
        }
        if (fault != null) {
            throw fault;
        }
        trouble.succeeded();
        return swept ? Duration.ZERO : IDLE;
    }

    /** The last shipper may have sent a batch without hearing so, or without living to take it out. */
    private boolean sweepOutbox(DurableQueue outbox) {
        Ways ways = membership.steadily(membership::ways);
        if (membership.isShipping(outbox.name())) {
            return false;
        }
        Optional<Way> way = ways.of(outbox.name());
        String taker = way.map(each -> each.plan().to()).orElse(outbox.name().owner());
        String token = Shipper.tokenOf(repository, taker);
        Optional<Sender.Mark> mark = membership.peers().lastMark(Ways.nameOf(Siding.mainOf(outbox.name())), token);
        long sentUpTo = Shipper.sentUpTo(outbox, mark);
        boolean swept = false;
        while (!isFinishing() && membership.steadily(() -> isCurrent(ways) && forward(outbox, way, sentUpTo))) {
            swept = true;
        }
        return swept;
    }

    /** Under a later flow, the outbox may have had a shipper again. */
    @SuppressWarnings("ReferenceEquality") // There is one for each version of the flow.
    private boolean isCurrent(Ways ways) {
        return membership.ways() == ways;
    }

    private boolean forward(DurableQueue outbox, Optional<Way> way, long sentUpTo) {
        List<Entry> entries = repository.takeDurable(outbox.name(), BATCH);
        Work work = new Work(membership.shared, 0);
        List<Entry> unsent = new ArrayList<>();
        for (Entry entry : entries) {
            work.commit.remove(entry);
            if (entry.sequence() > sentUpTo) {
                unsent.add(entry);
            } else {
                way.ifPresent(each -> work.record(each.sent(entry.item())));
            }
        }
        membership.forward(unsent, work);
        return !entries.isEmpty();
    }

    private boolean sweepStaged(DurableQueue queue, Siding siding) {
        List<Long> head = new ArrayList<>();
        queue.browse(entry -> !head.add(Loans.leaseOf(entry.item().origin())));
        if (head.isEmpty() || membership.isInTenure(head.get(0))) {
            return false;
        }
        long lease = head.get(0);
        long published = membership.peers().receipts().stream()
                .filter(receipt -> Loans.leaseOf(receipt) == lease)
                .mapToLong(Loans::numberOf)
                .max()
                .orElse(0);
        Work work = new Work(membership.shared, 0);
        List<Entry> going = new ArrayList<>();
        List<Entry> entries = repository.takeDurable(queue.name(), BATCH);
        Commit others = repository.begin(0);
        for (Entry entry : entries) {
            Item item = entry.item();
            if (Loans.leaseOf(item.origin()) != lease) {
                others.remove(entry);
                continue;
            }
            work.commit.remove(entry);
            String path = queue.name().owner();
            if (Loans.numberOf(item.origin()) > published) {
                work.record(new Event(Event.Type.DROP, path, item, item.attributes(), List.of(), Membership.REDONE));
            } else if (siding == Siding.STAGED) {
                going.add(entry);
            }
        }
        repository.rollback(others);
        membership.forward(going, work);
        repository.awaitDurable();
        return !entries.isEmpty();
    }
}
