package dev.millrace.server.flow;

import dev.millrace.api.settings.Doc;
import java.time.Instant;

/** One state of the flow that has run. */
public record Revision(
        long number,
        Instant time,

        @Doc("A user's name, or `file` for a change that was made to the file itself.")
        String author,

        String message,
        String file) {}
