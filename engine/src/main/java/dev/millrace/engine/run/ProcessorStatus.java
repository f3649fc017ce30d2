package dev.millrace.engine.run;

import java.util.Map;
import java.util.Optional;

/**
 * A processor's figures. Totals count the durable work since the engine started.
 *
 * @param delivered FlowFiles that it sent outside
 * @param dropped FlowFiles that ended here, neither delivered nor giving rise to others
 * @param failed FlowFiles that this run routed to a failure relationship, wired or not
 * @param queued what waits in its input connections
 * @param held what it keeps in bins
 * @param keptFailures what its failure queue holds now
 * @param standby whether it is a source that runs once in a cluster, and not on this node
 * @param problem why its calls are failing
 * @param lastFailure the cause of the last failed FlowFile
 */
public record ProcessorStatus(
        String path,
        String type,
        Role role,
        Volume in,
        Volume out,
        Volume delivered,
        long dropped,
        long failed,
        Effort effort,
        Volume queued,
        Volume held,
        Volume keptFailures,
        Map<String, Long> counters,
        Map<String, String> reports,
        boolean backPressured,
        boolean standby,
        Optional<String> problem,
        Optional<String> lastFailure) {

    /** A processor's place in the flow. */
    public enum Role {
        SOURCE,
        STEP,
        TASK
    }

    /**
     * What its work has cost.
     *
     * @param readBytes the size of the inputs whose content it opened
     * @param writtenBytes the content that it made, whether or not that reached the disk
     * @param callNanos the time in its calls, summed over threads, with those in progress
     */
    public record Effort(long readBytes, long writtenBytes, long calls, long callNanos) {}

    /** A number of FlowFiles and the size of their content. */
    public record Volume(long count, long bytes) {
        public static final Volume NONE = new Volume(0, 0);

        public Volume plus(Volume other) {
            return new Volume(count + other.count, bytes + other.bytes);
        }
    }
}
