package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import java.util.List;
import java.util.Map;

/** The readers and writers of JSON, Avro, Parquet and Grok, and the registry of their schemas. */
final class FormatTypes {
    static final List<Mapping> ALL = List.of(
            new Mapping("AvroSchemaRegistry", "SchemaRegistry", Role.SERVICE, FormatTypes::registry),
            new Mapping("JsonTreeReader", "JSONReader", Role.SERVICE, FormatTypes::jsonReader),
            new Mapping("JsonRecordSetWriter", "JSONWriter", Role.SERVICE, FormatTypes::jsonWriter),
            new Mapping("AvroReader", Role.SERVICE, FormatTypes::avroReader),
            new Mapping("AvroRecordSetWriter", "AvroWriter", Role.SERVICE, FormatTypes::avroWriter),
            new Mapping("ParquetReader", Role.SERVICE, FormatTypes::parquetReader),
            new Mapping("ParquetRecordSetWriter", "ParquetWriter", Role.SERVICE, FormatTypes::parquetWriter),
            new Mapping("FreeFormTextRecordSetWriter", "TextWriter", Role.SERVICE, FormatTypes::textWriter),
            new Mapping("GrokReader", Role.SERVICE, FormatTypes::grokReader));

    static final Map<String, String> AVRO_CODECS =
            Map.of("NONE", "none", "DEFLATE", "deflate", "SNAPPY", "snappy", "BZIP2", "bzip2");

    private FormatTypes() {}

    static void avroCompression(Component c) {
        c.property("Compression Format").toChoice("compression", AVRO_CODECS);
    }

    /** @param prefix the path of the writer's settings */
    static void parquetLayout(Component c, String prefix) {
        c.property("Compression Type")
                .orElse("UNCOMPRESSED")
                .toChoice(
                        prefix + "compression",
                        Map.of("UNCOMPRESSED", "none", "SNAPPY", "snappy", "GZIP", "gzip", "ZSTD", "zstd"));
        c.property("Row Group Size").to(prefix + "row-group-size");
        c.property("Page Size").to(prefix + "page-size");
        c.property("Enable Dictionary Encoding").to(prefix + "dictionary");
        c.property("Writer Version").oneOf("PARQUET_1_0");
        c.property("INT96 Fields").refuse("Timestamps are written as INT64.");
        c.superseded("Dictionary Page Size", "Max Padding Size", "Enable Validation");
        c.property("Avro Write Old List Structure").orElse("true").to(prefix + "two-level-lists");
        c.unused("Avro Add List Element Records");
    }

    private static void registry(Component c) {
        c.unused("Validation Strategy", "Validate Field Names", "avro-reg-validated-field-names");
        c.setEach("schemas", c.dynamic(""), schema -> schema.plain().expression());
    }

    private static void jsonReader(Component c) {
        String strategy = Schemas.access(c, "infer-schema");
        Property field = c.property("Starting Field Name");
        Property application = c.property("Schema Application Strategy");
        if (c.property("Starting Field Strategy")
                .oneOf("ROOT_NODE", "NESTED_FIELD")
                .equals("NESTED_FIELD")) {
            field.required().to("start-field");
            if (!strategy.equals("infer-schema")) {
                application.oneOf("SELECTED_PART");
            }
        }
        Schemas.readTimes(c);
        c.property("Max String Length").unless("20 MB").to("max-record-size");
        c.property("Allow Comments").oneOf("false");
        c.property("Parsing Strategy").oneOf("STANDARD");
    }

    private static void jsonWriter(Component c) {
        Schemas.write(c, "no-schema");
        c.property("Output Grouping").toChoice("layout", Map.of("output-array", "array", "output-oneline", "lines"));
        c.property("Pretty Print JSON").to("pretty");
        c.property("Suppress Null Values", "suppress-nulls")
                .toChoice("nulls", Map.of("never-suppress", "write", "always-suppress", "omit"));
        c.property("Compression Format").toChoice("compression", Map.of("none", "none", "gzip", "gzip"));
        c.property("Timestamp Representation").oneOf("AUTO");
        Schemas.writeTimes(c);
        c.property("Allow Scientific Notation").orElse("true").to("scientific-notation");
        c.superseded("Compression Level", "Serialized JSON Input Handling");
    }

    private static void avroReader(Component c) {
        Schemas.access(c, "embedded-avro-schema");
        c.superseded("Fast Reader Enabled");
    }

    private static void avroWriter(Component c) {
        boolean embedded = Schemas.write(c, "avro-embedded").equals("avro-embedded");
        c.set("embed-schema", String.valueOf(embedded));
        if (embedded) {
            avroCompression(c);
        }
        c.unused("Compression Format");
        c.superseded("Encoder Pool Size");
    }

    private static void parquetReader(Component c) {
        c.unused("Avro Read Compatibility");
    }

    private static void parquetWriter(Component c) {
        Schemas.write(c, "no-schema");
        parquetLayout(c, "");
    }

    private static void textWriter(Component c) {
        c.property("Text").required().toExpression("text");
        c.property("Character Set").to("charset");
    }

    private static void grokReader(Component c) {
        Schemas.access(c, "string-fields-from-grok-expression");
        c.property("Grok Expressions", "Grok Expression").required().plain().toEach("expressions", "\\R");
        Property patterns = c.property("Grok Patterns", "Grok Pattern File").atStart();
        if (patterns.written().matches("(?s)\\s*\\w+\\s.*|\\w+://.*")) {
            patterns.refuse("Save the patterns in a file, and give its path.");
        } else {
            patterns.to("patterns-file");
        }
        c.property("No Match Behavior")
                .orElse("append-to-previous-message")
                .toChoice(
                        "no-match",
                        Map.of("append-to-previous-message", "append", "skip-line", "skip", "raw-line", "raw-line"));
        c.set("extra-fields", "true");
    }
}
