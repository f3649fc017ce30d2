package dev.millrace.flow.schedule;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** A CRON expression in Quartz's form: second, minute, hour, day of month, month, day of week, and perhaps year. */
public final class CronExpression {
    private final String text;
    private final ExecutionTime times;
    private final boolean everyHour;

    private CronExpression(String text, ExecutionTime times) {
        this.everyHour = text.strip().split("\\s+")[2].equals("*");
        this.text = text;
        this.times = times;
    }

    public static CronExpression parse(String text) {
        String[] fields = text.strip().split("\\s+");
        if (fields.length != 6 && fields.length != 7) {
            throw new IllegalArgumentException("needs six fields, starting with the second, but is '" + text
                    + "'. Write, for example, '0 30 2 * * ?' for 02:30 each day.");
        }
        // Quartz wants '?' in one of the two day fields. A '*' beside a restriction can only mean that.
        if (fields[5].equals("*") && !fields[3].equals("?")) {
            fields[5] = "?";
        } else if (fields[3].equals("*") && !fields[5].equals("?")) {
            fields[3] = "?";
        }
        try {
            CronParser parser = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.QUARTZ));
            return new CronExpression(text, ExecutionTime.forCron(parser.parse(String.join(" ", fields))));
        } catch (RuntimeException e) {
            throw new IllegalArgumentException(
                    "needs a Quartz CRON expression, but is '" + text + "': "
                            + String.valueOf(e.getMessage()).replace("Failed to parse cron expression. ", ""),
                    e);
        }
    }

    /**
     * The first time that is later than an instant. When the clocks change, a job with set hours is neither lost nor
     * repeated: a skipped time moves forward with the clock, and a repeated one counts the first time.
     */
    public Optional<Instant> after(Instant instant, ZoneId zone) {
        ZonedDateTime start = instant.truncatedTo(ChronoUnit.SECONDS).atZone(zone);
        if (everyHour) {
            return times.nextExecution(start).map(ZonedDateTime::toInstant);
        }
        Optional<ZonedDateTime> wall = Optional.of(start.withZoneSameLocal(ZoneOffset.UTC));
        Optional<Instant> next;
        do {
            wall = wall.flatMap(times::nextExecution);
            next = wall.map(time -> time.toLocalDateTime().atZone(zone).toInstant());
        } while (next.isPresent() && !next.get().isAfter(instant));
        return next;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof CronExpression that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
