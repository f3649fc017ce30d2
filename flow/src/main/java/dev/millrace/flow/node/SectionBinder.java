package dev.millrace.flow.node;

import dev.millrace.api.settings.Secret;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.settings.Binder;
import dev.millrace.flow.settings.Bound;
import dev.millrace.flow.settings.Setting;
import dev.millrace.flow.settings.Shape;
import dev.millrace.flow.settings.Surroundings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Binds one section's record. Text means itself, as a node has no parameters, and a secret may be kept elsewhere. */
final class SectionBinder implements Surroundings {
    private static final Location NOWHERE = new Location("", 0, 0);
    private static final int LONGEST_SECRET = 1 << 20;

    private final Map<String, Given> given;
    private final Problems problems;
    private final Set<String> secrets = new HashSet<>();

    SectionBinder(Map<String, Given> given, Problems problems) {
        this.given = given;
        this.problems = problems;
    }

    Optional<? extends Record> bind(Section section) {
        return new Binder(this, problems)
                .read(section.type(), "'" + section.name() + "'", tree(section.type(), section.prefix()));
    }

    private Node.Fields tree(Class<?> record, String prefix) {
        List<Node.Field> fields = new ArrayList<>();
        for (Setting setting : Setting.allOf(record)) {
            Given value = given.get(prefix + setting.name());
            if (value != null) {
                fields.add(new Node.Field(
                        setting.name(), value.value().location(), withSecrets(setting.shape(), value.value())));
            } else if (Key.required(setting.shape()) instanceof Shape.Nested nested) {
                Node.Fields below = tree(nested.type(), prefix + setting.name() + ".");
                if (!below.fields().isEmpty()) {
                    fields.add(new Node.Field(setting.name(), below.location(), below));
                }
            }
        }
        return new Node.Fields(
                fields, fields.isEmpty() ? NOWHERE : fields.get(0).location());
    }

    /** Replaces each {@code {env: NAME}} and {@code {file: PATH}} that stands for a secret. */
    private Node withSecrets(Shape declared, Node node) {
        Shape shape = Key.required(declared);
        if (shape instanceof Shape.ListOf list) {
            return new Node.Items(
                    Binder.items(node).stream()
                            .map(item -> withSecrets(list.item(), item))
                            .toList(),
                    node.location());
        }
        if (!(node instanceof Node.Fields mapping)) {
            return node;
        }
        if (shape instanceof Shape.Scalar scalar) {
            return scalar.type() == Secret.class ? new Node.Text(secret(mapping), node.location()) : node;
        }
        Nodes.Builder filled = Nodes.fields(node.location());
        for (Node.Field field : mapping.fields()) {
            filled.put(
                    field.key(),
                    shapeOf(shape, field.key())
                            .map(inner -> withSecrets(inner, field.value()))
                            .orElse(field.value()));
        }
        return filled.build();
    }

    private static Optional<Shape> shapeOf(Shape parent, String key) {
        if (parent instanceof Shape.Nested nested) {
            return Setting.allOf(nested.type()).stream()
                    .filter(setting -> setting.name().equals(key))
                    .map(Setting::shape)
                    .findFirst();
        }
        return parent instanceof Shape.MapOf map ? Optional.of(map.value()) : Optional.empty();
    }

    private String secret(Node.Fields reference) {
        String fault = "A secret is written as text, as '{env: NAME}' or as '{file: PATH}'.";
        if (reference.fields().size() == 1 && reference.fields().get(0).value() instanceof Node.Text where) {
            String kind = reference.fields().get(0).key();
            if (kind.equals("env")) {
                String value = System.getenv(where.value());
                if (value != null) {
                    return value;
                }
                fault = "The environment variable " + where.value() + " is not set.";
            } else if (kind.equals("file")) {
                Optional<String> value = secretIn(where.value());
                if (value.isPresent()) {
                    return value.get();
                }
                fault = "The file " + where.value() + " must be readable UTF-8 text of 1 MB at most.";
            }
        }
        problems.error(reference.location(), fault);
        return "";
    }

    private static Optional<String> secretIn(String name) {
        try {
            Path file = Path.of(name);
            return Files.isRegularFile(file) && Files.size(file) <= LONGEST_SECRET
                    ? Optional.of(Files.readString(file).replaceAll("\\A\uFEFF|[\r\n]+\\z", ""))
                    : Optional.empty();
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    @Override
    public Optional<Filled> fill(Node.Text text) {
        return Optional.of(new Filled(text.value(), false, true));
    }

    @Override
    public Optional<Bound> service(Node node, Class<?> type, String setting) {
        throw new IllegalStateException("'" + setting + "' is a node's setting, and cannot be a " + type + ".");
    }

    @Override
    public void conceal(String secret) {
        if (secret.length() > 2) {
            secrets.add(secret);
        }
    }

    @Override
    public String redact(String message) {
        return secrets.stream().reduce(message, (text, secret) -> text.replace(secret, "********"));
    }

    @Override
    public ClassLoader extensions() {
        return SectionBinder.class.getClassLoader();
    }
}
