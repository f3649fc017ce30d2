package dev.millrace.server.live;

import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.engine.Engine;
import dev.millrace.engine.run.RunState;
import dev.millrace.flow.plan.Plan;
import dev.millrace.server.http.None;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts and stops processors and the node, and shows and clears state. */
public final class ControlRoutes {
    private final Engine engine;
    private final Runnable stopNode;

    /** The processors that a request is about. */
    public record RunScope(
            @Doc("The path of a processor or a group. Left out, it is the whole flow.") @Default("")
            String path) {}

    /** What each of those processors is doing now, by its path. */
    public record RunStates(Map<String, RunState> processors) {}

    /** Asks for a page of a processor's state. */
    public record StateQuery(
            @Doc("The processor.") String path,

            @Doc("The `next` of the page before.") @Default("")
            String start,

            @Default("200") @Min("1") @Max("1000") int limit) {}

    /** A page of a processor's positions, watermarks and intents, in the order of their keys. */
    public record StatePage(
            @Doc("How many entries there are in all.") int count,
            List<StateEntry> entries,

            @Doc("Where the next page starts. The last page has none.") @Nullable
            String next) {}

    /** One value of a processor's state. */
    public record StateEntry(String key, String value) {}

    /** Names one processor. */
    public record StateOwner(@Doc("The processor.") String path) {}

    /** How many entries were removed. */
    public record StateCleared(int count) {}

    /** The second argument begins a clean stop of the process, and returns at once. */
    public ControlRoutes(Engine engine, Runnable stopNode) {
        this.engine = engine;
        this.stopNode = stopNode;
    }

    public List<Route<?, ?>> routes() {
        return List.of(
                control("/start", "Starts processors. Disabled ones stay as they are.", engine::start),
                control("/stop", "Stops processors, which close what they have open. Their input waits.", engine::stop),
                control("/run-once", "Fires sources once, and runs stopped processors once.", engine::runOnce),
                Route.get(
                        "/state",
                        Role.OPERATOR,
                        "Lists a processor's state.",
                        StateQuery.class,
                        StatePage.class,
                        (query, call) -> state(query)),
                Route.delete(
                        "/state",
                        Role.OPERATOR,
                        "Clears the state of a stopped processor, so that it starts as a new one would.",
                        StateOwner.class,
                        StateCleared.class,
                        (owner, call) -> new StateCleared(engine.clearState(owner.path()))),
                Route.post(
                        "/node/stop",
                        Role.ADMIN,
                        "Begins a clean stop of the process.",
                        None.class,
                        None.class,
                        (none, call) -> {
                            stopNode.run();
                            return None.NONE;
                        }));
    }

    private Route<?, ?> control(String path, String summary, Consumer<String> action) {
        return Route.post(path, Role.OPERATOR, summary, RunScope.class, RunStates.class, (scope, call) -> {
            action.accept(scope.path());
            Map<String, RunState> states = new LinkedHashMap<>(engine.runStates());
            states.keySet().removeIf(processor -> !Plan.isWithin(processor, scope.path()));
            return new RunStates(states);
        });
    }

    private StatePage state(StateQuery query) {
        NavigableMap<String, String> state = engine.state(query.path());
        List<StateEntry> entries = state.tailMap(query.start()).entrySet().stream()
                .limit(query.limit())
                .map(entry -> new StateEntry(entry.getKey(), entry.getValue()))
                .toList();
        String next = entries.isEmpty()
                ? null
                : state.higherKey(entries.get(entries.size() - 1).key());
        return new StatePage(state.size(), entries, next);
    }
}
