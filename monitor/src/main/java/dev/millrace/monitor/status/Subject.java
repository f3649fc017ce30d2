package dev.millrace.monitor.status;

/**
 * What statistics are kept for.
 *
 * @param id a path, or a connection's id
 */
public record Subject(SubjectKind kind, String id) {
    /** The things that have statistics. */
    public enum SubjectKind {
        PROCESSOR,
        CONNECTION,
        GROUP
    }
}
