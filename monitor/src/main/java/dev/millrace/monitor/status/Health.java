package dev.millrace.monitor.status;

import dev.millrace.api.settings.Doc;
import java.util.Map;
import java.util.TreeMap;

/** Whether a node can do its work. A backlog, failed FlowFiles and stopped processors do not count against it. */
public record Health(
        @Doc("False while a processor's calls are failing, sources wait for room on a disk, or the data folder fails.")
        boolean ok,

        @Doc("What is wrong, by the processor's path, or under `(storage)`.")
        Map<String, String> problems) {

    private static final String STORAGE = "(storage)";

    public static Health of(FlowStatus status, boolean diskNearlyFull) {
        Map<String, String> problems = new TreeMap<>();
        for (ProcessorView processor : status.processors()) {
            String problem = processor.problem();
            if (problem != null) {
                problems.put(processor.path(), problem);
            }
        }
        if (status.storageFailing()) {
            problems.put(STORAGE, "The data folder is failing. The log says why.");
        } else if (diskNearlyFull) {
            problems.put(STORAGE, "A disk is nearly full, so sources wait.");
        }
        return new Health(problems.isEmpty(), problems);
    }
}
