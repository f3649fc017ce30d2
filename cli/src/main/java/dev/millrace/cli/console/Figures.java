package dev.millrace.cli.console;

import dev.millrace.engine.run.ProcessorStatus;
import dev.millrace.engine.run.ProcessorStatus.Volume;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;

/** A flow's figures as text. */
public final class Figures {
    private static final List<String> UNITS = List.of("B", "KB", "MB", "GB", "TB", "PB", "EB");

    private Figures() {}

    public static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** Units are powers of 1,024, as in flow files. */
    public static String size(long bytes) {
        int unit = (63 - Long.numberOfLeadingZeros(Math.max(1, bytes))) / 10;
        return unit == 0
                ? bytes + " B"
                : String.format(Locale.ROOT, "%.1f %s", bytes / Math.pow(1024, unit), UNITS.get(unit));
    }

    /** What went in and out of each processor. */
    public static List<String> summary(List<ProcessorStatus> status, Duration time) {
        List<String> lines = new ArrayList<>(table(status));
        lines.add(String.format(Locale.ROOT, "Ran for %.1f s.", time.toMillis() / 1000.0));
        return lines;
    }

    static long bytesRead(List<ProcessorStatus> status) {
        return status.stream()
                .filter(processor -> processor.role() == ProcessorStatus.Role.SOURCE)
                .mapToLong(processor -> processor.out().bytes())
                .sum();
    }

    static List<String> table(List<ProcessorStatus> status) {
        int width = status.stream()
                .mapToInt(processor -> processor.path().length())
                .reduce("processor".length(), Math::max);
        String layout = "%-" + width + "s  %20s  %20s  %8s  %6s  %s";
        List<String> lines =
                new ArrayList<>(List.of(layout.formatted("processor", "in", "out", "queued", "failed", "")));
        for (ProcessorStatus processor : status) {
            lines.add(layout.formatted(
                    processor.path(),
                    volume(processor.in()),
                    volume(processor.out()),
                    number(processor.queued().count()),
                    number(processor.failed()),
                    String.join(", ", remarks(processor))));
        }
        return lines;
    }

    private static List<String> remarks(ProcessorStatus processor) {
        List<String> remarks = new ArrayList<>();
        processor.problem().ifPresent(remarks::add);
        if (processor.backPressured()) {
            remarks.add("held by back pressure");
        }
        new TreeMap<>(processor.counters()).forEach((name, count) -> remarks.add(name + ": " + number(count)));
        if (processor.delivered().count() > 0) {
            remarks.add(count(processor.delivered().count(), "FlowFile") + " delivered");
        }
        if (processor.dropped() > 0) {
            remarks.add(count(processor.dropped(), "FlowFile") + " dropped");
        }
        new TreeMap<>(processor.reports()).forEach((name, value) -> remarks.add(name + ": " + value));
        return remarks;
    }

    private static String volume(Volume volume) {
        return volume.count() == 0 ? "-" : number(volume.count()) + " (" + size(volume.bytes()) + ")";
    }

    private static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
