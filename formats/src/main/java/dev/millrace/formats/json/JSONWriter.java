package dev.millrace.formats.json;

import dev.millrace.api.Expression;
import dev.millrace.api.Service;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Row;
import dev.millrace.api.record.RowWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.SchemaSource;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.formats.schema.SchemaAttribute;
import dev.millrace.formats.schema.SchemaChoice;
import dev.millrace.formats.schema.SchemaSettings;
import dev.millrace.formats.text.TimeFormat;
import dev.millrace.formats.text.TimeSettings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;

@Service
@Doc("""
        Writes records as a JSON array or as JSON Lines, in UTF-8. Without a schema, records keep their own. \
        It keeps no state, so a crash does nothing to it.""")
@Example(title = "JSON Lines with no nulls", yaml = "{layout: lines, nulls: omit}")
public final class JSONWriter implements RecordWriter {
    /** How the records of a file are put together. */
    public enum Layout {
        ARRAY,
        LINES,
        OBJECT_OR_ARRAY
    }

    /** What becomes of a field that is null. */
    public enum Nulls {
        WRITE,
        OMIT
    }

    /** How the whole file is compressed. */
    public enum Compression {
        NONE,
        GZIP
    }

    public record Settings(
            @Doc(SCHEMA) Optional<Expression> schema,
            @Doc(SCHEMA_NAME) Optional<Expression> schemaName,
            @Doc(REGISTRY) Optional<SchemaSource> registry,
            @Doc(SchemaAttribute.DOC) @Default("none") SchemaAttribute schemaAttribute,

            @Doc("One `array`, one object on each of the `lines`, or `object-or-array`, which writes no array around"
                    + " a single record.")
            @Default("array")
            Layout layout,

            @Doc("Indents an array for people to read.") @Default("false")
            boolean pretty,

            @Doc("Whether a field that is null is written or left out.") @Default("write")
            Nulls nulls,

            @Doc("Whether a float or double of 10,000,000 or more, or under 0.001, has an exponent. Left out, one has"
                    + " it from 1e15 up and under 1e-7.")
            Optional<Boolean> scientificNotation,

            @Doc("How the content is compressed.") @Default("none")
            Compression compression,

            @Doc(DATE_FORMAT) Optional<TimeFormat> dateFormat,
            @Doc(TIME_FORMAT) Optional<TimeFormat> timeFormat,
            @Doc(TIMESTAMP_FORMAT) Optional<TimeFormat> timestampFormat,
            @Doc(ZONE) @Default("UTC") ZoneId zone)
            implements SchemaSettings, TimeSettings {
        @Override
        public void check(Findings findings) {
            SchemaSettings.super.check(findings);
            if (pretty && layout == Layout.LINES) {
                findings.error(
                        "pretty", "'pretty' would spread a record over several lines. Use it with 'layout: array'.");
            }
        }
    }

    private final Settings settings;
    private final SchemaChoice schemas;

    public JSONWriter(Settings settings) {
        this.settings = settings;
        this.schemas = new SchemaChoice(settings);
    }

    @Override
    public Schema schema(Schema incoming, Expression.Scope attributes) {
        return schemas.explicit(attributes).orElse(incoming);
    }

    @Override
    public RowWriter open(Schema incoming, Expression.Scope attributes, OutputStream out) throws IOException {
        Schema schema = schema(incoming, attributes);
        return new JsonRowWriter(
                settings,
                JsonRowWriter.Frame.of(settings),
                settings.conversions().mapper(incoming, schema),
                out,
                settings.schemaAttribute().describe(schema, schemas, attributes));
    }

    @Override
    public byte[] encode(Row row, Expression.Scope attributes) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Schema schema = schema(row.schema(), attributes);
        try (RowWriter writer = new JsonRowWriter(
                settings,
                JsonRowWriter.Frame.BARE,
                settings.conversions().mapper(row.schema(), schema),
                out,
                Map.of())) {
            writer.write(row);
        }
        return out.toByteArray();
    }

    @Override
    public String mimeType() {
        return settings.compression() == Compression.GZIP ? "application/gzip" : "application/json";
    }
}
