package dev.millrace.monitor.status;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** The statistics of one processor, connection or group. */
final class Series {
    static final Duration DAY = Duration.ofDays(1);
    private static final long FIVE_MINUTES = Duration.ofMinutes(5).toMillis();
    private static final long NEVER = -1;

    private final Window recent = new Window(1);
    private final Window fiveMinutes = new Window(Duration.ofSeconds(10).toMillis());
    private final List<Ring> rings = List.of(
            new Ring(Duration.ofSeconds(10), Duration.ofMinutes(10)),
            new Ring(Duration.ofMinutes(1), Duration.ofHours(1)),
            new Ring(Duration.ofMinutes(10), DAY));
    private final long sinceMillis;
    private long seenMillis = NEVER;
    private Activity total = Activity.NONE;

    Series(long sinceMillis) {
        this.sinceMillis = sinceMillis;
    }

    /** Takes a new total, and gives what it adds to the last. */
    Activity reach(Activity next) {
        Activity work = next.equals(total) ? Activity.NONE : next.since(total);
        total = next;
        return work;
    }

    void add(Span span, Activity work, Amount queued) {
        seenMillis = span.now();
        if (!work.equals(Activity.NONE)) {
            recent.add(span.now(), work);
            fiveMinutes.add(span.now(), work);
        }
        if (!work.equals(Activity.NONE) || queued.count() > 0) {
            rings.forEach(ring -> ring.add(span, work, queued));
        }
    }

    Rates rates(Span span) {
        return Rates.of(recent.after(span.ratesFrom()), span.rateSeconds());
    }

    Activity fiveMinutes(Span span) {
        return fiveMinutes.after(span.now() - FIVE_MINUTES);
    }

    /** Whether it was missing from the last round: it is new, or is back after a change of the flow. */
    boolean wasAbsent(Span span) {
        return seenMillis != span.previous();
    }

    boolean isForgotten(long nowMillis) {
        return nowMillis - seenMillis > DAY.toMillis();
    }

    /** In the finest steps that cover the span. */
    Timeline timeline(long nowMillis, Duration span) {
        Ring finest =
                rings.stream().filter(ring -> ring.covers(span)).findFirst().orElseThrow();
        return finest.timeline(sinceMillis, nowMillis, span);
    }

    void write(DataOutput out) throws IOException {
        out.writeLong(sinceMillis);
        out.writeLong(seenMillis);
        for (Ring ring : rings) {
            ring.write(out);
        }
    }

    static Series read(DataInput in) throws IOException {
        Series series = new Series(in.readLong());
        series.seenMillis = in.readLong();
        for (Ring ring : series.rings) {
            ring.read(in);
        }
        return series;
    }
}
