package dev.millrace.engine.backfill;

import dev.millrace.engine.backfill.BackfillReport.BackfillState;
import dev.millrace.engine.run.Environment;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.plan.Plan;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads past days again, beside the live flow and one backfill at a time. */
public final class Backfills {
    private final Supplier<Plan> flow;
    private final Environment environment;
    private final Path root;
    private volatile @Nullable Job job;
    private volatile CompletableFuture<Void> ended = CompletableFuture.completedFuture(null);

    /** A backfill runs the flow as it is when it begins, in folders below {@code backfill} in the data folder. */
    public Backfills(Supplier<Plan> flow, Environment environment, Path data) {
        this.flow = flow;
        this.environment = environment;
        this.root = data.toAbsolutePath().resolve("backfill");
    }

    /** Says what a backfill of a group, of a source or, with the empty scope, of the whole flow would do. */
    public BackfillReport describe(String scope, LocalDate from, LocalDate to) {
        return planned(new Selection(flow.get(), scope), scope, from, to);
    }

    /** Begins one, and returns at once. */
    public synchronized BackfillReport begin(String scope, LocalDate from, LocalDate to) {
        if (isRunning()) {
            throw new RefusedException(
                    "A backfill is running. Wait for its end, or stop it with 'millrace backfill --cancel'.");
        }
        Selection selection = new Selection(flow.get(), scope);
        Job begun = new Job(selection, planned(selection, scope, from, to), environment, root);
        job = begun;
        ended = CompletableFuture.runAsync(begun, task -> {
            Thread thread = new Thread(task, "millrace-backfill");
            thread.setDaemon(true);
            thread.start();
        });
        return begun.report();
    }

    public Optional<BackfillReport> latest() {
        return Optional.ofNullable(job).map(Job::report);
    }

    public boolean isRunning() {
        return latest().filter(report -> report.state() == BackfillState.RUNNING)
                .isPresent();
    }

    /** Gives the latest one as soon as it has ended, or when the time is over. */
    public Optional<BackfillReport> await(Duration patience) {
        ended.copy()
                .completeOnTimeout(null, patience.toNanos(), TimeUnit.NANOSECONDS)
                .join();
        return latest();
    }

    /** Stops the one that is running, and returns once its sinks have closed what they had open. */
    public synchronized Optional<BackfillReport> cancel() {
        Optional.ofNullable(job).ifPresent(Job::cancel);
        ended.join();
        return latest();
    }

    private BackfillReport planned(Selection selection, String scope, LocalDate from, LocalDate to) {
        LocalDate today = LocalDate.now(environment.clock());
        if (to.isAfter(today)) {
            throw new RefusedException(to + " has not begun yet. On this node it is " + today + ".");
        }
        return new BackfillReport(
                scope, from, to, BackfillState.PLANNED, selection.sources(), selection.sinks(), List.of(), null);
    }
}
