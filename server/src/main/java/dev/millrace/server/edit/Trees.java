package dev.millrace.server.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.yaml.YamlReader;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A flow's definition as JSON in which every value is text. A place in it is a list of keys, called {@code at}. */
public final class Trees {
    private static final Location NOWHERE = new Location("flow", 1, 1);

    private Trees() {}

    public static ObjectNode mapping() {
        return JsonNodeFactory.instance.objectNode();
    }

    /** The tree of YAML that is a mapping and has no fault. An alias of a value is the same object as its anchor. */
    public static Optional<JsonNode> parse(String yaml) {
        Problems problems = new Problems();
        return YamlReader.read(NOWHERE.file(), yaml, problems)
                .filter(root -> root instanceof Node.Fields && !problems.hasErrors())
                .map(root -> of(root, new IdentityHashMap<>()));
    }

    private static JsonNode of(Node node, IdentityHashMap<Node, JsonNode> values) {
        if (node instanceof Node.Fields fields) {
            ObjectNode mapping = mapping();
            fields.fields().forEach(field -> mapping.set(field.key(), of(field.value(), values)));
            return mapping;
        } else if (node instanceof Node.Items items) {
            ArrayNode list = mapping().arrayNode();
            items.items().forEach(item -> list.add(of(item, values)));
            return list;
        }
        return values.computeIfAbsent(node, text -> new TextNode(((Node.Text) text).value()));
    }

    public static Node toNode(JsonNode tree) {
        if (tree.isObject()) {
            Nodes.Builder fields = Nodes.fields(NOWHERE);
            tree.properties().forEach(entry -> fields.put(entry.getKey(), toNode(entry.getValue())));
            return fields.build();
        }
        return tree.isArray()
                ? new Node.Items(tree.valueStream().map(Trees::toNode).toList(), NOWHERE)
                : new Node.Text(tree.asText(), NOWHERE);
    }

    /** Any JSON as a tree: numbers and truth values become text, and null the empty text. */
    public static JsonNode normal(JsonNode json) {
        return mapValues(json, List.of(), (at, value) -> new TextNode(value.isNull() ? "" : value.asText()));
    }

    /** A copy with each single value replaced. */
    public static JsonNode mapValues(
            JsonNode tree, List<String> at, BiFunction<List<String>, JsonNode, JsonNode> change) {
        if (tree.isObject()) {
            ObjectNode copy = mapping();
            tree.properties()
                    .forEach(each ->
                            copy.set(each.getKey(), mapValues(each.getValue(), inside(at, each.getKey()), change)));
            return copy;
        } else if (tree.isArray()) {
            ArrayNode copy = mapping().arrayNode();
            tree.forEach(item -> copy.add(mapValues(item, inside(at, String.valueOf(copy.size())), change)));
            return copy;
        }
        return change.apply(at, tree);
    }

    /** What is at a place, or a missing node. */
    public static JsonNode get(JsonNode tree, List<String> at) {
        JsonNode node = tree;
        for (String key : at) {
            node = node.isArray() ? node.path(index(key)) : node.path(key);
        }
        return node;
    }

    /** The same for a response, which leaves out what is missing. */
    public static @Nullable JsonNode getOrNull(JsonNode tree, List<String> at) {
        JsonNode node = get(tree, at);
        return node.isMissingNode() ? null : node;
    }

    /** A key as a list's index, or -1. */
    static int index(String key) {
        return key.matches("\\d{1,9}") ? Integer.parseInt(key) : -1;
    }

    /** The items of a list, which may be written as its only item, or as nothing. */
    static List<JsonNode> items(JsonNode node) {
        if (node.isArray()) {
            return node.valueStream().toList();
        }
        return node.isObject() || !node.asText().isEmpty() ? List.of(node) : List.of();
    }

    public static List<String> inside(List<String> at, String... keys) {
        return Stream.concat(at.stream(), Stream.of(keys)).toList();
    }

    public static List<String> keys(JsonNode mapping) {
        return mapping.propertyStream().map(Map.Entry::getKey).toList();
    }

    /** Equality in which the order of keys counts. */
    static boolean identical(JsonNode one, JsonNode other) {
        return one.equals(other) && one.toString().equals(other.toString());
    }

    /** The outermost places that are not mappings on both sides, and differ. */
    public static List<List<String>> differences(JsonNode before, JsonNode after) {
        List<List<String>> places = new ArrayList<>();
        differences(before, after, List.of(), places);
        return places;
    }

    private static void differences(JsonNode before, JsonNode after, List<String> at, List<List<String>> places) {
        if (before.isObject() && after.isObject()) {
            Set<String> keys = new LinkedHashSet<>(keys(after));
            keys.addAll(keys(before));
            keys.forEach(key -> differences(before.path(key), after.path(key), inside(at, key), places));
        } else if (!before.equals(after)) {
            places.add(at);
        }
    }
}
