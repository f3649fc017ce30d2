package dev.millrace.monitor.doctor;

import dev.millrace.api.settings.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that the doctor has found, and what to do about it. */
public record Finding(
        FindingSeverity severity,
        FindingCause cause,
        @Doc("The processor to look at.") @Nullable String processor,
        @Doc("What was seen, in sentences.") String summary,
        @Doc("What to do, in sentences.") List<String> advice) {

    /** A problem stops data or soon will. A warning slows it or needs a decision. A note explains. */
    public enum FindingSeverity {
        PROBLEM,
        WARNING,
        NOTE
    }

    /** The kinds of finding. */
    public enum FindingCause {
        FAILING_STORAGE,
        LOW_DISK,
        FAILING_PROCESSOR,
        LOGIN,
        STOPPED_PROCESSOR,
        THROTTLED_DESTINATION,
        CPU,
        SLOW_PROCESSOR,
        SCHEDULE,
        FAILURES,
        BACKLOG,
        PINNED,
        ARCHIVE,
        PROVENANCE,
        LOST_NODE,
        CUT_OFF,
        STALE_FLOW,
        UNSAFE_TOPIC
    }
}
