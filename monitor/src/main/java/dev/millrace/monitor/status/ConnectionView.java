package dev.millrace.monitor.status;

import dev.millrace.api.settings.Doc;

/** One connection's figures. */
public record ConnectionView(
        @Doc("`FROM.RELATIONSHIP>TO`, which names it in a request for history.")
        String id,

        String from,
        String relationship,
        String to,
        Amount queued,
        long maxCount,
        long maxBytes,

        @Doc("The share of the nearer limit. At 1 it holds its feeder back.")
        double fill,

        @Doc("How long its oldest FlowFile has waited.") long ageSeconds,

        @Doc("Whether both ends run in one pass, so that nothing queues here.")
        boolean fused,

        @Doc("Whether it closes a cycle, and so never holds its feeder back.")
        boolean loopsBack,

        Rates rates,
        Activity fiveMinutes) {

    public static String id(String from, String relationship, String to) {
        return from + "." + relationship + ">" + to;
    }
}
