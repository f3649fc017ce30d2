package dev.millrace.engine.run;

import dev.millrace.engine.cluster.Sender;
import dev.millrace.engine.run.ProcessorStatus.Volume;
import dev.millrace.engine.store.DurableQueue;
import dev.millrace.engine.store.Entry;
import dev.millrace.engine.store.Repository;
import dev.millrace.engine.store.StateKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Empties the outbox of a balanced connection into the cluster.
 *
 * <p>Invariant: each FlowFile is sent once. Only durable ones are sent, in order, in a transaction that also marks the
 * last of them, and they leave the outbox afterwards. After a crash or a fault in between, the mark says how much of
 * the outbox has gone already.
 */
final class Shipper extends Chore {
    static final Volume BATCH = new Volume(2000, 8 << 20);

    private static final Duration IDLE = Duration.ofSeconds(1);
    private static final Duration WHILE_FULL = Duration.ofMillis(25);

    private final Membership membership;
    private final Repository repository;
    private final DurableQueue outbox;
    private final String token;
    private volatile Way way;
    private @Nullable Sender sender;
    private @Nullable List<Object> senderRules;
    private long sentUpTo;

    Shipper(Membership membership, DurableQueue outbox, Way way) {
        super("send-" + way.plan().to(), way.from().log);
        this.membership = membership;
        this.repository = membership.shared.repository;
        this.outbox = outbox;
        this.token = tokenOf(repository, way.plan().to());
        this.way = way;
    }

    /** What the marks of a processor's outboxes are kept under. A rename carries it along. */
    static String tokenOf(Repository repository, String taker) {
        return String.valueOf(
                repository.state().of(taker, StateKey.Table.ENGINE).get(Adoption.ID));
    }

    /** The sequence up to which what is in an outbox has been sent. */
    static long sentUpTo(DurableQueue outbox, Optional<Sender.Mark> last) {
        return last.filter(mark -> isQueued(outbox, mark))
                .map(Sender.Mark::sequence)
                .orElse(0L);
    }

    void follow(Way next) {
        way = next;
    }

    @Override
    Duration round() {
        Way now = way;
        if (!repository.canTake(List.of(outbox), repository.durableCommit())) {
            return IDLE;
        }
        Sender open = open(now);
        Volume room = membership.peers().room(now.crossing());
        if (room.count() == 0) {
            return WHILE_FULL;
        }
        Work work = new Work(membership.shared, 0);
        try {
            List<Entry> batch = repository.take(
                    List.of(outbox),
                    (int) Math.min(BATCH.count(), room.count()),
                    Math.min(BATCH.bytes(), room.bytes()),
                    repository.durableCommit());
            batch.forEach(work.commit::remove);
            send(batch, now, open, work);
            work.prepare();
        } catch (RuntimeException | Error e) {
            work.rollback();
            throw e;
        }
        work.submit();
        trouble.succeeded();
        return Duration.ZERO;
    }

    @Override
    void reset() {
        if (sender != null) {
            sender.close();
            sender = null;
        }
    }

    private void send(List<Entry> batch, Way now, Sender open, Work work) {
        List<Entry> going = new ArrayList<>();
        for (Entry entry : batch) {
            Optional<String> damage = entry.item().content().knownDamage();
            if (entry.sequence() <= sentUpTo) {
                work.record(now.sent(entry.item()));
            } else if (membership.loans.isVoid(entry.item())) {
                work.record(Membership.voided(now.from(), entry.item()));
            } else if (damage.isPresent()) {
                work.quarantine(now.to(), entry, damage.get());
            } else {
                work.record(now.sent(entry.item()));
                going.add(entry);
            }
        }
        if (!going.isEmpty()) {
            Entry last = going.get(going.size() - 1);
            open.send(
                    going.stream().map(entry -> Parcels.pack(entry.item())).toList(),
                    new Sender.Mark(last.sequence(), last.item().id()));
        }
    }

    private Sender open(Way now) {
        List<Object> rules = List.of(now.crossing().balance(), now.crossing().limit());
        if (!rules.equals(senderRules)) {
            reset();
        }
        if (sender == null) {
            sender = membership.peers().sender(now.crossing(), token);
            senderRules = rules;
            sentUpTo = sentUpTo(outbox, sender.lastMark());
        }
        return sender;
    }

    /** A folder that was restored from a backup gives out old sequence numbers again, so the id must match too. */
    private static boolean isQueued(DurableQueue outbox, Sender.Mark mark) {
        List<Entry> found = new ArrayList<>();
        outbox.browse(0, mark.sequence(), entry -> !found.add(entry));
        return found.stream()
                .anyMatch(entry ->
                        entry.sequence() == mark.sequence() && entry.item().id().equals(mark.id()));
    }
}
