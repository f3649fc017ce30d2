package dev.millrace.engine.cluster;

import dev.millrace.engine.run.ProcessorStatus.Volume;
import dev.millrace.flow.plan.Balance;
import java.util.Optional;

/**
 * A connection, as a way between nodes.
 *
 * @param name is the same on every node
 * @param balance is empty if nothing is sent this way now, though something may be left from an earlier flow
 * @param limit the back pressure limit, for all nodes together
 * @param redone whether another node may do again what a lost one had taken
 */
public record Crossing(String name, Optional<Balance> balance, Volume limit, boolean redone, Inbox inbox) {}
