package dev.millrace.monitor.status;

import dev.millrace.engine.Engine;
import dev.millrace.engine.run.RunState;
import dev.millrace.engine.run.Snapshot;
import dev.millrace.flow.plan.Plan;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/**
 * What is read from a node at one moment.
 *
 * @param cpu the processor time that the process has used, divided by its cores
 */
public record Sample(Instant time, Plan plan, Map<String, RunState> states, Snapshot snapshot, Duration cpu) {
    public static Sample of(Engine engine, Instant time) {
        return new Sample(time, engine.plan(), engine.runStates(), engine.snapshot(), cpuSoFar());
    }

    public static Duration cpuSoFar() {
        Duration used = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
        return used.dividedBy(Runtime.getRuntime().availableProcessors());
    }
}
