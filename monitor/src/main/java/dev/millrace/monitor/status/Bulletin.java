package dev.millrace.monitor.status;

import dev.millrace.api.settings.Doc;
import java.time.Instant;

/** A warning or an error of a component. */
public record Bulletin(
        @Doc("Grows with every bulletin and every repeat.") long id,
        @Doc("When it last happened.") Instant time,
        BulletinLevel level,

        @Doc("The path of a processor or service, or `engine`.")
        String source,

        String message,
        @Doc("How often it happened in a row.") long count) {

    /** How grave it is. */
    public enum BulletinLevel {
        WARNING,
        ERROR
    }
}
