package dev.millrace.flow;

import dev.millrace.api.settings.Routed;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.model.Suggestions;
import dev.millrace.flow.plan.Definition;
import dev.millrace.flow.settings.Binder;
import dev.millrace.flow.settings.Bound;
import dev.millrace.flow.settings.Setting;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A processor as far as it could be understood. What is empty has been reported, and leads to no further faults. */
record Draft(
        String name,
        Group group,
        Node.Fields body,
        Optional<ComponentType> type,
        Optional<Bound> settings,
        Definition definition,
        Optional<Keys.Common> keys) {

    String path() {
        return group.pathOf(name);
    }

    /** The place of a key, or else of the processor. */
    Location placeOf(String key) {
        return Nodes.find(body.fields(), key).map(Node.Field::location).orElse(body.location());
    }

    List<Node> inputs() {
        return Nodes.find(body.fields(), "from")
                .map(from -> Binder.items(from.value()))
                .orElse(List.of());
    }

    /** The relationships that are known, the default one first. */
    List<String> relationships() {
        Set<String> names = new LinkedHashSet<>();
        if (settings.isPresent() && settings.get().sample() instanceof Routed routed) {
            names.addAll(routed.relationships());
        }
        type.ifPresent(known -> {
            names.addAll(List.of(known.processor().relationships()));
            names.addAll(known.failures());
        });
        return List.copyOf(names);
    }

    boolean knowsAllRelationships() {
        return type.isPresent()
                && (settings.isPresent()
                        || !Routed.class.isAssignableFrom(type.get().settings()));
    }

    /** Whether it has that relationship, or may have. If not, that is reported. */
    boolean expectRelationship(String relationship, Location use, Problems problems) {
        if (!knowsAllRelationships() || relationships().contains(relationship)) {
            return true;
        }
        problems.error(
                use,
                "'" + name + "' has no relationship '" + relationship + "'."
                        + Suggestions.hint(relationship, relationships()));
        return false;
    }

    /** Whether a key that is no setting was probably meant to be {@code from}. */
    boolean hasMistypedFrom() {
        List<String> known = type.map(of -> Setting.namesOf(of.settings())).orElse(List.of());
        return body.fields().stream()
                .map(Node.Field::key)
                .filter(key -> !key.equals("from") && !known.contains(key))
                .anyMatch(key -> Suggestions.closest(key, List.of("from")).isPresent());
    }
}
