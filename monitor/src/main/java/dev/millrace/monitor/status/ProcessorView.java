package dev.millrace.monitor.status;

import dev.millrace.api.settings.Doc;
import dev.millrace.engine.run.RunState;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One processor's figures. */
public record ProcessorView(
        String path,
        String type,
        ProcessorKind kind,
        RunState state,
        @Doc("Why its calls are failing.") @Nullable String problem,

        @Doc("Whether one of its output connections is full.")
        boolean backPressured,

        Rates rates,
        Activity fiveMinutes,
        @Doc("Since the node started.") Activity total,
        @Doc("What waits in its input connections.") Amount queued,
        @Doc("What it keeps in bins.") Amount held,
        @Doc("What its failure queue holds.") Amount failures,

        @Doc("The cause of the last failure since the node started.") @Nullable
        String lastFailure,

        @Doc("What a source knows of and has not taken yet.") @Nullable
        SourceLag lag,

        @Doc("How long a source has brought nothing, counted from when it was next due.") @Nullable
        Long silentSeconds,

        Map<String, Long> counters,
        Map<String, String> reports,

        @Doc("Its last bulletin of the past five minutes.") @Nullable
        Bulletin bulletin) {

    public boolean isRunning() {
        return state == RunState.RUNNING || state == RunState.RUNNING_ONCE;
    }

    /** A processor's place in the flow. */
    public enum ProcessorKind {
        SOURCE,
        STEP,
        TASK
    }

    /** How far a source is behind, in {@code bytes}, {@code files} or {@code messages}. */
    public record SourceLag(long amount, String unit) {}
}
