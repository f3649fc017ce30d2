package dev.millrace.flow.tidy;

import dev.millrace.flow.Catalog;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Rewrites a translated flow as a person would have written it. Its paths and its behaviour stay the same. */
public final class Tidy {
    private Tidy() {}

    /** Leaves out what is a default, and makes one template of groups that differ only in values. */
    public static Node.Fields flow(Node.Fields flow, Catalog catalog) {
        // With every default spelled out, a copy that keeps one has the shape of a copy that does not.
        Terse terse = new Terse(catalog);
        return terse.group(Templates.extract(terse.withDefaults(terse.group(flow))));
    }

    /** Changes the settings of the processor at a path. */
    public static Node.Fields withProcessor(Node.Fields flow, String path, UnaryOperator<Node.Fields> settings) {
        int slash = path.indexOf('/');
        return slash < 0
                ? change(flow, "processors", processors -> change(processors, path, settings))
                : change(
                        flow,
                        "groups",
                        groups -> change(
                                groups,
                                path.substring(0, slash),
                                group -> withProcessor(group, path.substring(slash + 1), settings)));
    }

    /** Writes values into the parameters at these paths. A secret is left to be given when the flow runs. */
    public static Node.Fields withParameters(Node.Fields flow, Map<String, String> values) {
        return withParameters(flow, "", values);
    }

    private static Node.Fields withParameters(Node.Fields group, String path, Map<String, String> values) {
        Node.Fields filled = change(
                group,
                "parameters",
                parameters -> each(parameters, parameter -> {
                    String value = values.get(path + parameter.key());
                    return value == null || isSecret(parameter.value())
                            ? parameter.value()
                            : Nodes.literal(value, parameter.location());
                }));
        return change(
                filled,
                "groups",
                groups -> each(
                        groups,
                        inner -> inner.value() instanceof Node.Fields body
                                ? withParameters(body, path + inner.key() + "/", values)
                                : inner.value()));
    }

    private static boolean isSecret(Node declaration) {
        return declaration instanceof Node.Fields form
                && form.fields().stream()
                        .anyMatch(key -> List.of("secret", "file").contains(key.key()));
    }

    /** Changes the mapping under one key, if there is one. */
    static Node.Fields change(Node.Fields mapping, String key, UnaryOperator<Node.Fields> change) {
        return each(
                mapping,
                field -> field.key().equals(key) && field.value() instanceof Node.Fields inner
                        ? change.apply(inner)
                        : field.value());
    }

    /** Gives each entry a new value. */
    static Node.Fields each(Node.Fields mapping, Function<Node.Field, Node> value) {
        return new Node.Fields(
                mapping.fields().stream()
                        .map(field -> new Node.Field(field.key(), field.location(), value.apply(field)))
                        .toList(),
                mapping.location());
    }

    /** The entries of the mapping under one key. */
    public static List<Node.Field> section(Node.Fields mapping, String key) {
        return Nodes.find(mapping.fields(), key).map(Node.Field::value).orElse(null) instanceof Node.Fields inner
                ? inner.fields()
                : List.of();
    }
}
