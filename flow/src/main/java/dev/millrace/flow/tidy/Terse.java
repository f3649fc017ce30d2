package dev.millrace.flow.tidy;

import dev.millrace.api.Sink;
import dev.millrace.flow.Catalog;
import dev.millrace.flow.ComponentType;
import dev.millrace.flow.Keys;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.settings.Binder;
import dev.millrace.flow.settings.Setting;
import dev.millrace.flow.settings.Shape;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Leaves out each setting that has its default value, however that is spelled. */
final class Terse {
    private final Catalog catalog;

    Terse(Catalog catalog) {
        this.catalog = catalog;
    }

    Node.Fields group(Node.Fields group) {
        return eachPart(group, this::component, this::processor);
    }

    /** The reverse, for the plain settings of processors and services. */
    Node.Fields withDefaults(Node.Fields group) {
        return eachPart(group, this::filled, body -> filled(filled(body), Keys.Common.class));
    }

    private Node.Fields filled(Node.Fields body) {
        return type(body).map(type -> filled(body, type.settings())).orElse(body);
    }

    private static Node.Fields filled(Node.Fields body, Class<?> settings) {
        List<Node.Field> fields = new ArrayList<>(body.fields());
        for (Setting setting : Setting.allOf(settings)) {
            setting.defaultValue()
                    .<Node>map(usual -> new Node.Text(usual, body.location()))
                    .filter(usual -> isDefault(setting, usual))
                    .filter(usual -> Nodes.find(body.fields(), setting.name()).isEmpty())
                    .ifPresent(usual -> fields.add(new Node.Field(setting.name(), body.location(), usual)));
        }
        return new Node.Fields(fields, body.location());
    }

    private static Node.Fields eachPart(
            Node.Fields group, UnaryOperator<Node.Fields> service, UnaryOperator<Node.Fields> processor) {
        return Tidy.each(group, section -> {
            if (!(section.value() instanceof Node.Fields parts)) {
                return section.value();
            }
            return Tidy.each(parts, part -> {
                if (!(part.value() instanceof Node.Fields body)) {
                    return part.value();
                }
                return switch (section.key()) {
                    case "services" -> service.apply(body);
                    case "processors" -> processor.apply(body);
                    case "groups", "templates" -> eachPart(body, service, processor);
                    default -> body;
                };
            });
        });
    }

    private Node.Fields processor(Node.Fields body) {
        List<Node.Field> kept = new ArrayList<>();
        for (Node.Field field : record(component(body), Keys.Common.class).fields()) {
            Node value = field.key().equals("from") ? from(field.value()) : field.value();
            boolean implied =
                    switch (field.key()) {
                        case "drop" -> dropsOnlyReceipts(body, value);
                        case "run-on" -> runsOnOneNodeAnyway(body, value);
                        default -> false;
                    };
            if (!implied) {
                kept.add(new Node.Field(field.key(), field.location(), value));
            }
        }
        return new Node.Fields(kept, body.location());
    }

    /** The default of {@code run-on} is the type's, so no setting declares it. */
    private boolean runsOnOneNodeAnyway(Node.Fields body, Node runOn) {
        return type(body)
                        .filter(type -> type.isProcessor() && type.processor().oneNode())
                        .isPresent()
                && runOn instanceof Node.Text text
                && text.value().equals("one-node");
    }

    /** What a sink has delivered is dropped anyway, if nothing takes it. */
    private boolean dropsOnlyReceipts(Node.Fields body, Node drop) {
        return type(body).filter(type -> type.is(Sink.class)).isPresent()
                && Binder.items(drop).stream()
                        .allMatch(item ->
                                item instanceof Node.Text text && text.value().equals("success"));
    }

    private Node from(Node from) {
        List<Node> inputs = Binder.items(from).stream()
                .map(input -> input instanceof Node.Fields form ? connection(form) : input)
                .toList();
        return inputs.size() == 1 ? inputs.get(0) : new Node.Items(inputs, from.location());
    }

    private Node connection(Node.Fields form) {
        Node.Fields terse = record(form, Keys.Connection.class);
        return terse.fields().size() == 1 && terse.fields().get(0).key().equals("processor")
                ? terse.fields().get(0).value()
                : terse;
    }

    private Node.Fields component(Node.Fields body) {
        return type(body).map(type -> record(body, type.settings())).orElse(body);
    }

    private Optional<ComponentType> type(Node.Fields body) {
        return Nodes.find(body.fields(), "type")
                .flatMap(field ->
                        field.value() instanceof Node.Text name ? catalog.find(name.value()) : Optional.empty());
    }

    private Node.Fields record(Node.Fields given, Class<?> type) {
        List<Node.Field> kept = new ArrayList<>();
        for (Node.Field field : given.fields()) {
            Optional<Setting> setting = Setting.allOf(type).stream()
                    .filter(candidate -> candidate.name().equals(field.key()))
                    .findFirst();
            if (setting.isEmpty()) {
                kept.add(field);
            } else if (!isDefault(setting.get(), field.value())) {
                kept.add(new Node.Field(
                        field.key(), field.location(), value(setting.get().shape(), field.value())));
            }
        }
        return new Node.Fields(kept, given.location());
    }

    private Node value(Shape shape, Node node) {
        if (shape instanceof Shape.OptionalOf optional) {
            return value(optional.value(), node);
        }
        if (shape instanceof Shape.ListOf list && node instanceof Node.Items items) {
            return new Node.Items(
                    items.items().stream().map(item -> value(list.item(), item)).toList(), node.location());
        }
        if (shape instanceof Shape.Nested nested && node instanceof Node.Fields fields) {
            return record(fields, nested.type());
        }
        return shape instanceof Shape.ServiceOf && node instanceof Node.Fields body ? component(body) : node;
    }

    private static boolean isDefault(Setting setting, Node node) {
        if (!(setting.shape() instanceof Shape.Scalar scalar)
                || !(node instanceof Node.Text text)
                || setting.defaultValue().isEmpty()
                || text.value().contains("#{")) {
            return false;
        }
        String usual = setting.defaultValue().get();
        try {
            Clock clock = Clock.systemUTC();
            return text.value().equals(usual)
                    || scalar.parser()
                            .parse(text.value(), clock)
                            .equals(scalar.parser().parse(usual, clock));
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
