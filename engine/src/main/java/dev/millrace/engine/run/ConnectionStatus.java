package dev.millrace.engine.run;

import dev.millrace.engine.run.ProcessorStatus.Volume;
import dev.millrace.engine.store.QueueName;
import dev.millrace.flow.plan.ConnectionPlan;
import java.time.Duration;

/**
 * A connection's figures. Totals count the durable work since the engine started, and include what fusing hands over.
 *
 * @param queue where it keeps FlowFiles, which connections may share
 * @param age how long its oldest FlowFile has waited, those with a penalty aside
 * @param loopsBack whether it closes a cycle, and so never holds its feeder back
 */
public record ConnectionStatus(
        ConnectionPlan plan,
        QueueName queue,
        Volume in,
        Volume out,
        Volume queued,
        Duration age,
        boolean fused,
        boolean loopsBack) {}
