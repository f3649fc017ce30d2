package dev.millrace.monitor.status;

import dev.millrace.api.settings.Doc;
import java.time.Instant;
import java.util.List;

/** The history of one processor, connection or group. */
public record Timeline(
        @Doc("The time that one point covers.") long stepSeconds,
        @Doc("Oldest first.") List<TimelinePoint> points) {

    /** The work of one step, to about seven digits, and the most that was queued in it. */
    public record TimelinePoint(
            @Doc("The start of the step.") Instant time,
            long in,
            long inBytes,
            long out,
            long outBytes,
            long readBytes,
            long writtenBytes,
            long taskNanos,
            long failed,
            long queued,
            long queuedBytes) {}
}
