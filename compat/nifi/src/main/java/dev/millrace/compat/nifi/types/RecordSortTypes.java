package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import java.util.List;
import java.util.Map;

/** The processors that sort records into several FlowFiles, and the service in which one looks them up. */
final class RecordSortTypes {
    static final List<Mapping> ALL = List.of(
            new Mapping("SplitRecord", Role.TAKES_INPUT, RecordSortTypes::split),
            new Mapping("PartitionRecord", Role.TAKES_INPUT, RecordSortTypes::partition),
            new Mapping("ValidateRecord", Role.TAKES_INPUT, RecordSortTypes::validate),
            new Mapping("LookupRecord", Role.TAKES_INPUT, RecordSortTypes::lookUp),
            new Mapping("DatabaseRecordLookupService", "DatabaseLookup", Role.SERVICE, RecordSortTypes::database));

    private RecordSortTypes() {}

    private static void split(Component c) {
        c.relationships(List.of("splits", "original"));
        RecordTypes.readAndWrite(c);
        c.property("Records Per Split").required().toExpression("records");
    }

    private static void partition(Component c) {
        c.relationships(List.of("success", "original"));
        RecordTypes.readAndWrite(c);
        c.setEach("by", c.dynamic(""), Property::expression);
    }

    private static void validate(Component c) {
        c.relationships(List.of("valid", "invalid"));
        RecordTypes.readAndWrite(c);
        c.property("Record Writer for Invalid Records", "invalid-record-writer").toService("invalid-writer");
        Schemas.access(c, "reader-schema");
        c.property("Allow Extra Fields").to("allow-extra-fields");
        Property strict = c.property("Strict Type Checking");
        boolean coerces = Boolean.parseBoolean(
                c.property("Force Types From Reader Schema", "coerce-types").decide());
        (coerces ? strict.with("false") : strict).to("strict-types");
        c.property("Validation Details Attribute Name").unless("").toExpression("details-attribute");
        c.property("Maximum Validation Details Length").to("max-details-length");
    }

    private static void lookUp(Component c) {
        RecordTypes.readAndWrite(c);
        c.property("Lookup Service").required().toService("lookup");
        boolean hasService = !c.isBroken();
        c.property("Record Update Strategy").oneOf("use-property");
        c.property("Root Record Path").refuse("Write the key and the result as paths from the top of the record.");
        c.property("Result RecordPath", "result-record-path").to("result");
        c.property("Record Result Contents", "result-contents")
                .toChoice("merge-fields", Map.of("insert-entire-record", "false", "record-fields", "true"));
        if (c.property("Routing Strategy")
                .oneOf("route-to-success", "route-to-matched-unmatched")
                .endsWith("unmatched")) {
            c.set("split", "true");
            c.relationships(List.of("matched", "unmatched"));
        }
        c.superseded("Cache Size", "record-path-lookup-miss-result-cache-size");
        Property key = c.property("key");
        if (hasService) {
            key.required().toExpression("key");
        } else {
            // The service decides what the keys are called, so without it none of them is at fault.
            c.excuseTheRest();
        }
    }

    private static void database(Component c) {
        c.property("Database Connection Pooling Service", "dbrecord-lookup-dbcp-service")
                .required()
                .toService("database");
        c.property("Table Name", "dbrecord-lookup-table-name").required().toExpression("table");
        c.property("Lookup Key Column", "dbrecord-lookup-key-column")
                .required()
                .atStart()
                .to("key-column");
        c.property("Lookup Value Columns", "dbrecord-lookup-value-columns").toList("columns");
        c.property("Cache Size", "dbrecord-lookup-cache-size").atStart().to("cache-size");
        Property expiry = c.property("Cache Expiration").atStart();
        if (!expiry.decide().matches("0+\\s*\\p{Alpha}*")) {
            expiry.to("cache-time");
        }
        c.superseded("Clear Cache on Enabled", "dbrecord-lookup-clear-cache-on-enabled");
        RecordTypes.decimalDefaults(c);
    }
}
