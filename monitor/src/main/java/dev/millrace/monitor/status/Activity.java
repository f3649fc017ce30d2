package dev.millrace.monitor.status;

import dev.millrace.api.settings.Doc;
import java.util.Objects;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The work done in some span of time. */
public record Activity(
        @Doc("FlowFiles taken from connections. For a group, those that entered it or that its sources made.")
        long in,

        long inBytes,

        @Doc("FlowFiles passed on. For a group, those that left it or that it delivered.")
        long out,

        long outBytes,
        @Doc("The size of the content that was opened.") long readBytes,

        @Doc("The size of the content that was made. Splitting and merging make none.")
        long writtenBytes,

        @Doc("Calls of the processor.") long tasks,

        @Doc("The time in those calls, summed over threads.")
        long taskNanos,

        @Doc("FlowFiles sent to a destination outside.") long delivered,
        long deliveredBytes,

        @Doc("FlowFiles that ended without being delivered or giving rise to others.")
        long dropped,

        @Doc("FlowFiles routed to a failure relationship.") long failed) {

    public static final Activity NONE = new Activity(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

    public Activity plus(Activity other) {
        return combine(other, Long::sum);
    }

    /** What was added since an earlier total. */
    public Activity since(Activity earlier) {
        return combine(earlier, (now, then) -> Math.max(0, now - then));
    }

    /** The same work, with other figures for what went in and out. */
    public Activity withTraffic(Activity traffic) {
        return new Activity(
                traffic.in,
                traffic.inBytes,
                traffic.out,
                traffic.outBytes,
                readBytes,
                writtenBytes,
                tasks,
                taskNanos,
                delivered,
                deliveredBytes,
                dropped,
                failed);
    }

    public static Activity traffic(long in, long inBytes, long out, long outBytes) {
        return new Activity(in, inBytes, out, outBytes, 0, 0, 0, 0, 0, 0, 0, 0);
    }

    /** A sample compares thousands of these, and a record's own comparison is very slow until it is compiled. */
    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof Activity other
                && in == other.in
                && inBytes == other.inBytes
                && out == other.out
                && outBytes == other.outBytes
                && readBytes == other.readBytes
                && writtenBytes == other.writtenBytes
                && tasks == other.tasks
                && taskNanos == other.taskNanos
                && delivered == other.delivered
                && deliveredBytes == other.deliveredBytes
                && dropped == other.dropped
                && failed == other.failed;
    }

    @Override
    public int hashCode() {
        return Objects.hash(in, out, tasks, taskNanos);
    }

    private Activity combine(Activity other, LongBinaryOperator operator) {
        return new Activity(
                operator.applyAsLong(in, other.in),
                operator.applyAsLong(inBytes, other.inBytes),
                operator.applyAsLong(out, other.out),
                operator.applyAsLong(outBytes, other.outBytes),
                operator.applyAsLong(readBytes, other.readBytes),
                operator.applyAsLong(writtenBytes, other.writtenBytes),
                operator.applyAsLong(tasks, other.tasks),
                operator.applyAsLong(taskNanos, other.taskNanos),
                operator.applyAsLong(delivered, other.delivered),
                operator.applyAsLong(deliveredBytes, other.deliveredBytes),
                operator.applyAsLong(dropped, other.dropped),
                operator.applyAsLong(failed, other.failed));
    }
}
