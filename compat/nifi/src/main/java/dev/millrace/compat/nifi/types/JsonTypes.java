package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import java.util.List;
import java.util.Map;

/** The processors that read, split, write and reshape JSON. */
final class JsonTypes {
    static final List<Mapping> ALL = List.of(
            new Mapping("EvaluateJsonPath", Role.TAKES_INPUT, JsonTypes::evaluate),
            new Mapping("SplitJson", Role.TAKES_INPUT, JsonTypes::split),
            new Mapping("AttributesToJSON", Role.TAKES_INPUT, JsonTypes::fromAttributes),
            new Mapping("JoltTransformJSON", Role.TAKES_INPUT, JsonTypes::jolt));

    private static final Map<String, String> DESTINATIONS =
            Map.of("flowfile-attribute", "attribute", "flowfile-content", "content");

    private JsonTypes() {}

    private static void evaluate(Component c) {
        c.relationships(List.of("matched", "unmatched"));
        c.property("Destination").orElse("flowfile-content").toChoice("destination", DESTINATIONS);
        c.property("Return Type")
                .toChoice("returns", Map.of("auto-detect", "auto", "json", "json", "scalar", "scalar"));
        c.property("Path Not Found Behavior")
                .toChoice("missing", Map.of("ignore", "empty", "warn", "warn", "skip", "skip"));
        reading(c);
        c.setEach("paths", c.dynamic(""), path -> path.plain().constant());
    }

    private static void split(Component c) {
        c.relationships(List.of("split", "original"));
        c.property("JsonPath Expression").required().plain().to("path");
        reading(c);
    }

    private static void reading(Component c) {
        c.property("Null Value Representation")
                .toChoice("null-text", Map.of("empty string", "", "the string 'null'", "null"));
        c.superseded("Max String Length");
    }

    private static void fromAttributes(Component c) {
        c.property("Attributes List").plain().toList("attributes");
        c.property("Attributes Regular Expression", "attributes-to-json-regex")
                .atStart()
                .to("pattern");
        c.property("Destination").toChoice("destination", DESTINATIONS);
        c.property("Include Core Attributes").to("core");
        c.property("Null Value").to("missing-as-null");
        c.property("JSON Handling Strategy").toChoice("nested", Map.of("ESCAPED", "false", "NESTED", "true"));
        c.property("Pretty Print").to("pretty");
    }

    private static void jolt(Component c) {
        Property operation = c.property("Jolt Transform");
        operation.toChoice(
                "operation",
                Map.of(
                        "jolt-transform-chain", "chain",
                        "jolt-transform-shift", "shift",
                        "jolt-transform-default", "default",
                        "jolt-transform-remove", "remove",
                        "jolt-transform-card", "cardinality",
                        "jolt-transform-sort", "sort",
                        "jolt-transform-modify-default", "modify-default",
                        "jolt-transform-modify-define", "modify-define",
                        "jolt-transform-modify-overwrite", "modify-overwrite"));
        Property spec = c.property("Jolt Specification", "jolt-spec");
        if (spec.written().matches("[\\w./\\\\:-][^{\\[\\n]*")) {
            spec.to("spec-file");
        } else if (!operation.decide().equals("jolt-transform-sort")) {
            spec.required().toExpression("spec");
        }
        c.property("Custom Transformation Class Name", "jolt-custom-class")
                .refuse("Use Jolt's own operations, or a script.");
        c.property("Custom Module Directory", "jolt-custom-modules").refuse("Use Jolt's own operations, or a script.");
        c.property("JSON Source").oneOf("FLOW_FILE");
        c.unused("JSON Source Attribute");
        c.property("Retain Unicode Escape Sequences").oneOf("false");
        c.property("Pretty Print", "pretty_print").to("pretty");
        c.superseded("Transform Cache Size", "Max String Length");
    }
}
