package dev.millrace.api;

import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.regex.Pattern;

/**
 * The day that a backfill reads again. The flow then runs on state of its own, beside the live one, so a source must
 * move and delete nothing.
 *
 * @param clock stands still at a time of that day, in the zone in which the day is meant
 */
public record Backfill(Clock clock) {
    /** A year, month and day, which an hour, minute and second may follow at once. */
    private static final Pattern DATE = Pattern.compile(
            "(?<!\\d)((?:19|20)\\d\\d)([-/._]?)(0[1-9]|1[0-2])\\2(0[1-9]|[12]\\d|3[01])(?:\\d\\d){0,3}(?!\\d)");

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

    /**
     * Whether a file belongs to the day. The last date in its path decides, since copying or compressing a file changes
     * its time. With no date there, the time does.
     */
    public boolean includes(String path, Instant modified) {
        return DATE.matcher(path)
                .results()
                .reduce((earlier, later) -> later)
                .map(date -> date.group(1) + "-" + date.group(3) + "-" + date.group(4))
                .orElseGet(() -> LocalDate.ofInstant(modified, clock.getZone()).toString())
                .equals(day().toString());
    }
}
