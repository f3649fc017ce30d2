package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import java.util.List;
import java.util.Map;

/** The Avro processors from before records, which become record processors with a fixed reader and writer. */
final class AvroTypes {
    static final List<Mapping> ALL = List.of(
            new Mapping("ConvertAvroToJSON", "ConvertRecord", Role.TAKES_INPUT, AvroTypes::toJson),
            new Mapping("ConvertCSVToAvro", "ConvertRecord", Role.TAKES_INPUT, AvroTypes::fromCsv),
            new Mapping("SplitAvro", "SplitRecord", Role.TAKES_INPUT, AvroTypes::split));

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

    private static void split(Component c) {
        c.relationships(List.of("splits", "original"));
        c.relationshipIsCalled("splits", "split");
        c.property("Split Strategy").oneOf("Record");
        c.set("reader.type", "AvroReader");
        c.set("writer.type", "AvroWriter");
        c.property("Output Size").orElse("1").to("records");
        c.property("Output Strategy")
                .toChoice("writer.embed-schema", Map.of("Datafile", "true", "Bare Record", "false"));
        Property metadata = c.property("Transfer Metadata");
        metadata.unless("false").notApplied("each part has its schema, but none of the file's other metadata.");
        RecordTypes.failWholeFlowFile(c);
    }
}
