package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The processors that read records and write them again. */
final class RecordTypes {
    static final List<Mapping> ALL = List.of(
            new Mapping("ConvertRecord", Role.TAKES_INPUT, RecordTypes::convert),
            new Mapping("QueryRecord", Role.TAKES_INPUT, RecordTypes::query),
            new Mapping("UpdateRecord", Role.TAKES_INPUT, RecordTypes::update));

    private RecordTypes() {}

    /** In NiFi one bad record fails its whole FlowFile, and flows are wired for that. */
    static void failWholeFlowFile(Component c) {
        c.set("on-bad-record", "fail-flowfile");
    }

    private static void convert(Component c) {
        readAndWrite(c);
        c.property("Include Zero Record FlowFiles").to("keep-empty");
    }

    private static void query(Component c) {
        convert(c);
        c.superseded("Cache Schema");
        decimalDefaults(c);
        List<Property> queries = c.dynamic("");
        c.setEach("queries", queries, Property::expression);
        c.relationships(Stream.concat(queries.stream().map(Property::name), Stream.of("original"))
                .toList());
    }

    static void decimalDefaults(Component c) {
        String digits = "a decimal keeps its digits.";
        c.property("Default Decimal Precision", "dbf-default-precision")
                .unless("10")
                .notApplied(digits);
        c.property("Default Decimal Scale", "dbf-default-scale").unless("0").notApplied(digits);
    }

    private static void update(Component c) {
        readAndWrite(c);
        c.property("Replacement Value Strategy")
                .toChoice("value-kind", Map.of("literal-value", "literal", "record-path-value", "record-path"));
        c.setEach("values", c.dynamic(""), Property::expression);
    }

    static void readAndWrite(Component c) {
        c.property("Record Reader").required().toService("reader");
        c.property("Record Writer").required().toService("writer");
        failWholeFlowFile(c);
    }
}
