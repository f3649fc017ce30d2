package dev.millrace.flow;

import dev.millrace.api.Guarantee;
import dev.millrace.api.Source;
import dev.millrace.api.Step;
import dev.millrace.api.settings.Guaranteed;
import dev.millrace.api.settings.Redoable;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.Definition;
import dev.millrace.flow.plan.InCluster;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ProcessorPlan;
import dev.millrace.flow.plan.Retry;
import dev.millrace.flow.plan.Schedule;
import dev.millrace.flow.plan.ServicePlan;
import dev.millrace.flow.schedule.Cron;
import dev.millrace.flow.schedule.Timer;
import dev.millrace.flow.settings.Binder;
import dev.millrace.flow.settings.Bound;
import dev.millrace.flow.settings.Durations;
import dev.millrace.flow.settings.Setting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks one flow and makes its plan. The plan is whole only if no error was reported. */
final class Planner {
    private static final List<String> COMMON_KEYS = Setting.namesOf(Keys.Common.class);
    private static final List<String> RESERVED =
            Stream.concat(Stream.of("type", "from"), COMMON_KEYS.stream()).toList();
    private static final Keys.Common NO_KEYS = new Keys.Common(
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            List.of(),
            Optional.empty(),
            Duration.ZERO,
            Optional.empty(),
            false,
            Optional.empty(),
            Optional.empty());

    private final Problems problems;
    private final Parameters parameters;
    private final Components components;
    private final Map<String, Draft> drafts = new LinkedHashMap<>();
    private final Set<String> formerPaths = new HashSet<>();

    Planner(Catalog catalog, FlowLoader.Options options, Problems problems) {
        this.problems = problems;
        this.parameters = new Parameters(options, problems);
        this.components = new Components(catalog, parameters, options.extensions(), problems);
    }

    Plan plan(Node.Fields flow) {
        List<Group> groups = Groups.of(flow, problems);
        for (Group group : groups) {
            group.processors.values().forEach(field -> drafts.put(group.pathOf(field.key()), draft(field, group)));
        }
        List<ServicePlan> services = components.services(groups);
        Wiring wiring = new Wiring(drafts, parameters, components, problems);
        List<ConnectionPlan> connections = wiring.connect();
        Overwrites.check(drafts, connections, problems);
        Nodes.find(flow.fields(), "layout")
                .flatMap(layout -> Binder.mapping(layout.value(), "layout", problems))
                .ifPresent(layout -> components.binder(groups.get(0), "layout").read(Layout.class, "'layout'", layout));
        Map<String, Schedule> schedules = schedules();
        List<ProcessorPlan> processors = new ArrayList<>();
        for (Draft draft : drafts.values()) {
            Optional<Schedule> schedule = Optional.ofNullable(schedules.get(draft.path()));
            draft.type().ifPresent(type -> processors.add(processor(draft, type, wiring.wired(draft), schedule)));
        }
        // After an error some values were never looked at, so what seems unused may not be.
        if (!problems.hasErrors()) {
            Location start = new Location(flow.location().file(), 1, 1);
            parameters.reportUnused(groups, start);
            if (drafts.isEmpty()) {
                reportEmpty(flow, start);
            }
        }
        return new Plan(processors, connections, services);
    }

    /** A flow is empty only where it says so, and not because its file has been cut short. */
    private void reportEmpty(Node.Fields flow, Location start) {
        String message = "The flow has no processors. Add them under 'processors:'.";
        if (flow.fields().stream()
                .anyMatch(field -> field.key().matches("processors|groups") && field.value() instanceof Node.Fields)) {
            problems.warning(start, message);
        } else {
            problems.error(start, message);
        }
    }

    private Draft draft(Node.Field field, Group group) {
        String path = group.pathOf(field.key());
        Optional<Node.Fields> written = components.body(field);
        Node.Fields body = written.orElseGet(() -> new Node.Fields(List.of(), field.location()));
        Optional<ComponentType> type = written.flatMap(fields -> components.processorType(fields, group));
        List<Node.Field> common = body.fields().stream()
                .filter(key -> COMMON_KEYS.contains(key.key()))
                .toList();
        Optional<Keys.Common> keys = components
                .binder(group, path)
                .read(Keys.Common.class, "A processor", new Node.Fields(common, body.location()));
        Components.Settings settings = type.map(known -> keys.orElse(NO_KEYS).disabled()
                        ? components.unfinishedSettings(known, body, RESERVED, group, path)
                        : components.settings(known, body, RESERVED, group, path))
                .orElse(new Components.Settings(Optional.empty(), Definition.NONE));
        return new Draft(field.key(), group, body, type, settings.bound(), settings.definition(), keys);
    }

    /** Timers get their slots in the order of their paths, so moving text around in the file changes nothing. */
    private Map<String, Schedule> schedules() {
        Map<String, Schedule> schedules = new HashMap<>();
        Map<Duration, List<Draft>> timers = new HashMap<>();
        for (Draft draft : drafts.values()) {
            Keys.Common keys = draft.keys().orElse(NO_KEYS);
            if (keys.cron().isPresent()) {
                Cron.Missed missed = keys.missed().orElse(Cron.Missed.RUN_ONCE);
                schedules.put(draft.path(), new Cron(keys.cron().get(), keys.zone(), missed));
                continue;
            }
            keys.every()
                    .or(() -> draft.type()
                            .filter(type -> draft.inputs().isEmpty() && type.is(Source.class))
                            .map(type -> Durations.parse(type.processor().every())))
                    .ifPresent(period -> timers.computeIfAbsent(period, key -> new ArrayList<>())
                            .add(draft));
        }
        timers.forEach((period, sharing) -> {
            sharing.sort(Comparator.comparing(Draft::path));
            for (int slot = 0; slot < sharing.size(); slot++) {
                Draft draft = sharing.get(slot);
                boolean isDefault = draft.keys().flatMap(Keys.Common::every).isEmpty();
                schedules.put(draft.path(), new Timer(period, slot, sharing.size(), isDefault));
            }
        });
        return schedules;
    }

    private ProcessorPlan processor(Draft draft, ComponentType type, Set<String> wired, Optional<Schedule> schedule) {
        Keys.Common keys = draft.keys().orElse(NO_KEYS);
        Set<String> kept = new HashSet<>(type.failures());
        kept.removeAll(wired);
        keys.drop().forEach(kept::remove);
        Guarantee guarantee = draft.settings()
                .map(Bound::sample)
                .filter(Guaranteed.class::isInstance)
                .map(settings -> ((Guaranteed) settings).guarantee())
                .orElse(type.processor().guarantee());
        return new ProcessorPlan(
                draft.path(),
                keys.was().flatMap(was -> formerPath(was, draft)).or(() -> inRenamedGroup(draft)),
                type.type(),
                Components.factory(type, draft.settings(), draft.path()),
                draft.relationships(),
                Set.copyOf(kept),
                schedule,
                keys.retry()
                        .map(retry ->
                                new Retry(retry.times(), Set.copyOf(retry.on()), retry.backOff(), retry.maxBackOff()))
                        .orElse(Retry.NEVER),
                keys.penalty(),
                keys.maxTasks().orElse(Integer.MAX_VALUE),
                guarantee,
                inCluster(draft, type, keys, guarantee),
                keys.disabled(),
                draft.definition());
    }

    private static InCluster inCluster(Draft draft, ComponentType type, Keys.Common keys, Guarantee guarantee) {
        boolean oneNode = keys.runOn()
                .map(Keys.RunOn.ONE_NODE::equals)
                .orElse(type.processor().oneNode());
        boolean redoable = draft.settings()
                .map(Bound::sample)
                .filter(Redoable.class::isInstance)
                .map(settings -> ((Redoable) settings).isRedoable())
                .orElse(type.processor().redoable()
                        || guarantee == Guarantee.EACH_KEY_ONCE
                        || (type.is(Step.class) && !draft.inputs().isEmpty()));
        return new InCluster(oneNode && draft.inputs().isEmpty() && type.is(Source.class), redoable);
    }

    private Optional<String> inRenamedGroup(Draft draft) {
        return draft.group()
                .formerPathOf(draft.name())
                .filter(path -> !drafts.containsKey(path) && formerPaths.add(path));
    }

    private Optional<String> formerPath(String was, Draft draft) {
        Optional<String> path = draft.group().resolve(was).filter(resolved -> !resolved.isEmpty());
        if (path.isEmpty()) {
            problems.error(draft.placeOf("was"), "'was' needs a processor's former name, but is '" + was + "'.");
        } else if (drafts.containsKey(path.get())) {
            problems.error(draft.placeOf("was"), "'was' names '" + was + "', which is still in the flow.");
        } else if (!formerPaths.add(path.get())) {
            problems.error(draft.placeOf("was"), "Two processors say that they were '" + was + "'. Only one can be.");
        }
        return path;
    }
}
