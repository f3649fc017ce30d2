package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Property;
import java.util.Map;
import java.util.stream.Stream;

/** The properties that record readers and writers share. */
final class Schemas {
    private static final String BY_NAME = "schema-name";
    private static final String AS_TEXT = "schema-text-property";
    private static final Map<String, String> TIME_FORMATS =
            Map.of("date-format", "Date Format", "time-format", "Time Format", "timestamp-format", "Timestamp Format");

    private Schemas() {}

    /**
     * Translates where the schema comes from, and gives NiFi's strategy.
     *
     * @param fromData the type's strategies that need no setting here, its default first
     */
    static String access(Component c, String... fromData) {
        String[] implemented =
                Stream.concat(Stream.of(fromData), Stream.of(BY_NAME, AS_TEXT)).toArray(String[]::new);
        Property given = c.property("Schema Access Strategy").orElse(fromData[0]);
        // NiFi 1's ValidateRecord has a word of its own for this one.
        String strategy =
                (given.written().equals("schema-name-property") ? given.with(BY_NAME) : given).oneOf(implemented);
        if (strategy.equals(AS_TEXT)) {
            c.property("Schema Text").orElse("${avro.schema}").toExpression("schema");
        } else if (strategy.equals(BY_NAME)) {
            c.property("Schema Registry").required().toService("registry");
            c.property("Schema Name").orElse("${schema.name}").toExpression("schema-name");
            c.property("Schema Version").refuse("A registry here holds one version of each schema.");
            c.property("Schema Branch").refuse("A registry here holds one version of each schema.");
        }
        c.conditional("Schema Text", "Schema Registry", "Schema Name");
        c.unused("Schema Version", "Schema Branch", "Schema Reference Reader");
        c.superseded("Schema Inference Cache", "Schema Cache", "Cache Size");
        return strategy;
    }

    /** Translates a writer's schema, and how it passes that on. It gives NiFi's strategy for the latter. */
    static String write(Component c, String usual) {
        access(c, "inherit-record-schema");
        c.unused("Schema Protocol Version", "Schema Reference Writer");
        String[] implemented = Stream.of(usual, "no-schema", BY_NAME, "full-schema-attribute")
                .distinct()
                .toArray(String[]::new);
        String strategy = c.property("Schema Write Strategy").orElse(usual).oneOf(implemented);
        if (strategy.equals(BY_NAME) || strategy.equals("full-schema-attribute")) {
            c.set("schema-attribute", strategy.equals(BY_NAME) ? "name" : "text");
        }
        return strategy;
    }

    static void readTimes(Component c) {
        TIME_FORMATS.keySet().stream()
                .sorted()
                .forEach(setting -> format(c, setting).to(setting));
    }

    /** Without a format, NiFi writes milliseconds since 1970. */
    static void writeTimes(Component c) {
        TIME_FORMATS.keySet().stream()
                .sorted()
                .forEach(setting -> format(c, setting).orElse("epoch-millis").to(setting));
    }

    private static Property format(Component c, String setting) {
        return c.property(TIME_FORMATS.getOrDefault(setting, setting))
                .unless("")
                .plain();
    }
}
