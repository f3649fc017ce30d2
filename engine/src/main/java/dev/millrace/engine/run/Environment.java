package dev.millrace.engine.run;

import dev.millrace.api.Backfill;
import dev.millrace.api.Log;
import dev.millrace.engine.cluster.Cluster;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a flow gets from the program around it.
 *
 * @param logs gives the log of a component's path, or of {@code engine}
 * @param scheduled false for a batch job, whose sources fire only when it is told to run until idle
 * @param fusing false to queue between all steps, which changes no result
 * @param backfill the day that is read again, in a run beside the live flow
 */
public record Environment(
        Clock clock,
        Function<String, Log> logs,
        ClassLoader extensions,
        int cores,
        boolean scheduled,
        boolean fusing,
        Optional<Backfill> backfill,
        Cluster cluster) {
    public Environment(
            Clock clock,
            Function<String, Log> logs,
            ClassLoader extensions,
            int cores,
            boolean scheduled,
            boolean fusing,
            Optional<Backfill> backfill) {
        this(clock, logs, extensions, cores, scheduled, fusing, backfill, Cluster.LOCAL);
    }

    public Environment(
            Clock clock,
            Function<String, Log> logs,
            ClassLoader extensions,
            int cores,
            boolean scheduled,
            boolean fusing) {
        this(clock, logs, extensions, cores, scheduled, fusing, Optional.empty());
    }

    public Environment withCluster(Cluster other) {
        return new Environment(clock, logs, extensions, cores, scheduled, fusing, backfill, other);
    }

    public boolean isClustered() {
        return !cluster.equals(Cluster.LOCAL);
    }

    public Log engineLog() {
        return logs.apply("engine");
    }
}
