package dev.millrace.bench;

import java.util.List;
import java.util.Locale;

/** Prints figures, and how they stand to their goals. */
final class Report {
    private Report() {}

    /** Prints the median of some timings with their range, and returns it. */
    static double seconds(String what, List<Double> timings) {
        return median(what, timings, "s");
    }

    /** Prints the first pass, which is cold, and the costs of those after the warm-ups. Returns their median time. */
    static double passes(String what, List<Cost> passes, int warmUps) {
        List<Cost> warm = passes.subList(warmUps, passes.size());
        double seconds = seconds(what, warm.stream().map(Cost::seconds).toList());
        median("  CPU", warm.stream().map(Cost::cpuSeconds).toList(), "s");
        median("  resident, at most", warm.stream().map(Cost::megabytesResident).toList(), "MB");
        if (!Double.isNaN(warm.get(0).megabytesWritten())) {
            median("  written", warm.stream().map(Cost::megabytesWritten).toList(), "MB");
        }
        print("  cold", passes.get(0).seconds(), "s");
        return seconds;
    }

    private static double median(String what, List<Double> values, String unit) {
        List<Double> sorted = values.stream().sorted().toList();
        double median = (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
        print(
                what,
                median,
                "%s, median of %d (%.2f to %.2f)"
                        .formatted(unit, sorted.size(), sorted.get(0), sorted.get(sorted.size() - 1)));
        return median;
    }

    static void atLeast(String what, double value, double goal) {
        print(what, value, "goal: at least " + goal + (value >= goal ? ", met" : ", MISSED"));
    }

    static void atMost(String what, double value, double goal) {
        print(what, value, "goal: at most " + goal + (value <= goal ? ", met" : ", MISSED"));
    }

    static void print(String what, double value, String remark) {
        System.out.printf(Locale.ROOT, "  %-58s %,14.2f  %s%n", what, value, remark);
    }

    /** Ends the benchmark if an output is wrong, since its timing would mean nothing. */
    static void require(boolean correct, String what) {
        if (!correct) {
            throw new IllegalStateException("Not true: " + what + ".");
        }
    }
}
