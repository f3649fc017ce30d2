package dev.millrace.cli.remote;

import dev.millrace.flow.settings.Durations;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A time as people type it: a day, a time of a day, or how long ago. Without a zone, it is this machine's. */
final class Moment implements ITypeConverter<Instant> {
    private static final DateTimeFormatter SHOWN =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneId.systemDefault());

    /** A form that can be typed back. */
    static String text(Instant time) {
        return SHOWN.format(time);
    }

    @Override
    public Instant convert(String text) {
        try {
            if (text.matches("\\d{4}-\\d\\d-\\d\\d")) {
                return LocalDate.parse(text)
                        .atStartOfDay(ZoneId.systemDefault())
                        .toInstant();
            }
            if (!text.contains(":")) {
                return Instant.now().minus(Durations.parse(text));
            }
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    text.replace(' ', 'T'), ZonedDateTime::from, LocalDateTime::from);
            return Instant.from(time instanceof LocalDateTime local ? local.atZone(ZoneId.systemDefault()) : time);
        } catch (DateTimeException | IllegalArgumentException e) {
            throw new TypeConversionException(
                    "'" + text + "' is no time. Write '2026-01-31', '2026-01-31 09:30', or '2h' for two hours ago.");
        }
    }
}
