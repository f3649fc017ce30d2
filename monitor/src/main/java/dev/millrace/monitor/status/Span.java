package dev.millrace.monitor.status;

/**
 * The times of one round of statistics, in epoch milliseconds.
 *
 * @param ratesFrom the earlier round from which rates are taken
 * @param previous the last round
 */
record Span(long ratesFrom, long previous, long now) {
    double rateSeconds() {
        return (now - ratesFrom) / 1000.0;
    }

    /** When the work that this round finds began. It is before now, though the clock was set back. */
    long workFrom() {
        return Math.min(previous, now - 1);
    }
}
