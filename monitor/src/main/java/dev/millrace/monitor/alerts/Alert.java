package dev.millrace.monitor.alerts;

import dev.millrace.api.settings.Doc;
import java.time.Instant;

/** Something that needs an operator. Its kind and subject identify it. */
public record Alert(
        AlertKind kind,

        @Doc("The processor, connection, service, folder or node.")
        String subject,

        String message,
        Instant since) {

    /** What is watched for. */
    public enum AlertKind {
        SILENT_SOURCE,
        OLD_QUEUE,
        FAILURES,
        LOW_DISK,
        DEAD_DESTINATION,
        LOGIN_RENEWAL,
        LOST_NODE,
        CUT_OFF,
        STALE_FLOW
    }
}
