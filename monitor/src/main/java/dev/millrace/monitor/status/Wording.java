package dev.millrace.monitor.status;

import dev.millrace.api.settings.DataSize;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Figures as they stand in sentences. */
public final class Wording {
    private static final int NAMED = 3;

    private Wording() {}

    public static String size(long bytes) {
        return new DataSize(Math.max(0, bytes)).rounded();
    }

    /** Such as {@code 1,200 FlowFiles (3.5 MB)}. */
    public static String amount(Amount amount) {
        return flowFiles(amount.count()) + " (" + size(amount.bytes()) + ")";
    }

    public static String flowFiles(long count) {
        return String.format(Locale.ROOT, "%,d FlowFile%s", count, count == 1 ? "" : "s");
    }

    public static String percent(double share) {
        return Math.round(share * 100) + "%";
    }

    /** In its two largest units. */
    public static String time(long seconds) {
        Duration time = Duration.ofSeconds(seconds);
        if (time.toDays() > 0) {
            return time.toDays() + "d " + time.toHoursPart() + "h";
        }
        if (time.toHours() > 0) {
            return time.toHours() + "h " + time.toMinutesPart() + "m";
        }
        return (time.toMinutes() > 0 ? time.toMinutes() + "m " : "") + time.toSecondsPart() + "s";
    }

    /** The first few paths, quoted, and how many more there are. */
    public static String paths(List<String> paths) {
        String named = paths.stream().limit(NAMED).map(path -> "'" + path + "'").collect(Collectors.joining(", "));
        return paths.size() > NAMED ? named + " and " + (paths.size() - NAMED) + " more" : named;
    }

    /** A constant as the API spells it. */
    public static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The text with a full stop. */
    public static String sentence(String text) {
        return text.endsWith(".") ? text : text + ".";
    }
}
