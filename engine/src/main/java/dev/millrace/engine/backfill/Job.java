package dev.millrace.engine.backfill;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Backfill;
import dev.millrace.api.Log;
import dev.millrace.engine.Engine;
import dev.millrace.engine.backfill.BackfillReport.BackfillDay;
import dev.millrace.engine.backfill.BackfillReport.BackfillState;
import dev.millrace.engine.run.Environment;
import dev.millrace.engine.run.ProcessorStatus;
import dev.millrace.engine.run.ProcessorStatus.Volume;
import dev.millrace.engine.storage.DataFolder;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.storage.StorageException;
import dev.millrace.engine.storage.StorageSettings;
import dev.millrace.engine.storage.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One backfill. Each day is a batch job in a data folder of its own, so the live positions and queues are out of reach.
 *
 * <p>Invariant: a day's folder has its plain name only while that day is unfinished. After a crash or a cancellation,
 * the next backfill of the same scope and day goes on from it, and its sinks complete or undo what they had begun. A
 * finished folder is renamed before it is deleted, so no half of one is ever resumed.
 */
final class Job implements Runnable {
    private static final Duration TICK = Duration.ofMillis(200);
    private static final String DONE = ".done";

    private final Selection selection;
    private final Environment live;
    private final Path root;
    private final Log log;
    private final List<BackfillDay> finished = new ArrayList<>();
    private volatile BackfillReport report;
    private volatile boolean cancelled;

    Job(Selection selection, BackfillReport planned, Environment live, Path root) {
        this.selection = selection;
        this.live = live;
        this.root = root;
        this.log = live.engineLog();
        this.report = planned.at(BackfillState.RUNNING, List.of(), null);
    }

    BackfillReport report() {
        return report;
    }

    void cancel() {
        cancelled = true;
    }

    @Override
    public void run() {
        try {
            for (LocalDate day = report.from(); !day.isAfter(report.to()); day = day.plusDays(1)) {
                if (cancelled || !runDay(day)) {
                    end(BackfillState.CANCELLED, null);
                    return;
                }
            }
            boolean whole = finished.stream().allMatch(day -> day.failed() == 0);
            end(whole ? BackfillState.DONE : BackfillState.FAILED, whole ? null : "Some FlowFiles were not delivered.");
        } catch (RefusedException | StorageException e) {
            end(BackfillState.FAILED, e.getMessage());
        } catch (IOException | InterruptedException | RuntimeException e) {
            log.error("A backfill broke off.", e);
            end(BackfillState.FAILED, e.toString());
        }
    }

    /** Returns false if it was cancelled. */
    private boolean runDay(LocalDate day) throws IOException, InterruptedException {
        String scope = UUID.nameUUIDFromBytes(report.path().getBytes(UTF_8)).toString();
        Path folder = root.resolve(day + "-" + scope.substring(0, scope.indexOf('-')));
        List<ProcessorStatus> status;
        try (DataFolder storage = DataFolder.open(folder, withoutArchive())) {
            Engine engine = start(day, storage, folder);
            try (engine) {
                if (!engine.runUntilIdle(TICK, () -> tick(day, engine))) {
                    return false;
                }
            }
            status = engine.status();
        }
        Optional<String> gaveUp = problem(status);
        if (gaveUp.isPresent()) {
            throw new RefusedException(gaveUp.get());
        }
        long left = status.stream()
                .mapToLong(each -> each.keptFailures()
                        .plus(each.queued())
                        .plus(each.held())
                        .count())
                .sum();
        Path renamed = folder.resolveSibling(folder.getFileName()
                + (left == 0 ? DONE : ".failed-" + live.clock().millis()));
        Trees.delete(renamed);
        Files.move(folder, renamed);
        if (left == 0) {
            Trees.delete(renamed);
        }
        Volume read = read(status);
        finished.add(
                new BackfillDay(day, true, read.count(), read.bytes(), left, left == 0 ? null : renamed.toString()));
        report = report.at(BackfillState.RUNNING, List.copyOf(finished), null);
        log.info("Backfilled " + day + (report.path().isEmpty() ? "" : " of '" + report.path() + "'")
                + (left == 0 ? "." : ". What was not delivered is in " + renamed + "."));
        return true;
    }

    private Engine start(LocalDate day, DataFolder storage, Path folder) {
        Environment environment = new Environment(
                live.clock(),
                path -> live.logs().apply(path + " (backfill)"),
                live.extensions(),
                live.cores(),
                false,
                live.fusing(),
                Optional.of(new Backfill(selection.clockOf(day, live.clock().getZone()))));
        try {
            return Engine.start(selection.plan(), storage, environment);
        } catch (RefusedException e) {
            throw new RefusedException(e.getMessage() + " The data folder of that day is " + folder + ".", e);
        }
    }

    private void tick(LocalDate day, Engine engine) {
        List<ProcessorStatus> status = engine.status();
        Volume read = read(status);
        List<BackfillDay> days = new ArrayList<>(finished);
        days.add(new BackfillDay(day, false, read.count(), read.bytes(), 0, null));
        report = report.at(BackfillState.RUNNING, days, problem(status).orElse(null));
        if (cancelled) {
            engine.close();
        }
    }

    private void end(BackfillState state, @Nullable String problem) {
        if (problem != null) {
            log.error("A backfill has failed. " + problem);
        }
        report = report.at(state, report.days(), problem);
    }

    /** Nobody could look at the archive of a folder that goes when its day is done. */
    private static StorageSettings withoutArchive() {
        StorageSettings usual = StorageSettings.DEFAULTS;
        StorageSettings.Archive limits = usual.archive();
        return new StorageSettings(
                new StorageSettings.Archive(
                        false, limits.maxAge(), limits.maxSize(), limits.maxShare(), limits.maxDiskUsage()),
                usual.compaction(),
                usual.provenance(),
                usual.folders(),
                usual.reserve());
    }

    private static Volume read(List<ProcessorStatus> status) {
        return status.stream()
                .filter(each -> each.role() == ProcessorStatus.Role.SOURCE)
                .map(ProcessorStatus::out)
                .reduce(Volume.NONE, Volume::plus);
    }

    private static Optional<String> problem(List<ProcessorStatus> status) {
        return status.stream()
                .flatMap(each -> each.problem().map(problem -> "'" + each.path() + "': " + problem).stream())
                .findFirst();
    }
}
