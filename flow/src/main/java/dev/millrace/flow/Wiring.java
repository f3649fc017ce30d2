package dev.millrace.flow;

import dev.millrace.api.Source;
import dev.millrace.api.Step;
import dev.millrace.flow.model.FlowPaths;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.model.Suggestions;
import dev.millrace.flow.plan.Balance;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.Queueing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns every {@code from} into connections, and checks that data has somewhere to come from and to go. */
final class Wiring {
    private static final int MOST_SUGGESTIONS = 100;

    private final Map<String, Draft> drafts;
    private final Parameters parameters;
    private final Components components;
    private final Problems problems;
    private final List<ConnectionPlan> connections = new ArrayList<>();
    private final Set<List<String>> seen = new HashSet<>();
    private final Map<String, Set<String>> wired = new HashMap<>();
    private int unresolved;

    Wiring(Map<String, Draft> drafts, Parameters parameters, Components components, Problems problems) {
        this.drafts = drafts;
        this.parameters = parameters;
        this.components = components;
        this.problems = problems;
    }

    List<ConnectionPlan> connect() {
        for (Draft draft : drafts.values()) {
            for (Node input : draft.inputs()) {
                unresolved += connect(input, draft) ? 0 : 1;
            }
            draft.type().ifPresent(type -> checkInput(draft, type));
        }
        for (Draft draft : drafts.values()) {
            if (draft.type().isPresent() && draft.keys().isPresent()) {
                checkOutput(draft, draft.type().get(), draft.keys().get());
            }
        }
        return connections;
    }

    /** The relationships of a processor that lead somewhere. */
    Set<String> wired(Draft draft) {
        return wired.getOrDefault(draft.path(), Set.of());
    }

    private boolean connect(Node input, Draft to) {
        Location place = input.location();
        if (input instanceof Node.Fields form) {
            return components
                    .binder(to.group(), to.path())
                    .read(Keys.Connection.class, "'from'", form)
                    .flatMap(keys -> find(keys.processor(), to, place)
                            .map(outlet -> new Outlet(
                                    outlet.draft(), keys.relationship().or(outlet::relationship)))
                            .map(outlet -> add(
                                    outlet,
                                    to,
                                    keys.maxCount(),
                                    keys.maxSize().bytes(),
                                    share(keys, to, place),
                                    new Queueing(keys.order(), keys.expireAfter()),
                                    keys.balancing(),
                                    place)))
                    .orElse(false);
        }
        return parameters
                .name(input, "from", to.group())
                .flatMap(reference -> find(reference, to, place))
                .map(outlet -> add(
                        outlet,
                        to,
                        ConnectionPlan.DEFAULT_MAX_COUNT,
                        ConnectionPlan.DEFAULT_MAX_BYTES,
                        Optional.empty(),
                        Queueing.PLAIN,
                        Optional.empty(),
                        place))
                .orElse(false);
    }

    private Optional<ConnectionPlan.Share> share(Keys.Connection keys, Draft to, Location place) {
        if (keys.share().isEmpty() && keys.priority() != 0) {
            problems.error(place, "'priority' ranks the takers of a shared queue. Add 'share:' with the queue's name.");
        }
        if (keys.share().isPresent()
                && (!keys.order().isEmpty() || keys.expireAfter().isPresent())) {
            problems.error(place, "A shared queue has no 'order' or 'expire-after'. Remove them, or 'share'.");
        }
        String group = to.path().substring(0, to.path().lastIndexOf('/') + 1);
        return keys.share().map(name -> new ConnectionPlan.Share(group + name, keys.priority()));
    }

    private Optional<Outlet> find(String reference, Draft to, Location place) {
        for (String name : FlowPaths.readings(reference)) {
            Optional<Draft> from = to.group().resolve(name).map(drafts::get);
            if (from.isPresent()) {
                Optional<String> relationship =
                        name.equals(reference) ? Optional.empty() : Optional.of(reference.substring(name.length() + 1));
                return Optional.of(new Outlet(from.get(), relationship));
            }
        }
        int dot = reference.indexOf('.', reference.lastIndexOf('/') + 1);
        String name = dot > 0 ? reference.substring(0, dot) : reference;
        problems.error(place, "There is no processor '" + name + "'." + hint(name, to));
        return Optional.empty();
    }

    private String hint(String name, Draft to) {
        // A search of the whole flow for each of very many faults would take quadratic time.
        if (unresolved > MOST_SUGGESTIONS) {
            return "";
        }
        List<String> others = drafts.keySet().stream()
                .filter(path -> !path.equals(to.path()))
                .map(to.group()::refer)
                .toList();
        return Suggestions.closest(name, others)
                .or(() -> others.stream()
                        .filter(path -> path.endsWith("/" + name))
                        .findFirst())
                .map(Suggestions::offer)
                .orElseGet(() -> Suggestions.hint(
                        name,
                        others.stream().filter(path -> !path.contains("/")).toList()));
    }

    private boolean add(
            Outlet outlet,
            Draft to,
            long maxCount,
            long maxBytes,
            Optional<ConnectionPlan.Share> share,
            Queueing queueing,
            Optional<Balance> balance,
            Location place) {
        Draft from = outlet.draft();
        if (outlet.relationship().isEmpty() && !from.knowsAllRelationships()) {
            if (!from.definition().faults().isEmpty()) {
                problems.error(
                        place,
                        "'%s' is unfinished, so its first relationship is not known. Name one, as in '%1$s.NAME'."
                                .formatted(from.name()));
            }
            return false;
        }
        String relationship =
                outlet.relationship().orElseGet(() -> from.relationships().get(0));
        if (!from.expectRelationship(relationship, place, problems)) {
            return false;
        }
        if (!seen.add(List.of(from.path(), relationship, to.path()))) {
            problems.error(place, "'from' has '" + from.name() + "." + relationship + "' twice. Remove one.");
        }
        wired.computeIfAbsent(from.path(), path -> new HashSet<>()).add(relationship);
        connections.add(
                new ConnectionPlan(from.path(), relationship, to.path(), maxCount, maxBytes, share, queueing, balance));
        return true;
    }

    private void checkInput(Draft draft, ComponentType type) {
        boolean fed = !draft.inputs().isEmpty();
        if (fed && draft.keys().flatMap(Keys.Common::runOn).isPresent()) {
            problems.error(
                    draft.placeOf("run-on"),
                    "'run-on' is for sources. A processor with input runs where its input is: to gather that on one"
                            + " node, add 'balance: single-node' to its 'from'.");
        }
        if (fed && !type.takesInput()) {
            problems.error(draft.placeOf("from"), type.name() + " is a source and takes no input. Remove 'from'.");
        } else if (draft.hasMistypedFrom()) {
            unresolved++;
        } else if (!fed
                && !type.is(Source.class)
                && !draft.keys().map(Keys.Common::disabled).orElse(false)) {
            unresolved++;
            problems.error(
                    draft.placeOf("from"),
                    type.name() + " needs input. Add 'from:' with the name of the processor that feeds it.");
        }
    }

    private void checkOutput(Draft draft, ComponentType type, Keys.Common keys) {
        Location drop = draft.placeOf("drop");
        List<String> lost = new ArrayList<>();
        for (String relationship : keys.drop()) {
            draft.expectRelationship(relationship, drop, problems);
            if (wired(draft).contains(relationship)) {
                problems.error(drop, "'" + relationship + "' is both dropped and connected. Remove it from 'drop'.");
            } else if (type.failures().contains(relationship)) {
                lost.add(relationship);
            }
        }
        if (!lost.isEmpty()) {
            problems.warning(
                    drop,
                    "'%s' drops %s, so data that fails there is counted and lost."
                            .formatted(draft.name(), Suggestions.quoted(lost)));
        }
        keys.retry()
                .ifPresent(retry ->
                        retry.on().forEach(name -> draft.expectRelationship(name, draft.placeOf("retry"), problems)));

        List<String> results = new ArrayList<>(draft.relationships());
        results.removeAll(type.failures());
        boolean onlyProduces =
                type.is(Step.class) || (type.is(Source.class) && draft.inputs().isEmpty());
        boolean decided = results.stream()
                .anyMatch(name -> wired(draft).contains(name) || keys.drop().contains(name));
        if (unresolved == 0 && onlyProduces && !keys.disabled() && !results.isEmpty() && !decided) {
            problems.warning(
                    draft.body().location(),
                    "Nothing takes the output of '%s', so it is dropped. Add 'from: %1$s' to a processor, or 'drop: [%s]'"
                                    .formatted(draft.name(), results.get(0))
                            + " to this one.");
        }
    }

    private record Outlet(Draft draft, Optional<String> relationship) {}
}
