package dev.millrace.api;

import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;

/**
 * The day that a backfill reads again. The flow then runs on state of its own, beside the live one, so a source must
 * move and delete nothing.
 *
 * @param clock stands still at a time of that day, in the zone in which the day is meant
 */
public record Backfill(Clock clock) {
    public LocalDate day() {
        return LocalDate.now(clock);
    }

    public Instant start() {
        return day().atStartOfDay(clock.getZone()).toInstant();
    }

    /** The start of the next day. */
    public Instant end() {
        return day().plusDays(1).atStartOfDay(clock.getZone()).toInstant();
    }

    public boolean includes(Instant time) {
        return LocalDate.ofInstant(time, clock.getZone()).equals(day());
    }
}
