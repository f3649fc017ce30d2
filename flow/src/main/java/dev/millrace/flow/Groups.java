package dev.millrace.flow;

import dev.millrace.flow.model.FlowPaths;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.model.Suggestions;
import dev.millrace.flow.settings.Binder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks the outline of a flow, and flattens its groups and uses of templates into a list. */
final class Groups {
    private static final int MAX_PARTS = 100_000;
    private static final int MAX_DEPTH = 50;
    private static final List<String> FLOW_KEYS =
            List.of("parameters", "services", "templates", "processors", "groups", "layout");
    private static final List<String> GROUP_KEYS =
            List.of("template", "was", "parameters", "services", "processors", "groups");
    private static final List<String> TEMPLATE_KEYS = List.of("parameters", "services", "processors", "groups");
    private static final List<String> USE_KEYS = List.of("template", "was", "parameters");

    private final Problems problems;
    private final Map<String, Node.Field> templates = new LinkedHashMap<>();
    private final Set<String> used = new HashSet<>();
    private final Set<String> expanding = new HashSet<>();
    private final List<Group> groups = new ArrayList<>();
    private int parts;
    private boolean tooLarge;

    private Groups(Problems problems) {
        this.problems = problems;
    }

    /** Every group, each before those inside it. */
    static List<Group> of(Node.Fields flow, Problems problems) {
        Groups reader = new Groups(problems);
        reader.allow(flow, "A flow", FLOW_KEYS);
        reader.section(flow, "templates").forEach(template -> reader.templates.put(template.key(), template));
        reader.fill(new Group("", null), flow);
        for (Node.Field template : reader.templates.values()) {
            if (!reader.used.contains(template.key())) {
                problems.warning(
                        template.location(),
                        "No group uses the template '" + template.key() + "', so it is not checked.");
            }
        }
        return reader.groups;
    }

    private void fill(Group group, Node.Fields body) {
        groups.add(group);
        section(body, "parameters").forEach(field -> group.parameters.putIfAbsent(field.key(), field));
        named(body, "services").forEach(field -> group.services.put(field.key(), field));
        named(body, "processors").forEach(field -> group.processors.put(field.key(), field));
        parts += 1 + group.processors.size() + group.services.size();
        for (Node.Field field : named(body, "groups")) {
            if (tooLarge) {
                return;
            }
            if (parts > MAX_PARTS || group.outward().size() > MAX_DEPTH) {
                tooLarge = true;
                problems.error(
                        field.location(),
                        "The flow is too large here. The limits are 100,000 processors, services and groups, and "
                                + MAX_DEPTH + " levels of groups.");
                return;
            }
            Binder.mapping(field.value(), field.key(), problems)
                    .ifPresent(inner -> add(new Group(group.pathOf(field.key()), group), inner));
        }
    }

    private void add(Group group, Node.Fields body) {
        Nodes.find(body.fields(), "was").ifPresent(was -> {
            group.was = Optional.of(was.value() instanceof Node.Text text ? text.value() : "")
                    .filter(name -> !name.isBlank())
                    .flatMap(name -> FlowPaths.resolve(FlowPaths.parent(group.path), name));
            if (group.was.isEmpty()) {
                problems.error(was.location(), "'was' needs the group's former name or path.");
            }
        });
        Optional<Node.Field> use = Nodes.find(body.fields(), "template");
        if (use.isEmpty()) {
            allow(body, "A group", GROUP_KEYS);
            fill(group, body);
            return;
        }
        allow(body, "A group that uses a template", USE_KEYS);
        Node reference = use.get().value();
        String name = reference instanceof Node.Text text ? text.value() : "";
        Node.Field template = templates.get(name);
        if (template == null) {
            problems.error(
                    reference.location(),
                    "There is no template '" + name + "'." + Suggestions.hint(name, templates.keySet()));
            Suggestions.closest(name, templates.keySet()).ifPresent(used::add);
        } else if (!expanding.add(name)) {
            problems.error(reference.location(), "The template '" + name + "' uses itself, so it would never end.");
        } else {
            used.add(name);
            section(body, "parameters").forEach(field -> group.parameters.put(field.key(), field));
            Binder.mapping(template.value(), name, problems).ifPresent(definition -> {
                allow(definition, "A template", TEMPLATE_KEYS);
                fill(group, definition);
            });
            expanding.remove(name);
        }
    }

    private void allow(Node.Fields body, String owner, List<String> keys) {
        for (Node.Field field : body.fields()) {
            if (!keys.contains(field.key())) {
                problems.error(
                        field.location(),
                        owner + " has no key '" + field.key() + "'." + Suggestions.hint(field.key(), keys));
            }
        }
    }

    private List<Node.Field> section(Node.Fields body, String key) {
        return Nodes.find(body.fields(), key)
                .flatMap(field -> Binder.mapping(field.value(), key, problems))
                .map(Node.Fields::fields)
                .orElse(List.of());
    }

    private List<Node.Field> named(Node.Fields body, String key) {
        List<Node.Field> fields = section(body, key);
        for (Node.Field field : fields) {
            String valid = Nodes.name(field.key());
            if (!valid.equals(field.key())) {
                problems.error(
                        field.location(),
                        "'%s' cannot be a name, as it becomes part of a path. Write, for example, '%s'."
                                .formatted(field.key(), valid));
            }
        }
        return fields;
    }
}
