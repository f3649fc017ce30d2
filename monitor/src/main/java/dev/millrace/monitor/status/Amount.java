package dev.millrace.monitor.status;

/** A number of FlowFiles and the size of their content. */
public record Amount(long count, long bytes) {
    public static final Amount NONE = new Amount(0, 0);

    public Amount plus(Amount other) {
        return new Amount(count + other.count, bytes + other.bytes);
    }
}
