package dev.millrace.monitor.status;

import dev.millrace.monitor.status.Timeline.TimelinePoint;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A fixed number of equal steps of history. Its figures are floats, and it takes no room until one is not zero. */
final class Ring {
    private static final int WORK_FIGURES = 8;
    private static final int QUEUED = WORK_FIGURES;
    private static final int QUEUED_BYTES = WORK_FIGURES + 1;
    private static final int FIGURES = WORK_FIGURES + 2;

    private final long stepMillis;

    /** One more than the steps that it shows, for the step in progress. */
    private final int slots;

    private float[] figures = new float[0];
    private long newest;

    Ring(Duration step, Duration span) {
        this.stepMillis = step.toMillis();
        this.slots = (int) span.dividedBy(step) + 1;
    }

    boolean covers(Duration span) {
        return span.toMillis() <= stepMillis * (slots - 1);
    }

    /** Spreads work evenly over the steps in which it was done, so that the times of samples leave no pattern. */
    void add(Span span, Activity work, Amount queued) {
        long last = span.now() / stepMillis;
        advanceTo(last);
        long[] amounts = {
            work.in(),
            work.inBytes(),
            work.out(),
            work.outBytes(),
            work.readBytes(),
            work.writtenBytes(),
            work.taskNanos(),
            work.failed()
        };
        long from = span.workFrom();
        for (long step = Math.max(from / stepMillis, last - slots + 1); step <= last; step++) {
            long overlap = Math.min(span.now(), (step + 1) * stepMillis) - Math.max(from, step * stepMillis);
            int at = offset(step);
            for (int i = 0; i < WORK_FIGURES; i++) {
                figures[at + i] += (float) ((double) amounts[i] * overlap / (span.now() - from));
            }
            figures[at + QUEUED] = Math.max(figures[at + QUEUED], (float) queued.count());
            figures[at + QUEUED_BYTES] = Math.max(figures[at + QUEUED_BYTES], (float) queued.bytes());
        }
    }

    /** The steps that have ended within a span, from the one in which counting began. */
    Timeline timeline(long sinceMillis, long nowMillis, Duration span) {
        long current = nowMillis / stepMillis;
        List<TimelinePoint> points = new ArrayList<>();
        for (long step = Math.max(sinceMillis / stepMillis, current - span.toMillis() / stepMillis);
                step < current;
                step++) {
            long[] of = new long[FIGURES];
            if (figures.length > 0 && step <= newest && step > newest - slots) {
                int at = offset(step);
                Arrays.setAll(of, i -> Math.round((double) figures[at + i]));
            }
            Instant time = Instant.ofEpochMilli(step * stepMillis);
            points.add(new TimelinePoint(
                    time, of[0], of[1], of[2], of[3], of[4], of[5], of[6], of[7], of[QUEUED], of[QUEUED_BYTES]));
        }
        return new Timeline(stepMillis / 1000, points);
    }

    void write(DataOutput out) throws IOException {
        out.writeBoolean(figures.length > 0);
        out.writeLong(newest);
        for (float figure : figures) {
            out.writeFloat(figure);
        }
    }

    void read(DataInput in) throws IOException {
        figures = new float[in.readBoolean() ? slots * FIGURES : 0];
        newest = in.readLong();
        for (int i = 0; i < figures.length; i++) {
            figures[i] = in.readFloat();
        }
    }

    /** Clears the slots of the steps that have begun, or of those that a clock which was set back has undone. */
    private void advanceTo(long step) {
        if (figures.length == 0) {
            figures = new float[slots * FIGURES];
        }
        long first = Math.min(newest, step) + 1;
        for (long stale = first; stale < first + Math.min(slots, Math.abs(step - newest)); stale++) {
            Arrays.fill(figures, offset(stale), offset(stale) + FIGURES, 0);
        }
        newest = step;
    }

    private int offset(long step) {
        return Math.floorMod(step, slots) * FIGURES;
    }
}
