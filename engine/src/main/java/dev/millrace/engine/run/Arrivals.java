package dev.millrace.engine.run;

import dev.millrace.api.DataException;
import dev.millrace.api.UnavailableException;
import dev.millrace.api.Workspace;
import dev.millrace.engine.cluster.Inbox;
import dev.millrace.engine.content.Slices;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.run.ProcessorStatus.Volume;
import dev.millrace.engine.store.Item;
import dev.millrace.engine.store.Loans;
import dev.millrace.engine.store.StateKey;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;

/** Puts what comes over one crossing into its connection's queue on this node. */
final class Arrivals implements Inbox {
    static final String NOTE = "crossing:";

    /** A node takes little ahead of its need, so that a slow one shows in the cluster's backlog and gets less. */
    private static final Volume AHEAD = new Volume(1000, 32 << 20);

    private static final long HEAP_BUDGET = 2 << 20;

    private final Membership membership;
    private final Shared shared;
    private final String name;

    Arrivals(Membership membership, String name) {
        this.membership = membership;
        this.shared = membership.shared;
        this.name = name;
    }

    @Override
    public Volume room() {
        Way way = membership.ways().named(name).orElse(null);
        if (way == null || shared.reserve.isReached()) {
            return Volume.NONE;
        }
        long count = Math.min(AHEAD.count(), way.plan().maxCount())
                - way.link().queue.count();
        long bytes = Math.min(AHEAD.bytes(), way.plan().maxBytes())
                - way.link().queue.bytes();
        return count > 0
                        && bytes > 0
                        && way.link().penalties.count() < way.plan().maxCount()
                ? new Volume(count, bytes)
                : Volume.NONE;
    }

    @Override
    public long beginLease(boolean redone) {
        return membership.loans.begin(redone);
    }

    @Override
    public void resumeLease(long lease) {
        membership.loans.resume(lease);
    }

    @Override
    public void endLease(long lease) {
        membership.loans.end(lease);
    }

    @Override
    public OptionalLong oldestLoan(long lease) {
        OptionalLong oldest = membership.loans.oldest(lease);
        shared.repository.awaitDurable();
        return oldest;
    }

    @Override
    public Optional<String> note(String key) {
        return membership.steadily(() -> Optional.ofNullable(shared.repository
                .state()
                .of(way().plan().to(), StateKey.Table.ENGINE)
                .get(NOTE + key)));
    }

    @Override
    public Delivery begin() {
        return new Arrival();
    }

    private Way way() {
        return membership
                .ways()
                .named(name)
                .orElseThrow(() -> new UnavailableException("The connection " + name + " has left the flow."));
    }

    private final class Arrival implements Delivery {
        private final Work work = new Work(shared, HEAP_BUDGET);
        private final List<Item> items = new ArrayList<>();
        private final List<String> faults = new ArrayList<>();
        private final Map<String, String> notes = new HashMap<>();
        private boolean submitted;

        @Override
        public void add(InputStream parcel, long lease, long number) throws IOException {
            try {
                items.add(Parcels.unpack(parcel, Loans.origin(lease, number), work.commit.scratch()));
            } catch (DataException e) {
                faults.add(String.valueOf(e.getMessage()));
            }
        }

        @Override
        public void note(String key, String value) {
            notes.put(key, value);
        }

        @Override
        public void commit() {
            shared.repository.awaitRoom();
            submitted = membership.steadily(() -> submit(way()));
            shared.repository.awaitDurable();
        }

        @Override
        public void close() {
            if (!submitted) {
                work.rollback();
            }
        }

        private boolean submit(Way way) {
            String path = way.plan().to();
            for (Item item : items) {
                work.commit.add(way.link().queue.name(), item);
                work.record(new Event(Event.Type.RECEIVE, path, item, item.attributes(), List.of(), Way.ADDRESS));
            }
            for (String cause : faults) {
                UUID id = work.ids.next();
                Map<String, String> attributes = Map.of(Workspace.FAILURE_CAUSE, cause);
                Slices nothing = work.commit.scratch().content(new byte[0]);
                work.commit.add(
                        way.to().failures, new Item(id, id, work.nowMillis(), work.nowMillis(), attributes, nothing));
                work.tally(way.to()).failed++;
                work.tally(way.to()).lastCause = cause;
            }
            notes.forEach((key, value) ->
                    work.commit.set(new StateKey(path, StateKey.Table.ENGINE, NOTE + key), Optional.of(value)));
            work.prepare();
            work.submit();
            return true;
        }
    }
}
