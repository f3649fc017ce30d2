package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The processors that read and write a database. */
final class SqlTypes {
    private static final Consumer<Component> AS_AVRO = FormatTypes::avroCompression;
    private static final Consumer<Component> AS_RECORDS = SqlTypes::writer;

    static final List<Mapping> ALL = List.of(
            new Mapping("ExecuteSQL", Role.FIRES, AS_AVRO.andThen(SqlTypes::execute)),
            new Mapping("ExecuteSQLRecord", Role.FIRES, AS_RECORDS.andThen(SqlTypes::execute)),
            new Mapping("QueryDatabaseTable", Role.POLLS, AS_AVRO.andThen(SqlTypes::poll)),
            new Mapping("QueryDatabaseTableRecord", Role.POLLS, AS_RECORDS.andThen(SqlTypes::poll)),
            new Mapping("PutSQL", Role.TAKES_INPUT, SqlTypes::putSql),
            new Mapping("PutDatabaseRecord", Role.TAKES_INPUT, SqlTypes::putRecords));

    private static final String POOL = "Database Connection Pooling Service";
    private static final String BETWEEN_STATEMENTS = "(?<!\\\\);";

    private SqlTypes() {}

    private static void writer(Component c) {
        c.property("Record Writer", "esqlrecord-record-writer", "qdbtr-record-writer")
                .required()
                .toService("writer");
    }

    private static void execute(Component c) {
        c.property(POOL).required().toService("database");
        c.property("SQL Query", "SQL select query").unless("").toExpression("query");
        statements(c.property("SQL Pre-Query"), "before");
        statements(c.property("SQL Post-Query"), "after");
        c.property("Content Output Strategy").oneOf("EMPTY");
        fetch(c);
    }

    private static void statements(Property property, String setting) {
        property.toEach(setting, BETWEEN_STATEMENTS, statement -> statement.replace("\\;", ";"));
    }

    private static void poll(Component c) {
        c.property(POOL).required().toService("database");
        c.property("Table Name").required().atStart().to("table");
        c.property("Custom Query", "db-fetch-sql-query").atStart().to("query");
        c.property("Columns to Return").atStart().to("columns");
        c.property("Additional WHERE Clause", "db-fetch-where-clause").atStart().to("where");
        c.property("Maximum-value Columns").atStart().toList("watermark");
        c.property("Initial Load Strategy")
                .toChoice("start", Map.of("Start at Beginning", "beginning", "Start at Current Maximum Values", "now"));
        c.setEach(
                "initial-values",
                c.dynamic("initial.maxvalue."),
                value -> value.atStart().constant());
        c.property("Transaction Isolation Level")
                .unless("0")
                .toChoice(
                        "isolation",
                        Map.of(
                                "1",
                                "read-uncommitted",
                                "2",
                                "read-committed",
                                "4",
                                "repeatable-read",
                                "8",
                                "serializable"));
        c.property("Maximum Number of Fragments", "qdbt-max-frags").unless("0").refuse("A poll reads all new rows.");
        dialect(c, "db-fetch-db-type");
        fetch(c);
    }

    private static void fetch(Component c) {
        c.property("Max Wait Time").to("timeout");
        c.property("Max Rows Per FlowFile", "Max Rows Per Flow File", "esql-max-rows", "qdbt-max-rows")
                .to("max-rows");
        c.property("Output Batch Size", "esql-output-batch-size", "qdbt-output-batch-size")
                .to("output-batch");
        c.property(
                        "Normalize Table and Column Names",
                        "Normalize Table/Column Names",
                        "dbf-normalize",
                        "esqlrecord-normalize",
                        "qdbtr-normalize")
                .to("normalize-names");
        c.property("Use Avro Logical Types", "dbf-user-logical-types")
                .orElse("false")
                .to("logical-types");
        // NiFi's defaults would round a decimal column that declares no size to a whole number.
        c.property("Default Decimal Precision", "dbf-default-precision")
                .unless("10")
                .to("default-precision");
        c.property("Default Decimal Scale", "dbf-default-scale").unless("0").to("default-scale");
        c.superseded("Fetch Size", "esql-fetch-size", "Set Auto Commit", "esql-auto-commit");
    }

    private static void putSql(Component c) {
        c.property("JDBC Connection Pool").required().toService("database");
        onError(c);
        if (JsonToSql.takeOver(c)) {
            return;
        }
        c.property("SQL Statement", "putsql-sql-statement").unless("").toExpression("statement");
        c.property("Support Fragmented Transactions").orElse("true").to("whole-fragments");
        c.property("Transaction Timeout").to("fragment-timeout");
        c.property("Obtain Generated Keys").to("generated-keys");
        c.property("Database Session AutoCommit").to("auto-commit");
        c.superseded("Batch Size");
    }

    private static void putRecords(Component c) {
        c.property(POOL, "put-db-record-dcbp-service").required().toService("database");
        c.property("Record Reader", "put-db-record-record-reader").required().toService("reader");
        qualified(
                        c.property("Database Name", "Catalog Name", "put-db-record-catalog-name"),
                        c.property("Schema Name", "put-db-record-schema-name"),
                        c.property("Table Name", "put-db-record-table-name"))
                .toExpression("table");
        Property type =
                c.property("Statement Type", "put-db-record-statement-type").required();
        type.toChoice(
                "operation",
                Map.of(
                        "INSERT", "insert",
                        "INSERT_IGNORE", "insert-ignore",
                        "UPDATE", "update",
                        "UPSERT", "upsert",
                        "DELETE", "delete",
                        "Use statement.type Attribute", "${statement.type}"));
        Property updateKeys = c.property("Update Keys", "put-db-record-update-keys");
        Property deleteKeys = c.property("Delete Keys");
        (type.decide().equals("DELETE") ? deleteKeys : updateKeys).toEach("keys", ",");
        c.property("Unmatched Field Behavior", "put-db-record-unmatched-field-behavior")
                .orElse("Ignore Unmatched Fields")
                .toChoice(
                        "unknown-fields",
                        Map.of("Ignore Unmatched Fields", "ignore", "Fail on Unmatched Fields", "fail"));
        c.property("Max Wait Time", "put-db-record-query-timeout").to("timeout");
        c.property("Binary String Format", "put-db-record-binary-format").oneOf("UTF-8");
        c.property("Column Name Translation Strategy").oneOf("REMOVE_UNDERSCORE");
        c.property("Field Containing SQL", "put-db-record-field-containing-sql").refuse("Use PutSQL.");
        RecordTypes.failWholeFlowFile(c);
        onError(c);
        dialect(c, "db-type");
        c.unused("Statement Type Record Path", "Column Name Translation Pattern");
        c.unused("Allow Multiple SQL Statements", "put-db-record-allow-multiple-statements");
        c.property("Translate Field Names", "put-db-record-translate-field-names")
                .toOpposite("exact-names");
        unmatchedColumns(c.property("Unmatched Column Behavior", "put-db-record-unmatched-column-behavior"));
        quoting(c.property("Quote Column Identifiers", "put-db-record-quoted-identifiers"));
        quoting(c.property("Quote Table Identifiers", "put-db-record-quoted-table-identifiers"));
        autoCommit(c);
        c.superseded("Maximum Batch Size", "put-db-record-max-batch-size", "Table Schema Cache Size");
    }

    /** The table's whole name. */
    static Property qualified(Property catalog, Property schema, Property table) {
        return table.with(Stream.of(catalog, schema, table.required())
                .filter(Property::isSet)
                .map(Property::written)
                .collect(Collectors.joining(".")));
    }

    static void unmatchedColumns(Property behaviour) {
        behaviour.notNeeded("the database decides whether a row may lack a column.");
    }

    static void quoting(Property quotes) {
        quotes.unless("false").notNeeded("names are looked up in the database, and quoted as it spells them.");
    }

    static void autoCommit(Component c) {
        c.property("Database Session AutoCommit")
                .unless("false")
                .notApplied("the rows of a FlowFile are one transaction, wherever the database has transactions.");
    }

    private static void onError(Component c) {
        c.outages("retry");
        c.property("Rollback On Failure", "Rollback on Failure")
                .toChoice("on-error", Map.of("true", "wait", "false", "fail"));
    }

    /** The dialect is found from the connection. */
    private static void dialect(Component c, String formerName) {
        c.superseded("Database Type", formerName, "Database Dialect Service");
    }
}
