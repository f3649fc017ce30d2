package dev.millrace.monitor.doctor;

/**
 * The result of trying one thing that a flow needs outside.
 *
 * @param component the path of the processor or service
 * @param detail what was found, or what is wrong
 */
public record Trial(String component, String target, Verdict verdict, String detail) {
    /** How it went. */
    public enum Verdict {
        OK,
        FAILED,
        SKIPPED
    }
}
