package dev.millrace.monitor.doctor;

import dev.millrace.api.settings.Doc;
import dev.millrace.engine.storage.DiskUse;
import java.time.Instant;
import java.util.List;

/** What the doctor makes of a node. */
public record Diagnosis(
        Instant time,
        @Doc("Whether the node is running.") boolean running,
        DiskUse disk,
        @Doc("Worst first. Empty when all is well.") List<Finding> findings) {}
