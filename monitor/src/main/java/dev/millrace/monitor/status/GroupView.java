package dev.millrace.monitor.status;

import dev.millrace.api.settings.Doc;

/** The figures of a group, with all the groups in it. */
public record GroupView(
        String path,
        int processors,
        int running,
        @Doc("Processors whose calls are failing.") int failing,
        Rates rates,
        Activity fiveMinutes,
        Amount queued,
        @Doc("What its failure queues hold.") Amount failures,
        @Doc("The fill of its fullest connection.") double fill,
        @Doc("The age of its oldest queued FlowFile.") long ageSeconds) {}
