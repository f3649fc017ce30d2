package dev.millrace.engine.run;

import dev.millrace.api.Step;
import dev.millrace.engine.store.Entry;
import dev.millrace.flow.plan.ProcessorPlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a step in passes, each over a batch of input and through all the steps fused to it. Passes run in parallel, but
 * are submitted in the order in which they took their input, so output keeps that order.
 */
final class StepNode extends Node {
    private static final int BATCH_COUNT = 500;
    private static final long BATCH_BYTES = 1 << 20;

    private final Deque<Pass> passes = new ArrayDeque<>();
    private final AtomicBoolean bugReported = new AtomicBoolean();
    private final long heapBudget;
    private @Nullable Step step;

    /** The steps that are fused after this one, however far down. */
    private final List<StepNode> followers = new CopyOnWriteArrayList<>();

    /** The steps that this one is fused after. */
    private volatile List<StepNode> leaders = List.of();

    private Executor executor;
    private @Nullable ExecutorService ownThread;
    private int parallelism = 1;
    private int running;

    /** A pass has failed. Later ones are rolled back too, or they would overtake its input. */
    private boolean unwinding;

    private static final class Pass {
        final Work work;
        final List<Entry> input;
        final long bytes;
        boolean done;

        @Nullable
        Throwable error;

        Pass(Work work, List<Entry> input) {
            this.work = work;
            this.input = input;
            this.bytes = input.stream()
                    .mapToLong(entry -> entry.item().content().size())
                    .sum();
        }
    }

    StepNode(Shared shared, ProcessorPlan plan, Position position, Tally totals) {
        super(shared, plan, position, totals);
        this.executor = shared.dispatcher.steps();
        long share = Runtime.getRuntime().maxMemory() / (12L * shared.environment.cores());
        this.heapBudget = Math.max(2 << 20, Math.min(64 << 20, share));
    }

    Step step() {
        return Objects.requireNonNull(step);
    }

    @Override
    void attach(Object instance) {
        step = (Step) instance;
    }

    /** Runs another step in the passes of this one. Steps must be fused from the top down. */
    void fuse(Link link, StepNode next) {
        link.fused = next;
        next.leaders = Stream.concat(leaders.stream(), Stream.of(this)).toList();
        next.leaders.forEach(leader -> leader.followers.add(next));
    }

    void unfuse() {
        leaders = List.of();
        followers.clear();
    }

    /** Chooses the threads, once all fusing is decided and the leaders have chosen theirs. */
    void chooseThreads() {
        List<StepNode> chain = new ArrayList<>(followers);
        chain.add(this);
        if (chain.stream().allMatch(member -> member.step().isRepeatable())) {
            executor = shared.dispatcher.steps();
            parallelism = chain.stream()
                    .mapToInt(member -> member.plan.maxTasks())
                    .reduce(shared.environment.cores(), Math::min);
        } else {
            if (leaders.isEmpty() && ownThread == null) {
                ownThread = shared.dispatcher.dedicated(plan.path());
            }
            executor = leaders.isEmpty() ? Objects.requireNonNull(ownThread) : leaders.get(0).executor;
            parallelism = 1;
        }
    }

    /** An exception that was not meant for users gets its stack trace logged, once. */
    void reportBug(Throwable error) {
        if (bugReported.compareAndSet(false, true)) {
            log.error("The step threw an unexpected exception. Its input goes to failure.", error);
        }
    }

    @Override
    void signal() {
        super.signal();
        List<StepNode> above = leaders;
        if (!above.isEmpty()) {
            above.get(above.size() - 1).signal();
        }
    }

    @Override
    boolean isBusy() {
        return !passes.isEmpty();
    }

    @Override
    boolean isCalling() {
        return isBusy();
    }

    @Override
    boolean maySend() {
        return isBusy() || leaders.stream().anyMatch(StepNode::isBusy);
    }

    @Override
    void abandon() {
        unwinding = true;
        super.abandon();
    }

    @Override
    void dispose() {
        if (ownThread != null) {
            ownThread.shutdown();
        }
    }

    @Override
    void advance() {
        if (unwinding || isEnding() || shared.repository.isBacklogged()) {
            return;
        }
        if (trouble.remainingNanos() > 0) {
            sleep(trouble.remainingNanos());
            return;
        }
        // What waits between fused steps, after a restart or a retry, is older and goes first.
        if (!isFiring()
                || leaders.stream().anyMatch(StepNode::isBusy)
                || followers.stream().anyMatch(StepNode::hasOwnWork)) {
            return;
        }
        while (running < parallelism && passes.size() < 2 * parallelism && startPass()) {
            running++;
        }
        if (firings != null && passes.isEmpty() && inputs.stream().allMatch(link -> link.queue.count() == 0)) {
            completeFiring();
        }
    }

    private boolean hasOwnWork() {
        return isBusy() || shared.repository.canTake(openInputs(), Long.MAX_VALUE);
    }

    private boolean startPass() {
        long room = followers.stream().mapToLong(Node::room).reduce(room(), Math::min);
        long bytes = followers.stream().mapToLong(Node::roomInBytes).reduce(roomInBytes(), Math::min);
        long waiting = inputs.stream().mapToLong(link -> link.queue.count()).sum();
        for (Pass pass : passes) {
            room -= pass.input.size();
            bytes -= pass.bytes;
            waiting -= pass.input.size();
        }
        if (room <= 0 || bytes <= 0) {
            return false;
        }
        // A small backlog is spread over the free cores, and a large one is cut into batches.
        long fairShare = Math.max(1, -Math.floorDiv(-waiting, parallelism - running));
        int count = (int) Math.min(BATCH_COUNT, Math.min(room, fairShare));
        List<Entry> input = take(count, Math.min(BATCH_BYTES, bytes), Long.MAX_VALUE);
        if (input.isEmpty()) {
            return false;
        }
        inputs.forEach(link -> link.takenBy(this));
        Pass pass = new Pass(new Work(shared, heapBudget), input);
        input.forEach(pass.work.commit::remove);
        passes.add(pass);
        executor.execute(() -> execute(pass));
        return true;
    }

    private void execute(Pass pass) {
        calls.enter();
        try {
            for (Entry entry : pass.input) {
                StepCall.run(this, pass.work, entry.queue(), entry.item(), entry.retries());
            }
            pass.work.prepare();
        } catch (Throwable e) {
            pass.error = e;
        } finally {
            calls.leave();
        }
        shared.dispatcher.post(() -> finished(pass));
    }

    private void finished(Pass pass) {
        pass.done = true;
        running--;
        while (!passes.isEmpty() && passes.getFirst().done) {
            Pass first = passes.removeFirst();
            if (!unwinding) {
                ended(first.error);
                unwinding = first.error != null;
            }
            if (unwinding) {
                first.work.rollback();
            } else {
                first.work.submit();
            }
        }
        unwinding &= !passes.isEmpty();
        afterCall();
        followers.forEach(Node::look);
        look();
        leaders.forEach(Node::look);
        shared.settled.run();
    }
}
