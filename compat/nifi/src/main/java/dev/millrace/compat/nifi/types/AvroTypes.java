package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import java.util.List;

/** The Avro processors from before records, which become record processors with a fixed reader and writer. */
final class AvroTypes {
    static final List<Mapping> ALL = List.of(
            new Mapping("ConvertAvroToJSON", "ConvertRecord", Role.TAKES_INPUT, AvroTypes::toJson),
            new Mapping("ConvertCSVToAvro", "ConvertRecord", Role.TAKES_INPUT, AvroTypes::fromCsv));

    private AvroTypes() {}

    private static void toJson(Component c) {
        c.set("reader.type", "AvroReader");
        c.property("Avro schema").plain().to("reader.schema");
        c.set("writer.type", "JSONWriter");
        String container = c.property("JSON container options").orElse("array").oneOf("array", "none");
        boolean wraps = c.property("Wrap Single Record").oneOf("true", "false").equals("true");
        c.set("writer.layout", container.equals("none") ? "lines" : wraps ? "array" : "object-or-array");
        c.set("writer.timestamp-format", "epoch-millis");
        RecordTypes.failWholeFlowFile(c);
    }

    private static void fromCsv(Component c) {
        c.relationshipIsCalled("failure", "incompatible");
        c.set("reader.type", "CSVReader");
        Property schema = c.property("Record schema").required();
        if (schema.written().matches("(dataset|view|resource|file|hdfs):.*")) {
            schema.refuse("Give the schema's text in place of its address.");
        }
        schema.toExpression("reader.schema");
        c.property("CSV charset").to("reader.charset");
        CsvTypes.token(c.property("CSV delimiter").orElse(","), "reader.separator");
        CsvTypes.token(c.property("CSV quote character"), "reader.quote");
        CsvTypes.token(c.property("CSV escape character").orElse("\\"), "reader.escape");
        c.property("Use CSV header line").orElse("false").to("reader.header");
        c.property("Lines to skip").to("reader.skip-lines");
        c.set("reader.trim", "false");
        c.set("writer.type", "AvroWriter");
        c.property("Compression type", "kite-compression-type")
                .orElse("SNAPPY")
                .toChoice("writer.compression", FormatTypes.AVRO_CODECS);
        c.note(c.location(), "a row that cannot be converted goes to 'failure' alone, and 'incompatible' is the same.");
    }
}
