package dev.millrace.engine.run;

import dev.millrace.api.Sink;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.flow.plan.ProcessorPlan;

/** Calls a task or a sink while it has durable input and back pressure allows. */
final class TaskNode extends WorkerNode {
    TaskNode(Shared shared, ProcessorPlan plan, Position position, Tally totals) {
        super(shared, plan, position, totals);
    }

    @Override
    boolean isWaiting() {
        boolean allowed = firings == null || firings.isActive();
        return super.isWaiting() || (!plan.disabled() && allowed && room() > 0 && hasInput());
    }

    @Override
    void advanceWork() {
        int limit = Math.min(
                plan.maxTasks(),
                worker() instanceof Task task && position.once().isEmpty() ? task.concurrency() : 1);
        if (running >= limit || room() == 0) {
            return;
        }
        if (takeWake() || (isFiring() && hasInput() && !isPaused())) {
            startWork(this::call, this::called);
        } else if (running == 0 && inputs.stream().allMatch(link -> link.queue.count() == 0)) {
            completeFiring();
        }
    }

    /** Called when a call has taken its input, since only then is it known whether there is any for another. */
    void tookInput() {
        inputs.forEach(link -> link.takenBy(this));
        if (worker() instanceof Task task && task.concurrency() > 1) {
            signal();
        }
    }

    private boolean hasInput() {
        return shared.repository.canTake(openInputs(), shared.repository.durableCommit());
    }

    private void called(boolean progressed) {
        if (progressed || !hasInput()) {
            pauseFor(0);
        } else {
            pauseLonger();
        }
    }

    private void call() throws Exception {
        if (worker() instanceof Sink sink) {
            try (Transaction transaction = begin()) {
                sink.prepare(transaction);
                transaction.commitAndWait();
            }
            try (Transaction transaction = begin()) {
                sink.publish(transaction);
                transaction.commit();
            }
        } else {
            ((Task) worker()).run();
        }
    }
}
