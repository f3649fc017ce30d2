package dev.millrace.engine.run;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.State;
import dev.millrace.api.Transaction;
import dev.millrace.api.UnavailableException;
import dev.millrace.engine.content.Slices;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.run.ProcessorStatus.Volume;
import dev.millrace.engine.store.Attributes;
import dev.millrace.engine.store.DurableQueue;
import dev.millrace.engine.store.Entry;
import dev.millrace.engine.store.Item;
import dev.millrace.engine.store.Loans;
import dev.millrace.engine.store.QueueName;
import dev.millrace.engine.store.Repository;
import dev.millrace.flow.plan.Retry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** The engine's {@link Transaction}. Nothing that it does is seen by others until the commit. */
final class WorkerTransaction extends ProcessorWorkspace implements Transaction {
    private static final long HEAP_BUDGET = 2 << 20;

    private final WorkerNode worker;
    private final Repository repository;
    private final Lock gate;
    private final Thread beganOn = Thread.currentThread();
    private final TransactionState state;
    private final Map<UUID, Entry> taken = new LinkedHashMap<>();
    private final Set<UUID> decided = new HashSet<>();
    private final List<Action> actions = new ArrayList<>();
    private final List<Runnable> laterEvents = new ArrayList<>();
    private final @Nullable Tenure tenure;
    private Tenure.@Nullable Page page;
    private boolean ended;

    WorkerTransaction(WorkerNode worker) {
        super(worker, new Work(worker.shared, HEAP_BUDGET));
        this.worker = worker;
        this.tenure = worker.tenure();
        this.gate = worker.gate.readLock();
        this.repository = worker.shared.repository;
        this.state = new TransactionState(repository.state(), worker.plan.path());
    }

    @Override
    public List<FlowFile> take(int maxCount, long maxBytes) {
        requireOpen();
        List<FlowFile> input;
        gate.lock();
        try {
            long count = Math.min(maxCount, Math.max(1, node.room()));
            input = accept(node.take(count, maxBytes, repository.durableCommit()));
        } finally {
            gate.unlock();
        }
        if (!input.isEmpty() && worker instanceof TaskNode task) {
            task.tookInput();
        }
        return input;
    }

    @Override
    public List<FlowFile> takeHeld(String bin, int maxCount) {
        requireOpen();
        requireInFlow();
        List<FlowFile> held = accept(node.sift(repository.takeDurable(bin(bin), maxCount)));
        held.forEach(flowFile -> fates.accountFor(flowFile.id()));
        return held;
    }

    @Override
    public Map<String, Bin> bins() {
        Map<String, Bin> bins = new TreeMap<>();
        for (DurableQueue queue : repository.queues()) {
            if (queue.name().equals(bin(queue.name().detail()))) {
                bins.put(queue.name().detail(), new Bin(queue.count(), queue.bytes()));
            }
        }
        return bins;
    }

    @Override
    public FlowFile create(Map<String, String> attributes, Content content) {
        UUID id = work.ids.next();
        long now = work.nowMillis();
        Item item = new Item(id, id, now, now, Attributes.copyOf(attributes), (Slices) content);
        born(item, item, Event.Type.CREATE, List.of());
        return item;
    }

    @Override
    public FlowFile join(List<FlowFile> parents, Map<String, String> attributes, Content content) {
        Item first = (Item) parents.get(0);
        Item item = first.child(work.ids.next(), work.nowMillis(), content).withOnly(attributes);
        // It must not be dropped with the lease of one parent, since it holds the data of all.
        item = Loans.isRedone(item.origin()) ? Loans.unlent(item) : item;
        born(item, first, Event.Type.JOIN, parents.stream().map(FlowFile::id).toList());
        return item;
    }

    @Override
    public void route(FlowFile flowFile, String relationship) {
        Entry entry = taken.get(flowFile.id());
        Retry retry = node.plan.retry();
        if (entry != null
                && entry.queue().kind() == QueueName.Kind.INPUT
                && retry.applies(relationship, entry.retries())) {
            putBack(entry, entry.retries() + 1, retry.delay(entry.retries()));
            count("retries", 1);
        } else {
            super.route(flowFile, relationship);
            decide(flowFile);
        }
    }

    @Override
    public void drop(FlowFile flowFile) {
        Item item = own(flowFile);
        if (taken.containsKey(item.id())) {
            laterEvents.add(() -> record(Event.Type.DROP, item, ""));
            fates.ended(item);
        }
        decide(item);
    }

    @Override
    public void penalize(FlowFile flowFile) {
        penalize(flowFile, node.plan.penalty());
    }

    @Override
    public void penalize(FlowFile flowFile, Duration delay) {
        Entry entry = taken.get(flowFile.id());
        if (entry == null || entry.queue().kind() != QueueName.Kind.INPUT) {
            throw new IllegalArgumentException("Only a FlowFile that was taken from a connection can be penalised.");
        }
        putBack(entry, entry.retries(), delay);
    }

    @Override
    public void hold(FlowFile flowFile, String bin) {
        Item item = own(flowFile);
        Entry entry = taken.get(item.id());
        boolean unchanged = entry != null && entry.item().equals(item) && !decided.contains(item.id());
        work.commit.add(bin(bin), unchanged ? item : recordChange(item, ""));
        decide(item);
    }

    @Override
    public State state() {
        return state;
    }

    @Override
    public void received(FlowFile flowFile, String address) {
        Item item = own(flowFile);
        laterEvents.add(() -> record(Event.Type.RECEIVE, item, address));
    }

    @Override
    public void received(FlowFile flowFile, String address, long offset, long length) {
        Item item = own(flowFile);
        Event.Span span = new Event.Span(offset, length);
        Event event =
                new Event(Event.Type.RECEIVE, node.plan.path(), item, item.attributes(), List.of(), address, span);
        laterEvents.add(() -> work.record(event));
    }

    @Override
    public void sent(FlowFile flowFile, String address) {
        record(Event.Type.SEND, (Item) flowFile, address);
        fates.sent((Item) flowFile);
    }

    @Override
    public void afterDurable(Action action) {
        actions.add(action);
    }

    @Override
    public void commit() {
        gate.lock();
        if (tenure != null) {
            tenure.order.lock();
        }
        try {
            commitInGate();
        } finally {
            if (tenure != null) {
                tenure.order.unlock();
            }
            gate.unlock();
        }
    }

    private void commitInGate() {
        requireOpen();
        boolean changed;
        try {
            requireInFlow();
            if (tenure != null) {
                page = tenure.newPage();
            } else if (worker.isAway()) {
                throw Tenure.over();
            }
            if (!decided.containsAll(taken.keySet())) {
                throw new IllegalStateException(node.plan.type().getSimpleName()
                        + " took a FlowFile and did not route, drop, hold or penalise it.");
            }
            settle();
            fates.countEnds(work.tally(node));
            laterEvents.forEach(Runnable::run);
            state.addTo(work.commit, page);
            work.prepare();
            changed = !work.commit.changesNothing();
            if (changed || !actions.isEmpty()) {
                submit();
            } else {
                work.rollback();
                node.totals.add(work.tally(node));
            }
        } catch (RuntimeException | Error e) {
            rollback();
            throw e;
        }
        ended = true;
        worker.transactionEnded(this, changed);
    }

    @Override
    public void commitAndWait() {
        commit();
        repository.awaitDurable();
        if (tenure != null) {
            tenure.awaitPublished();
        }
    }

    @Override
    public void rollback() {
        gate.lock();
        try {
            requireOpen();
            ended = true;
            work.rollback();
            worker.transactionEnded(this, false);
        } finally {
            gate.unlock();
        }
    }

    @Override
    public void close() {
        if (!ended) {
            rollback();
        }
    }

    @Override
    void deliver(Link link, Item item) {
        if (tenure == null || page == null) {
            work.commit.add(link.entrance(item), item);
            return;
        }
        QueueName queue = tenure.redone ? link.entrance(item) : link.staging(item, node.plan.path());
        work.commit.add(queue, item.withOrigin(Loans.origin(tenure.lease, page.first)));
        page.volume = page.volume.plus(new Volume(1, item.content().size()));
        if (!tenure.redone) {
            page.staged.merge(queue, 1, Integer::sum);
        }
    }

    boolean wasBegunOnThisThread() {
        return beganOn.equals(Thread.currentThread());
    }

    private void submit() {
        if (!actions.isEmpty() && page != null) {
            page.afterwards.add(() -> worker.runWhenFree(actions));
        } else if (!actions.isEmpty()) {
            work.commit.whenDurable(() -> worker.runWhenFree(actions));
        }
        repository.awaitRoom();
        work.submit();
        if (tenure != null && page != null) {
            tenure.write(page);
        }
    }

    private List<FlowFile> accept(List<Entry> entries) {
        List<FlowFile> accepted = new ArrayList<>(entries.size());
        // Noted first, so that a rollback returns them all if one cannot be read.
        entries.forEach(work.commit::remove);
        for (Entry entry : entries) {
            Optional<String> damage = entry.item().content().knownDamage();
            if (damage.isPresent()) {
                work.quarantine(node, entry, damage.get());
            } else {
                taken.put(entry.item().id(), entry);
                arrived(entry.item());
                accepted.add(entry.item());
            }
        }
        return accepted;
    }

    private void decide(FlowFile flowFile) {
        Entry entry = taken.get(flowFile.id());
        if (decided.add(flowFile.id()) && entry != null && entry.queue().kind() == QueueName.Kind.INPUT) {
            countInput(entry.queue(), entry.item());
        }
    }

    private void putBack(Entry entry, int retries, Duration delay) {
        if (decided.add(entry.item().id())) {
            work.penalize(entry.queue(), entry.item(), retries, delay);
        }
    }

    private QueueName bin(String name) {
        return new QueueName(node.plan.path(), QueueName.Kind.BIN, name);
    }

    private void requireOpen() {
        if (ended) {
            throw new IllegalStateException("The transaction has already ended.");
        }
    }

    private void requireInFlow() {
        if (node.fenced) {
            throw new UnavailableException("'" + node.plan.path() + "' has been stopped.");
        }
    }
}
