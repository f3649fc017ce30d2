package dev.millrace.monitor.status;

import dev.millrace.api.settings.Doc;
import java.util.List;

/** A processor before which data waits, and which nothing after it holds back. */
public record Bottleneck(
        String processor,
        BottleneckCause cause,
        @Doc("What was seen, in sentences.") String reason,
        @Doc("What waits for it.") Amount queued,

        @Doc("The processors that its full queues stop through back pressure.")
        List<String> holdsBack) {

    /** Why it does not keep up. */
    public enum BottleneckCause {
        FAILING,
        STOPPED,
        THROTTLED,
        CPU,
        SLOW,
        SCHEDULE
    }
}
