package dev.millrace.formats.json;

import dev.millrace.api.Expression;
import dev.millrace.api.Service;
import dev.millrace.api.record.RecordInput;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.Rows;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.SchemaSource;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.formats.schema.SchemaChoice;
import dev.millrace.formats.schema.SchemaSettings;
import dev.millrace.formats.text.TimeFormat;
import dev.millrace.formats.text.TimeSettings;
import dev.millrace.formats.text.Window;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.Optional;

@Service
@Doc("""
        Reads JSON objects: in an array, one on each line, or one after another. Without a schema, a first pass over \
        the content finds the fields and their types. It keeps no state, so a crash does nothing to it.""")
@Example(title = "With a schema", yaml = "schema: id long, amount decimal(12,2), tags array<string>")
@Example(title = "The records within an API's answer", yaml = "start-field: results")
public final class JSONReader implements RecordReader {
    public record Settings(
            @Doc(SCHEMA) Optional<Expression> schema,
            @Doc(SCHEMA_NAME) Optional<Expression> schemaName,
            @Doc(REGISTRY) Optional<SchemaSource> registry,

            @Doc("Reads only the array or object in the first field of this name, at any depth.")
            Optional<String> startField,

            @Doc(DATE_FORMAT) Optional<TimeFormat> dateFormat,
            @Doc(TIME_FORMAT) Optional<TimeFormat> timeFormat,
            @Doc(TIMESTAMP_FORMAT) Optional<TimeFormat> timestampFormat,
            @Doc(ZONE) @Default("UTC") ZoneId zone,
            @Doc(Window.CHARSET) @Default("UTF-8") Charset charset,

            @Doc(Window.MAX_RECORD_SIZE) @Default("16 MB") @Min("16 B") @Max("512 MB")
            DataSize maxRecordSize,

            @Doc("How deep objects and arrays may nest in a record.") @Default("100") @Min("1") @Max("500")
            int maxDepth)
            implements SchemaSettings, TimeSettings {}

    private final Settings settings;
    private final SchemaChoice schemas;
    private final JsonValues values;

    public JSONReader(Settings settings) {
        this.settings = settings;
        this.schemas = new SchemaChoice(settings);
        this.values = new JsonValues(settings.maxDepth());
    }

    @Override
    public Rows open(RecordInput input) throws IOException {
        Optional<Schema> explicit = schemas.explicit(input.attributes());
        Schema schema = explicit.isPresent() ? explicit.get() : JsonRows.infer(settings, values, input);
        return new JsonRows(settings, values, input, schema);
    }

    @Override
    public Rows openAsWritten(RecordInput input) throws IOException {
        return new JsonRows(settings, values, input, JsonRows.infer(settings, values, input));
    }
}
