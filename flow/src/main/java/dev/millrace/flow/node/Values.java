package dev.millrace.flow.node;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.millrace.api.settings.Secret;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.settings.Shape;
import dev.millrace.flow.yaml.YamlReader;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;

/** A setting's value as one piece of text, which is how the command line and the API carry it. */
final class Values {
    private Values() {}

    /** Lists and mappings are written as in YAML. A list of plain values may also just have commas between them. */
    static Optional<Node> parse(Key key, String text, Location place, Problems problems) {
        String bare = text.strip();
        boolean structured = key.shape() instanceof Shape.Scalar scalar
                ? scalar.type() == Secret.class && bare.matches("\\{(env|file): .*}")
                : bare.startsWith("[") || bare.startsWith("{");
        if (structured) {
            // The parser's own message may quote the text, which may hold a secret.
            Optional<Node> parsed = YamlReader.read(place.file(), bare, new Problems());
            if (parsed.isEmpty()) {
                problems.error(place, "The value is not valid YAML. Write '[a, b]' or '{name: value}'.");
            }
            return parsed.map(node -> at(node, place));
        }
        if (key.shape() instanceof Shape.ListOf && !key.isSecret()) {
            return Optional.of(new Node.Items(
                    Arrays.stream(bare.split(","))
                            .filter(item -> !item.isBlank())
                            .<Node>map(item -> new Node.Text(item.strip(), place))
                            .toList(),
                    place));
        }
        return Optional.of(new Node.Text(text, place));
    }

    static String text(Node node) {
        return node instanceof Node.Text text ? text.value() : nested(node);
    }

    private static String nested(Node node) {
        if (node instanceof Node.Items list) {
            return list.items().stream().map(Values::nested).collect(Collectors.joining(", ", "[", "]"));
        }
        if (node instanceof Node.Fields mapping) {
            return mapping.fields().stream()
                    .map(field -> quoted(field.key()) + ": " + nested(field.value()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        return quoted(((Node.Text) node).value());
    }

    private static String quoted(String text) {
        return text.matches("[\\w/][\\w/.-]*")
                ? text
                : '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    private static Node at(Node node, Location place) {
        if (node instanceof Node.Items list) {
            return new Node.Items(
                    list.items().stream().map(item -> at(item, place)).toList(), place);
        }
        if (node instanceof Node.Fields mapping) {
            return new Node.Fields(
                    mapping.fields().stream()
                            .map(field -> new Node.Field(field.key(), place, at(field.value(), place)))
                            .toList(),
                    place);
        }
        return new Node.Text(((Node.Text) node).value(), place);
    }
}
