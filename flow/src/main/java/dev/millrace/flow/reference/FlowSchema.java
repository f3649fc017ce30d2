package dev.millrace.flow.reference;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.flow.Catalog;
import dev.millrace.flow.ComponentType;
import dev.millrace.flow.Keys;
import dev.millrace.flow.Layout;
import dev.millrace.flow.settings.Scalars;
import dev.millrace.flow.settings.Setting;
import dev.millrace.flow.settings.Shape;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;

/** The JSON Schema (draft 7, which editors know best) of a flow. Any value may also be a parameter. */
final class FlowSchema {
    private final ObjectMapper json = new ObjectMapper();
    private final ObjectNode definitions = json.createObjectNode();
    private final Catalog catalog;

    FlowSchema(Catalog catalog) {
        this.catalog = catalog;
    }

    String text() {
        ObjectNode root = json.createObjectNode()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("title", "Millrace flow");
        ObjectNode flow = group();
        flow.withObjectProperty("properties").set("templates", mapOf(define("template", this::group)));
        flow.withObjectProperty("properties").set("layout", record(Layout.class));
        root.setAll(flow);
        root.set("definitions", definitions);
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(new DefaultIndenter(" ", "\n"));
        try {
            return json.writer(layout).writeValueAsString(root) + "\n";
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ObjectNode group() {
        ObjectNode group = closedObject();
        ObjectNode keys = group.withObjectProperty("properties");
        keys.set("parameters", mapOf(define("parameter", this::parameter)));
        keys.set("services", mapOf(define("service", () -> byType(catalog.services(Object.class)))));
        keys.set("processors", mapOf(define("processor", () -> byType(catalog.processors()))));
        keys.set("groups", mapOf(define("group", () -> {
            ObjectNode inner = group();
            inner.withObjectProperty("properties").set("template", ofType("string"));
            inner.withObjectProperty("properties").set("was", ofType("string"));
            return inner;
        })));
        return group;
    }

    private ObjectNode parameter() {
        ObjectNode form = closedObject();
        ObjectNode keys = form.withObjectProperty("properties");
        keys.set("env", ofType("string").put("description", "The environment variable that holds the value."));
        keys.set("file", ofType("string").put("description", "The file that holds the value, which is a secret."));
        keys.set("default", anyText());
        keys.set("secret", ofType("boolean").put("description", "Keeps the value out of messages."));
        return anyOf(anyText(), form);
    }

    /** Chooses by the key "type", so that an editor reports the faults of that type alone. */
    private ObjectNode byType(List<ComponentType> types) {
        ObjectNode schema = ofType("object");
        schema.putArray("required").add("type");
        schema.putObject("properties")
                .set("type", choice(types.stream().map(ComponentType::name).toList()));
        for (ComponentType type : types) {
            ObjectNode rule = schema.withArrayProperty("allOf").addObject();
            ObjectNode condition = rule.putObject("if");
            condition.putArray("required").add("type");
            condition.putObject("properties").putObject("type").put("const", type.name());
            rule.set("then", define(type.name(), () -> component(type)));
        }
        return schema;
    }

    private ObjectNode component(ComponentType type) {
        ObjectNode schema = record(type.settings()).put("description", type.summary());
        ObjectNode keys = schema.withObjectProperty("properties");
        keys.putObject("type").put("const", type.name());
        if (!type.isProcessor()) {
            keys.set("ids", listOf(anyText()));
            return schema;
        }
        if (type.takesInput()) {
            keys.set("from", define("from", () -> listOf(anyOf(anyText(), record(Keys.Connection.class)))));
        }
        Setting.allOf(Keys.Common.class).forEach(key -> keys.set(key.name(), define(key.name(), () -> setting(key))));
        return schema;
    }

    private ObjectNode record(Class<?> type) {
        ObjectNode schema = closedObject();
        for (Setting setting : Setting.allOf(type)) {
            schema.withObjectProperty("properties").set(setting.name(), setting(setting));
            if (setting.isRequired()) {
                schema.withArrayProperty("required").add(setting.name());
            }
        }
        return schema;
    }

    private ObjectNode setting(Setting setting) {
        String fallback = setting.defaultValue()
                .map(value -> " Default: `" + value + "`.")
                .orElse("");
        ObjectNode value = value(setting.shape());
        // Draft 7 ignores whatever stands beside a reference.
        return (value.has("$ref") ? anyOf(value) : value)
                .put("description", setting.doc().strip().replaceAll("\\s+", " ") + fallback);
    }

    private ObjectNode value(Shape shape) {
        if (shape instanceof Shape.OptionalOf optional) {
            return value(optional.value());
        } else if (shape instanceof Shape.ListOf list) {
            return listOf(value(list.item()));
        } else if (shape instanceof Shape.MapOf map) {
            return mapOf(value(map.value()));
        } else if (shape instanceof Shape.Nested nested) {
            return define(nested.type().getName().replace('$', '.'), () -> record(nested.type()));
        } else if (shape instanceof Shape.ServiceOf service) {
            return define(
                    service.type().getName().replace('$', '.'),
                    () -> anyOf(ofType("string"), byType(catalog.services(service.type()))));
        }
        Class<?> type = ((Shape.Scalar) shape).boxed();
        if (type.isEnum()) {
            return choice(Scalars.choices(type));
        } else if (type == Boolean.class) {
            return anyOf(ofType("boolean"), reference());
        } else if (Number.class.isAssignableFrom(type)) {
            return anyOf(ofType(type == Double.class ? "number" : "integer"), reference());
        }
        return anyText();
    }

    private ObjectNode define(String name, Supplier<ObjectNode> schema) {
        if (!definitions.has(name)) {
            // Reserved first, as a definition may refer to itself.
            definitions.putObject(name);
            definitions.set(name, schema.get());
        }
        return json.createObjectNode().put("$ref", "#/definitions/" + name);
    }

    private ObjectNode choice(List<String> words) {
        ObjectNode schema = json.createObjectNode();
        words.forEach(schema.putArray("enum")::add);
        return words.isEmpty() ? reference() : anyOf(schema, reference());
    }

    private ObjectNode reference() {
        return define("with-parameter", () -> ofType("string").put("pattern", "#\\{"));
    }

    private ObjectNode anyText() {
        ObjectNode schema = json.createObjectNode();
        schema.putArray("type").add("string").add("number").add("boolean").add("null");
        return schema;
    }

    private ObjectNode listOf(ObjectNode item) {
        return anyOf(ofType("array").set("items", item), item);
    }

    private ObjectNode mapOf(ObjectNode value) {
        return ofType("object").set("additionalProperties", value);
    }

    private ObjectNode closedObject() {
        return ofType("object").put("additionalProperties", false);
    }

    private ObjectNode anyOf(ObjectNode... alternatives) {
        ObjectNode schema = json.createObjectNode();
        ArrayNode list = schema.putArray("anyOf");
        list.addAll(List.of(alternatives));
        return schema;
    }

    private ObjectNode ofType(String type) {
        return json.createObjectNode().put("type", type);
    }
}
