package dev.millrace.monitor.status;

import dev.millrace.api.settings.Doc;

/** Work per second. */
@Doc("Per second, over the last five seconds.")
public record Rates(
        double in,
        double inBytes,
        double out,
        double outBytes,
        @Doc("How many threads were in calls, on average.") double threads) {

    public static final Rates NONE = new Rates(0, 0, 0, 0, 0);

    public static Rates of(Activity work, double seconds) {
        return seconds <= 0
                ? NONE
                : new Rates(
                        rounded(work.in() / seconds),
                        rounded(work.inBytes() / seconds),
                        rounded(work.out() / seconds),
                        rounded(work.outBytes() / seconds),
                        rounded(work.taskNanos() / 1e9 / seconds));
    }

    private static double rounded(double value) {
        return Math.round(value * 100) / 100.0;
    }
}
