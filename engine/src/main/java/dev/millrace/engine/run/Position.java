package dev.millrace.engine.run;

import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.ProcessorPlan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a processor can tell of its place in the flow. It may rely on this from its constructor on, so another position
 * takes another instance.
 *
 * @param wired the relationships that lead to a connection
 * @param once the single run that it is part of
 */
record Position(boolean hasInput, Set<String> wired, Optional<Once> once) {
    static Map<String, Position> of(Setup setup) {
        Set<String> fed = setup.plan().fed();
        Map<String, Set<String>> wired = new HashMap<>();
        for (ConnectionPlan connection : setup.plan().connections()) {
            wired.computeIfAbsent(connection.from(), path -> new HashSet<>()).add(connection.relationship());
        }
        Map<String, Position> positions = new HashMap<>();
        for (ProcessorPlan processor : setup.plan().processors()) {
            String path = processor.path();
            Optional<Once> once = Optional.ofNullable(setup.once().get(path));
            positions.put(path, new Position(fed.contains(path), wired.getOrDefault(path, Set.of()), once));
        }
        return positions;
    }
}
