package dev.millrace.server.flow;

import dev.millrace.engine.run.Switches;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ProcessorPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What operators have started and stopped in a cluster, oldest first. It is immutable and does no I/O.
 *
 * @param last the number of the latest switch
 */
record SwitchList(long last, List<Switch> switches) {
    static final String KEY = "switches";
    static final SwitchList NONE = new SwitchList(0, List.of());

    /** The scope is the path of a processor or a group, or empty for the whole flow. */
    record Switch(long number, String scope, boolean on) {}

    /** A switch replaces all earlier ones in its scope. */
    SwitchList with(String scope, boolean on) {
        Stream<Switch> outside = switches.stream().filter(each -> !Plan.isWithin(each.scope(), scope));
        return new SwitchList(
                last + 1,
                Stream.concat(outside, Stream.of(new Switch(last + 1, scope, on)))
                        .toList());
    }

    SwitchList onlyStops() {
        return new SwitchList(last, switches.stream().filter(each -> !each.on()).toList());
    }

    /** Throws those after a number. One for something that this node's flow lacks is passed over. */
    Switches applyTo(Switches states, long after) {
        Switches result = states;
        for (Switch each : switches) {
            if (each.number() > after && canRun(states.plan(), each.scope())) {
                result = each.on() ? result.start(each.scope()) : result.stop(each.scope());
            }
        }
        return result;
    }

    /** Follows a change of the flow as a running engine's own switches do, for the nodes that start later. */
    SwitchList carried(Plan before, Plan next) {
        List<Switch> carried = new ArrayList<>(switches);
        for (ProcessorPlan processor : next.processors()) {
            if (before.processor(processor.path()).isEmpty()) {
                processor
                        .formerPath()
                        .flatMap(this::deciding)
                        .ifPresent(old -> carried.add(new Switch(old.number(), processor.path(), old.on())));
            }
        }
        carried.removeIf(each -> !canRun(next, each.scope()));
        return new SwitchList(last, carried);
    }

    private Optional<Switch> deciding(String path) {
        return switches.stream()
                .filter(each -> Plan.isWithin(path, each.scope()))
                .reduce((earlier, later) -> later);
    }

    private static boolean canRun(Plan plan, String scope) {
        return scope.isEmpty()
                || plan.processors().stream()
                        .anyMatch(each -> Plan.isWithin(each.path(), scope)
                                && !(each.disabled() && each.path().equals(scope)));
    }
}
