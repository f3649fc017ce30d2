package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Neighbour;
import dev.millrace.compat.nifi.translate.Property;
import java.util.List;
import java.util.Map;

/**
 * ConvertJSONToSQL and the PutSQL behind it, which together do what PutDatabaseRecord does. The first becomes a step that
 * passes the JSON on, with the table's name, and the second writes it. So both keep their places and their connections.
 */
final class JsonToSql {
    private static final String TYPE = "ConvertJSONToSQL";
    static final List<Mapping> ALL = List.of(new Mapping(TYPE, "UpdateAttribute", Role.TAKES_INPUT, JsonToSql::passOn));

    private static final String STATEMENTS = "sql";

    /** Those that PutDatabaseRecord cannot take from each FlowFile. */
    private static final List<String> SHARED =
            List.of("Statement Type", "Update Keys", "Translate Field Names", "Unmatched Field Behavior");

    private JsonToSql() {}

    private static void passOn(Component c) {
        c.relationshipIsCalled("success", STATEMENTS);
        c.relationshipIsCalled("success", "original");
        c.takers().stream()
                .filter(taker -> taker.relationship().equals(STATEMENTS)
                        && !taker.nifiType().equals("PutSQL"))
                .forEach(taker -> c.error(
                        c.location(),
                        "its 'sql' goes to '" + taker.name()
                                + "'. Millrace makes no statements as text, so only a PutSQL can take them."));
        Property table =
                SqlTypes.qualified(c.property("Catalog Name"), c.property("Schema Name"), c.property("Table Name"));
        c.setEach("set", List.of(table.named("sql.table")), Property::expression);
        c.property("Statement Type").required().oneOf("INSERT", "UPDATE");
        SqlTypes.unmatchedColumns(c.property("Unmatched Column Behavior"));
        SqlTypes.quoting(c.property("Quote Column Identifiers", "jts-quoted-identifiers"));
        SqlTypes.quoting(c.property("Quote Table Identifiers", "jts-quoted-table-identifiers"));
        c.property("SQL Parameter Attribute Prefix", "jts-sql-param-attr-prefix")
                .oneOf("sql");
        // The PutSQL takes these.
        SHARED.forEach(c::property);
        c.property("JDBC Connection Pool").notNeeded("the table is looked up with the pool of the PutSQL.");
        c.superseded("Table Schema Cache Size");
    }

    /** Makes a PutDatabaseRecord of a PutSQL that a ConvertJSONToSQL feeds, and says whether it is one. */
    static boolean takeOver(Component put) {
        List<Neighbour> feeders = put.feeders();
        List<Neighbour> converters = feeders.stream()
                .filter(feeder ->
                        feeder.nifiType().equals(TYPE) && feeder.relationship().equals(STATEMENTS))
                .toList();
        if (converters.isEmpty()) {
            return false;
        }
        if (converters.size() < feeders.size()
                || converters.stream().map(JsonToSql::shared).distinct().count() > 1) {
            put.error(
                    put.location(),
                    "it takes the statements of '" + converters.get(0).name()
                            + "' along with others that are made differently. Give each kind a PutSQL of its own.");
        }
        put.becomes("PutDatabaseRecord");
        put.set("reader.type", "JSONReader");
        put.set("table", "${sql.table}");
        put.adopt(converters.get(0), JsonToSql::write);
        RecordTypes.failWholeFlowFile(put);
        put.property("SQL Statement", "putsql-sql-statement").refuse("The statements come from the JSON.");
        put.property("Obtain Generated Keys").oneOf("false");
        put.property("Support Fragmented Transactions").notNeeded("the rows of one FlowFile are one transaction.");
        SqlTypes.autoCommit(put);
        put.superseded("Transaction Timeout", "Batch Size");
        put.warning(
                put.location(),
                "it writes the JSON of '" + converters.get(0).name()
                        + "' itself, so that JSON comes out of it, and not a statement for each row.");
        return true;
    }

    private static List<String> shared(Neighbour converter) {
        return SHARED.stream()
                .map(name -> converter.element().object("properties").text(name, ""))
                .toList();
    }

    private static void write(Component converter) {
        Property type = converter.property("Statement Type");
        if (type.written().equals("UPDATE")) {
            converter.set("operation", "update");
            converter.property("Update Keys").toEach("keys", ",");
        }
        converter.property("Translate Field Names").toOpposite("exact-names");
        converter
                .property("Unmatched Field Behavior")
                .orElse("Ignore Unmatched Fields")
                .toChoice("unknown-fields", Map.of("Ignore Unmatched Fields", "ignore", "Fail", "fail"));
    }
}
