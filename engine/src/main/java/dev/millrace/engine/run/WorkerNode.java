package dev.millrace.engine.run;

import dev.millrace.api.Transaction;
import dev.millrace.api.Worker;
import dev.millrace.flow.plan.ProcessorPlan;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The life of a processor that runs its own transactions: recovery first and after every failure, the actions that wait
 * for durability, finishing and stopping. Subclasses decide when it has work.
 */
abstract class WorkerNode extends Node {
    private static final long SHORTEST_PAUSE = Duration.ofMillis(2).toNanos();
    private static final long LONGEST_PAUSE = Duration.ofMillis(250).toNanos();

    private final Queue<Transaction.Action> actions = new ConcurrentLinkedQueue<>();
    private final Set<WorkerTransaction> open = ConcurrentHashMap.newKeySet();
    private final AtomicReference<Instant> wake = new AtomicReference<>(Instant.MAX);
    private final AtomicLong commits = new AtomicLong();
    private @Nullable Worker worker;
    private boolean exclusive;
    private boolean recovered;
    private boolean unfinished = true;
    private boolean finishRequested;
    private boolean stopped;
    private boolean gaveUp;
    private long pause;
    private long pausedUntil = System.nanoTime();
    int running;

    /** Whether a call is in progress, for threads other than the dispatcher's. */
    private volatile boolean inCall;

    WorkerNode(Shared shared, ProcessorPlan plan, Position position, Tally totals) {
        super(shared, plan, position, totals);
    }

    /** Starts calls for the processor's own work, if it has any. */
    abstract void advanceWork();

    /** Whether a failed call is the last of this run. */
    boolean givesUpOn(Throwable error) {
        return false;
    }

    /** Whether it is a run-once source that this node cannot run now. */
    boolean isAway() {
        return false;
    }

    /** Follows a source from node to node, and says whether its instance may be called. */
    boolean settleIn() {
        return true;
    }

    /** The spell on this node in which a run-once source's transactions commit. */
    @Nullable
    Tenure tenure() {
        return null;
    }

    /** Replaces the instance by one that has not recovered, once no call is in progress. */
    final void renew(Transaction.Action replacement, Runnable then) {
        recovered = false;
        finishRequested = false;
        startAlone(
                () -> {
                    dispose();
                    actions.clear();
                    replacement.run();
                },
                () -> {
                    ended(null);
                    then.run();
                });
    }

    /** Returns once all commits so far are safe to act on outside. */
    final void awaitSafe() {
        shared.repository.awaitDurable();
        Tenure tenure = tenure();
        if (tenure != null) {
            tenure.awaitPublished();
        }
    }

    final boolean isInCall() {
        return inCall;
    }

    final boolean hasGivenUp() {
        return gaveUp;
    }

    final Worker worker() {
        return Objects.requireNonNull(worker);
    }

    @Override
    final void attach(Object instance) {
        worker = (Worker) instance;
    }

    final WorkerTransaction begin() {
        WorkerTransaction transaction = new WorkerTransaction(this);
        open.add(transaction);
        return transaction;
    }

    final void transactionEnded(WorkerTransaction transaction, boolean changedAnything) {
        open.remove(transaction);
        if (changedAnything) {
            commits.incrementAndGet();
        }
    }

    final void runWhenFree(List<Transaction.Action> durable) {
        actions.addAll(durable);
        signal();
    }

    final void wakeAt(Instant time) {
        wake.accumulateAndGet(time, (left, right) -> left.isBefore(right) ? left : right);
        signal();
    }

    /** Whether the processor has done anything since it last finished. */
    final boolean isUnfinished() {
        return unfinished && !plan.disabled() && !gaveUp && !isAway();
    }

    final void requestFinish() {
        finishRequested = true;
        look();
    }

    final boolean hasStopped() {
        return stopped || plan.disabled() || gaveUp;
    }

    @Override
    final boolean isBusy() {
        return running > 0 || (!actions.isEmpty() && !stopped);
    }

    @Override
    final boolean isCalling() {
        return running > 0;
    }

    @Override
    final boolean isAtRest() {
        return hasStopped() && !isCalling();
    }

    @Override
    boolean hasWorkLeft() {
        return super.hasWorkLeft() || (!isOutOfService() && (!recovered || finishRequested));
    }

    /** A recovery that waits for a destination that is down has nothing to complete, so it is not waited for. */
    @Override
    final void retire() {
        if (!recovered && trouble.problem().isPresent()) {
            calls.interrupt();
        }
        super.retire();
    }

    /** Returns what transactions that outlive their calls have taken. */
    @Override
    final void dispose() {
        gate.writeLock().lock();
        try {
            List.copyOf(open).forEach(Transaction::close);
        } finally {
            gate.writeLock().unlock();
        }
    }

    @Override
    boolean isWaiting() {
        return super.isWaiting() || (!plan.disabled() && (!recovered || finishRequested));
    }

    @Override
    final void advance() {
        if (exclusive || stopped || gaveUp) {
            return;
        }
        if (isEnding()) {
            startAlone(this::stop, () -> stopped = true);
        } else if (trouble.remainingNanos() > 0) {
            sleep(trouble.remainingNanos());
        } else if (!settleIn()) {
            return;
        } else if (!recovered) {
            startAlone(this::recover, () -> recovered = true);
        } else if (!actions.isEmpty()) {
            startAlone(this::runActions, () -> {});
        } else if (finishRequested) {
            startAlone(worker()::finish, () -> {
                finishRequested = false;
                unfinished = false;
                ended(null);
            });
        } else {
            advanceWork();
        }
    }

    /** Whether a wake-up that the processor asked for is due. It is then used up. */
    final boolean takeWake() {
        Instant time = Objects.requireNonNull(wake.get());
        if (time.equals(Instant.MAX)) {
            return false;
        }
        Instant now = shared.environment.clock().instant();
        if (time.isAfter(now)) {
            sleep(Duration.between(now, time));
            return false;
        }
        return wake.compareAndSet(time, Instant.MAX) || takeWake();
    }

    /** Whether the last calls did nothing, and the next must wait a little so as not to spin. */
    final boolean isPaused() {
        long left = pausedUntil - System.nanoTime();
        if (left > 0) {
            sleep(left);
        }
        return left > 0;
    }

    final void pauseLonger() {
        pauseFor(Math.min(LONGEST_PAUSE, Math.max(SHORTEST_PAUSE, 2 * pause)));
    }

    final void pauseFor(long nanos) {
        pause = nanos;
        pausedUntil = System.nanoTime() + nanos;
    }

    /** Starts a call of the processor's own work. On success, the dispatcher hears whether it committed anything. */
    final void startWork(Transaction.Action call, Consumer<Boolean> then) {
        long before = commits.get();
        start(call, () -> {
            boolean progressed = commits.get() != before;
            unfinished |= progressed;
            if (recovered) {
                ended(null);
            }
            then.accept(progressed);
        });
    }

    private void startAlone(Transaction.Action call, Runnable then) {
        if (running == 0) {
            exclusive = true;
            start(call, then);
        }
    }

    private void start(Transaction.Action call, Runnable then) {
        running++;
        inCall = true;
        shared.dispatcher.workers().execute(() -> {
            calls.enter();
            totals.callBegan();
            Throwable error = attempt(call);
            totals.callEnded();
            calls.leave();
            shared.dispatcher.post(() -> {
                running--;
                inCall = running > 0;
                exclusive = false;
                if (error == null) {
                    then.run();
                } else {
                    recovered = false;
                    unfinished = true;
                    if (!retiring && !hasJustLostItsPlace()) {
                        ended(error);
                    }
                    gaveUp = actions.isEmpty() && givesUpOn(error);
                }
                afterCall();
                look();
                shared.settled.run();
            });
        });
    }

    private boolean hasJustLostItsPlace() {
        Tenure tenure = tenure();
        return tenure != null && tenure.hasEnded();
    }

    private @Nullable Throwable attempt(Transaction.Action call) {
        try {
            call.run();
            return null;
        } catch (Throwable e) {
            open.stream()
                    .filter(WorkerTransaction::wasBegunOnThisThread)
                    .toList()
                    .forEach(Transaction::close);
            return e;
        }
    }

    private void recover() throws Exception {
        awaitSafe();
        runActions();
        worker().recover();
    }

    private void runActions() throws Exception {
        for (Transaction.Action action = actions.poll(); action != null; action = actions.poll()) {
            action.run();
        }
    }

    /** A processor whose last call failed is not asked to stop: its recovery at the next start does that work. */
    private void stop() {
        Throwable error = attempt(() -> {
            if (recovered && !isAway()) {
                awaitSafe();
                runActions();
                worker().stop();
                awaitSafe();
                runActions();
            }
        });
        if (error != null) {
            log.warn("Did not stop cleanly, so the next start completes its work: " + Trouble.describe(error));
        }
    }
}
