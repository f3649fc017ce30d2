package dev.millrace.engine.run;

import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.storage.UnknownException;
import dev.millrace.flow.model.Suggestions;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ProcessorPlan;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A plan, with what an operator has started and stopped in it. It is immutable and does no I/O.
 *
 * <p>A switch belongs to a path, and the nearest one decides. So a processor that is added to a stopped group is stopped
 * too.
 */
public final class Switches {
    private final Plan plan;
    private final boolean paused;
    private final Map<String, Boolean> switches;
    private final Map<String, Once> once;
    private final Map<String, RunState> states = new LinkedHashMap<>();

    private Switches(Plan plan, boolean paused, Map<String, Boolean> switches, Map<String, Once> once) {
        this.plan = plan;
        this.paused = paused;
        this.switches = Map.copyOf(switches);
        this.once = new HashMap<>();
        Set<String> fed = plan.fed();
        for (ProcessorPlan processor : plan.processors()) {
            String path = processor.path();
            if (processor.disabled()) {
                states.put(path, RunState.DISABLED);
            } else if (nearest(path).orElse(!paused || fed.contains(path))) {
                states.put(path, RunState.RUNNING);
            } else if (once.containsKey(path)) {
                states.put(path, RunState.RUNNING_ONCE);
                this.once.put(path, once.get(path));
            } else {
                states.put(path, RunState.STOPPED);
            }
        }
    }

    public static Switches running(Plan plan) {
        return new Switches(plan, false, Map.of(), Map.of());
    }

    /** Sources are stopped until someone starts them, those of later plans too. */
    public static Switches paused(Plan plan) {
        return new Switches(plan, true, Map.of(), Map.of());
    }

    public Plan plan() {
        return plan;
    }

    /** The state of each processor, in the plan's order. */
    public Map<String, RunState> states() {
        return Collections.unmodifiableMap(states);
    }

    public Setup setup() {
        return new Setup(
                plan.map(each -> states.get(each.path()) == RunState.STOPPED
                        ? each.copy().disabled(true).build()
                        : each),
                Map.copyOf(once));
    }

    /** A switch follows its processor through a rename, and goes when nothing that could run is left under it. */
    public Switches withPlan(Plan next) {
        Map<String, Boolean> carried = new HashMap<>(switches);
        Set<String> inUse = new HashSet<>();
        for (ProcessorPlan processor : next.processors()) {
            if (!states.containsKey(processor.path())) {
                processor
                        .formerPath()
                        .filter(states::containsKey)
                        .flatMap(this::nearest)
                        .ifPresent(on -> carried.put(processor.path(), on));
            }
            for (String scope = processor.path(); !scope.isEmpty(); scope = parent(scope)) {
                if (!processor.disabled() || !scope.equals(processor.path())) {
                    inUse.add(scope);
                }
            }
        }
        carried.keySet().removeIf(scope -> !scope.isEmpty() && !inUse.contains(scope));
        return new Switches(next, paused, carried, once);
    }

    public Switches start(String scope) {
        refuseDisabled(scope);
        return set(scope, true);
    }

    public Switches stop(String scope) {
        return set(scope, false);
    }

    /** Lets the stopped processors of a scope run once. */
    public Switches runOnce(String scope) {
        refuseDisabled(scope);
        Once run = states.containsKey(scope) ? Once.ofProcessor() : Once.ofGroup();
        Map<String, Once> more = new HashMap<>(once);
        within(scope).forEach(path -> more.putIfAbsent(path, run));
        return new Switches(plan, paused, switches, more);
    }

    /** The single runs that are in progress. */
    public Set<Once> runs() {
        return Set.copyOf(once.values());
    }

    public Switches ended(Set<Once> runs) {
        Map<String, Once> rest = new HashMap<>(once);
        rest.values().removeAll(runs);
        return new Switches(plan, paused, switches, rest);
    }

    /** The paths of the processors in a scope. It throws if there is no such processor or group. */
    public List<String> within(String scope) {
        List<String> paths = states.keySet().stream()
                .filter(path -> Plan.isWithin(path, scope))
                .toList();
        if (paths.isEmpty() && !scope.isEmpty()) {
            Set<String> names = new HashSet<>(states.keySet());
            states.keySet().forEach(path -> names.add(parent(path)));
            throw unknown("processor or group", scope, names);
        }
        return paths;
    }

    /** A processor, which the flow must have. */
    public static ProcessorPlan require(Plan plan, String path) {
        return plan.processor(path)
                .orElseThrow(() -> unknown(
                        "processor",
                        path,
                        Set.copyOf(plan.processors().stream()
                                .map(ProcessorPlan::path)
                                .toList())));
    }

    /** Throws unless a processor has that relationship. */
    public static void require(ProcessorPlan processor, String relationship) {
        if (!processor.relationships().contains(relationship)) {
            throw new UnknownException("'" + processor.path() + "' has no relationship '" + relationship + "'."
                    + Suggestions.hint(relationship, processor.relationships()));
        }
    }

    /** Throws unless nothing of a processor runs. */
    public void requireStopped(String path, String act) {
        require(plan, path);
        if (states.get(path) == RunState.RUNNING || states.get(path) == RunState.RUNNING_ONCE) {
            throw new RefusedException("'" + path + "' is running. Stop it before you " + act + ".");
        }
    }

    private static UnknownException unknown(String what, String path, Set<String> known) {
        return new UnknownException("The flow has no " + what + " '" + path + "'."
                + Suggestions.closest(path, known).map(Suggestions::offer).orElse(""));
    }

    private void refuseDisabled(String scope) {
        if (states.get(scope) == RunState.DISABLED) {
            throw new RefusedException("'" + scope + "' is disabled. Remove 'disabled' from it in the flow.");
        }
    }

    private Switches set(String scope, boolean on) {
        Map<String, Once> rest = new HashMap<>(once);
        within(scope).forEach(rest::remove);
        Map<String, Boolean> next = new HashMap<>(switches);
        next.keySet().removeIf(path -> Plan.isWithin(path, scope));
        next.put(scope, on);
        return new Switches(plan, paused, next, rest);
    }

    private Optional<Boolean> nearest(String path) {
        String scope = path;
        while (!switches.containsKey(scope) && !scope.isEmpty()) {
            scope = parent(scope);
        }
        return Optional.ofNullable(switches.get(scope));
    }

    private static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }
}
