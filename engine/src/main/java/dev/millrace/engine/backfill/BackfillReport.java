package dev.millrace.engine.backfill;

import dev.millrace.api.settings.Doc;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a backfill reads and writes, and how far it has come. */
public record BackfillReport(
        String path,
        LocalDate from,
        LocalDate to,
        BackfillState state,
        List<BackfillSource> sources,
        List<BackfillSink> sinks,

        @Doc("The days that are done, and the one in progress.")
        List<BackfillDay> days,

        @Doc("Why it is waiting, or why it ended early.") @Nullable
        String problem) {
    BackfillReport at(BackfillState now, List<BackfillDay> daysNow, @Nullable String problemNow) {
        return new BackfillReport(path, from, to, now, sources, sinks, daysNow, problemNow);
    }

    /** Whether a destination would hold data twice. */
    public enum Duplicates {
        NO,
        MAYBE,
        YES
    }

    /** Where a backfill stands. */
    public enum BackfillState {
        PLANNED,
        RUNNING,
        DONE,
        FAILED,
        CANCELLED
    }

    /** A source of the group. */
    public record BackfillSource(
            String path,
            String type,
            @Doc("Whether it takes part.") boolean reads,

            @Doc("What it reads for each day, or why it is left out.")
            String detail) {}

    /** A processor that the data would reach, and that acts outside the flow. */
    public record BackfillSink(
            String path,
            String type,

            @Doc("Whether what it has delivered before would be there twice.")
            Duplicates duplicates,

            String detail) {}

    /** One day's figures. */
    public record BackfillDay(
            LocalDate day,
            boolean done,
            @Doc("How many FlowFiles the sources made.") long flowFiles,
            long bytes,

            @Doc("How many FlowFiles were left failed or undelivered.")
            long failed,

            @Doc("The data folder that keeps those, for `millrace queue`.") @Nullable
            String keptIn) {}
}
