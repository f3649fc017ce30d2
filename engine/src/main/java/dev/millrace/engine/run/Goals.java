package dev.millrace.engine.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/** The states that somebody waits for. They are checked on the dispatcher's thread, whenever anything settles. */
final class Goals {
    private final Dispatcher dispatcher;
    private final CompletableFuture<Throwable> failure;
    private final List<Goal> goals = new ArrayList<>();

    private record Goal(BooleanSupplier reached, CompletableFuture<Void> future) {}

    Goals(Dispatcher dispatcher, CompletableFuture<Throwable> failure) {
        this.dispatcher = dispatcher;
        this.failure = failure;
    }

    /** Does something on the dispatcher's thread, and completes once a state is reached after that. */
    CompletableFuture<Void> pursue(Runnable begin, BooleanSupplier reached) {
        CompletableFuture<Void> future = new CompletableFuture<>();
        dispatcher.post(() -> {
            begin.run();
            goals.add(new Goal(reached, future));
            check();
        });
        return future;
    }

    /** Does the same and waits. It gives up when the time is over or the flow has failed. */
    boolean await(Runnable begin, BooleanSupplier reached, Duration patience) {
        CompletableFuture<Void> goal = pursue(begin, reached);
        try {
            CompletableFuture.anyOf(goal, failure).get(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            return !goal.cancel(false);
        }
        return !goal.cancel(false);
    }

    /** Does something on the dispatcher's thread, and returns once that and all before it is done. */
    void run(Runnable decision) {
        CompletableFuture.anyOf(pursue(decision, () -> true), failure).join();
    }

    void check() {
        goals.removeIf(goal -> goal.future().isDone()
                || (goal.reached().getAsBoolean() && goal.future().complete(null)));
    }
}
