package dev.millrace.engine.run;

import dev.millrace.api.DataException;
import dev.millrace.api.Log;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.store.DurableQueue;
import dev.millrace.engine.store.Entry;
import dev.millrace.engine.store.QueueName;
import dev.millrace.engine.store.Transfers;
import dev.millrace.flow.plan.ProcessorPlan;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A processor in a running flow. It holds no thread: a signal makes the dispatcher look at it, and start what can run.
 * Its links change only while it is held, and the rest of its state belongs to the dispatcher's thread.
 */
abstract class Node {
    /** A wait by the wall clock is cut into pieces, so that a jump of the clock is noticed. */
    private static final Duration LONGEST_SLEEP = Duration.ofSeconds(5);

    private static final Duration PREDECESSOR_RECHECK = Duration.ofMillis(250);
    private static final long FAILURE_LOG_INTERVAL = Duration.ofSeconds(5).toNanos();

    final Shared shared;
    final Position position;
    final Log log;
    final Trouble trouble;
    final Tally totals;
    final QueueName failures;
    final @Nullable Firings firings;
    final Calls calls = new Calls();

    /** A worker takes and commits under the read lock, and its links change under the write lock. */
    final ReadWriteLock gate = new ReentrantReadWriteLock();

    volatile ProcessorPlan plan;
    volatile List<Link> inputs = List.of();
    volatile Map<String, List<Link>> outputs = Map.of();

    /** Nothing starts, because a reload is at work here. */
    volatile boolean held = true;

    /** It is being stopped, for good: a later start makes another node. */
    volatile boolean retiring;

    /** It has been replaced, and can commit nothing more. */
    volatile boolean fenced;

    /** How many more FlowFiles it may take. */
    private final AtomicLong ration;

    private final AtomicBoolean signalled = new AtomicBoolean();
    private @Nullable Future<?> timer;
    private long timerAt;
    private long failureLoggedAt = System.nanoTime() - FAILURE_LOG_INTERVAL;

    Node(Shared shared, ProcessorPlan plan, Position position, Tally totals) {
        this.shared = shared;
        this.plan = plan;
        this.position = position;
        this.ration = new AtomicLong(position.once().map(once -> once.ration).orElse(Long.MAX_VALUE));
        this.totals = totals;
        this.log = new DiscreetLog(shared.environment.logs().apply(plan.path()), plan.definition()::redact);
        this.trouble = new Trouble(log);
        this.failures = QueueName.failures(plan.path());
        this.firings = plan.schedule()
                .map(schedule -> new Firings(
                        shared, plan.path(), schedule, position.once().isPresent()))
                .orElse(null);
    }

    /** Takes over the processor's instance. Nothing runs before this. */
    abstract void attach(Object instance);

    /** Starts whatever can run now, and sets a timer for what can run later. */
    abstract void advance();

    /** Whether a call is in progress, or its result is not yet submitted. */
    abstract boolean isBusy();

    /** Whether a thread is in the processor's code, or about to be. */
    abstract boolean isCalling();

    /** Whether it has ended its work, after it was held or retired. */
    boolean isAtRest() {
        return !isCalling();
    }

    /** Whether output may yet come of work that has begun. */
    boolean maySend() {
        return isBusy();
    }

    /** Begins a clean stop. */
    void retire() {
        retiring = true;
        look();
    }

    /** Interrupts the calls that have outlasted a reload's patience. Their work is done again. */
    void abandon() {
        log.warn("Did not finish its work in time for a change, and is interrupted. Nothing is lost.");
        calls.interrupt();
    }

    /** Ends its part in the flow, once its instance is closed. */
    final void fence() {
        gate.writeLock().lock();
        try {
            fenced = true;
        } finally {
            gate.writeLock().unlock();
        }
        shared.goals.run(() -> {
            shared.lingering.putIfAbsent(plan.path(), this);
            afterCall();
        });
    }

    /** Lets go of what a replaced processor still has, once no thread is in it. */
    final void afterCall() {
        if (fenced && !isCalling()) {
            dispose();
            shared.lingering.remove(plan.path(), this);
        }
    }

    abstract void dispose();

    /** Stays off, because no instance could be made. */
    final void giveUp(RefusedException cause) {
        plan = plan.copy().disabled(true).build();
        trouble.failed(new DataException(String.valueOf(cause.getMessage())));
    }

    /** Whether no more work starts here, because the flow or this processor is stopping. */
    final boolean isEnding() {
        return retiring || shared.phase == Shared.Phase.STOPPING;
    }

    /** Whether a single run has more to do here. One that fails, or is held back, is over. */
    boolean hasWorkLeft() {
        return held
                || isBusy()
                || (!isOutOfService() && room() > 0 && openInputs().stream().anyMatch(queue -> queue.count() > 0));
    }

    /** Takes input, as far as a single run allows. */
    final List<Entry> take(long maxCount, long maxBytes, long newestCommit) {
        int count = (int) Math.min(maxCount, ration.get());
        List<Entry> taken = sift(shared.repository.take(openInputs(), count, maxBytes, newestCommit));
        if (position.once().isPresent()) {
            ration.addAndGet(-taken.size());
        }
        return taken;
    }

    /** Drops those of the taken entries whose work has passed to another node, and returns the rest. */
    final List<Entry> sift(List<Entry> taken) {
        return shared.membership == null ? taken : shared.membership.sift(this, taken);
    }

    /** Whether work is left that needs only time, such as a back-off. */
    boolean isWaiting() {
        return !plan.disabled()
                && (inputs.stream().anyMatch(link -> link.penalties.count() > 0)
                        || (trouble.problem().isPresent() && inputs.stream().anyMatch(link -> link.count() > 0)));
    }

    /** Asks the dispatcher to look at this processor. Any thread may call it. */
    void signal() {
        if (signalled.compareAndSet(false, true)) {
            shared.dispatcher.post(() -> {
                signalled.set(false);
                look();
                shared.settled.run();
            });
        }
    }

    final void look() {
        if (held || !shared.repository.isRunning()) {
            return;
        }
        Expiry.sweep(this);
        if (plan.disabled()) {
            return;
        }
        if (!retiring && shared.lingering.containsKey(plan.path())) {
            sleep(PREDECESSOR_RECHECK);
        } else {
            endPenalties();
            advance();
        }
    }

    final boolean isOutOfService() {
        return plan.disabled() || trouble.problem().isPresent();
    }

    /** Records how a call ended, and lets those who share its queues know. */
    final void ended(@Nullable Throwable error) {
        if (error == null) {
            trouble.succeeded();
        } else if (shared.repository.isRunning()) {
            trouble.failed(error);
            inputs.forEach(Link::changed);
        }
    }

    /** The queues that may be taken from. While a cycle is full, it takes in nothing new. */
    final List<DurableQueue> openInputs() {
        if (fenced || ration.get() <= 0) {
            return List.of();
        }
        boolean cycleFull = inputs.stream().anyMatch(link -> link.loopsBack && link.room() == 0);
        return inputs.stream()
                .filter(link -> (link.loopsBack || !cycleFull) && link.isOpenTo(this))
                .map(link -> link.queue)
                .toList();
    }

    /** How many more FlowFiles back pressure allows this processor to send. */
    final long room() {
        return limitedOutputs().mapToLong(Link::room).min().orElse(Long.MAX_VALUE);
    }

    final long roomInBytes() {
        return limitedOutputs().mapToLong(Link::roomInBytes).min().orElse(Long.MAX_VALUE);
    }

    final boolean isWired(String relationship) {
        return position.wired().contains(relationship) || plan.kept().contains(relationship);
    }

    /** Signals this processor after a delay, unless a timer will do so sooner. */
    final void sleep(long nanos) {
        long at = System.nanoTime() + nanos;
        if (timer != null && at - timerAt >= 0) {
            return;
        }
        if (timer != null) {
            timer.cancel(false);
        }
        timerAt = at;
        timer = shared.dispatcher.postAfter(nanos, () -> {
            timer = null;
            look();
            shared.settled.run();
        });
    }

    final void sleep(Duration byWallClock) {
        sleep((byWallClock.compareTo(LONGEST_SLEEP) < 0 ? byWallClock : LONGEST_SLEEP).toNanos());
    }

    /** Whether the schedule, if there is one, lets the processor run now. */
    final boolean isFiring() {
        if (firings == null || firings.fire()) {
            return true;
        }
        firings.untilNext().ifPresent(this::sleep);
        return false;
    }

    final void completeFiring() {
        if (firings != null) {
            firings.completed();
            firings.untilNext().ifPresent(this::sleep);
        }
    }

    /** Adds up work that has become durable. It runs on the committer's thread. */
    final void record(Tally work) {
        totals.add(work);
        long now = System.nanoTime();
        if (work.failed > 0 && now - failureLoggedAt >= FAILURE_LOG_INTERVAL) {
            failureLoggedAt = now;
            String which = work.failed == 1 ? "A FlowFile" : work.failed + " FlowFiles";
            log.warn(which + " failed" + (work.lastCause.isEmpty() ? "." : ": " + work.lastCause));
        }
    }

    private Stream<Link> limitedOutputs() {
        return outputs.values().stream().flatMap(List::stream).filter(link -> !link.loopsBack);
    }

    /** Moves FlowFiles whose penalty is over to the end of their queue. */
    private void endPenalties() {
        for (Link link : inputs) {
            if (link.penalties.count() == 0) {
                continue;
            }
            long now = System.currentTimeMillis();
            int ended = Transfers.withDue(
                    shared.repository,
                    link.penalties,
                    now,
                    (commit, due) ->
                            due.forEach(entry -> commit.add(link.queue.name(), entry.item(), entry.retries(), 0)));
            if (ended == 0 && link.penalties.nextDue() > now) {
                sleep(Duration.ofMillis(link.penalties.nextDue() - now));
            }
        }
    }
}
