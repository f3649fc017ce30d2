package dev.millrace.monitor.status;

import dev.millrace.api.settings.Doc;
import java.util.List;

/** A destination's limit on writes in flight, which its writers share. */
public record DestinationView(
        String name,
        int limit,
        @Doc("Why the limit is what it is.") String reason,
        int inFlight,
        @Doc("Writes that wait for the limit.") int waiting,

        @Doc("Whether data waits for it while it is busy with writes nearly all the time, or does not answer.")
        boolean throttled,

        @Doc("For how long every write has been refused or has timed out.")
        long unansweredSeconds,

        @Doc("What gives it more capacity, in sentences.") List<String> advice,

        @Doc("The paths of the processors that write to it.")
        List<String> writers) {}
