package dev.millrace.processors.records;

import dev.millrace.api.Content;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Outputs;
import dev.millrace.api.Processor;
import dev.millrace.api.Step;
import dev.millrace.api.record.OnBadRecord;
import dev.millrace.api.record.RecordInput;
import dev.millrace.api.record.RecordOutput;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordScan;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Row;
import dev.millrace.api.record.Rows;
import dev.millrace.api.record.SchemaSource;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Min;
import dev.millrace.formats.schema.SchemaChoice;
import dev.millrace.formats.schema.SchemaSettings;
import java.io.IOException;
import java.util.Optional;

@Processor(relationships = {"valid", "invalid"})
@Doc("""
        Sorts records by whether they fit a schema: the one given here, or else the reader's. Valid records are \
        written in that schema, with any further fields at the top level after its own. Invalid ones are written \
        with the values that they came with. A record that cannot be read at all is a bad record.

        A crash loses and repeats nothing.""")
@Example(title = "Set aside orders that lack an id or have a faulty amount", yaml = """
        reader: {type: CSVReader, schema: 'id long not null, amount decimal(12,2)'}
        writer: {type: CSVWriter}
        details-attribute: why""")
public final class ValidateRecord implements Step {
    public record Settings(
            @Doc("How the input is read.") RecordReader reader,
            @Doc("How the output is written.") RecordWriter writer,

            @Doc("How invalid records are written, if not by `writer`. It should have no schema of its own.")
            Optional<RecordWriter> invalidWriter,

            @Doc(SCHEMA) Optional<Expression> schema,
            @Doc(SCHEMA_NAME) Optional<Expression> schemaName,
            @Doc(REGISTRY) Optional<SchemaSource> registry,

            @Doc("Whether a record may have a value in a field that the schema lacks.") @Default("true")
            boolean allowExtraFields,

            @Doc("Whether `\"12\"` is invalid as a number and `12` as text, in a format that tells them apart.")
            @Default("true")
            boolean strictTypes,

            @Doc("The attribute of `invalid` that lists what is wrong.")
            Optional<Expression> detailsAttribute,

            @Doc("That list is cut to so many characters.") @Default("1024") @Min("1")
            int maxDetailsLength,

            @Doc(OnBadRecord.DOC) @Default("fail-record") OnBadRecord onBadRecord)
            implements SchemaSettings {}

    private final Settings settings;
    private final SchemaChoice schemas;

    public ValidateRecord(Settings settings) {
        this.settings = settings;
        this.schemas = new SchemaChoice(settings);
    }

    /** The input is read twice side by side: by the reader's schema, which judges it, and as it is written. */
    @Override
    public void apply(FlowFile input, Outputs outputs) throws IOException {
        Expression.Scope scope = Expression.Scope.of(input);
        try (Rows typed = settings.reader().open(RecordInput.of(input));
                RecordScan written = new RecordScan(
                        content -> settings.reader().openAsWritten(content), input, settings.onBadRecord(), outputs)) {
            Validator validator =
                    new Validator(settings, schemas.explicit(scope).orElse(typed.schema()), typed, written.schema());
            RecordOutput valid = new RecordOutput(settings.writer(), validator.validSchema(), scope, outputs);
            RecordOutput invalid = new RecordOutput(
                    settings.invalidWriter().orElse(settings.writer()), written.schema(), scope, outputs);
            for (Row row = written.next(); row != null; row = written.next()) {
                Row checked = validator.check(row, written.number());
                try {
                    (checked != null ? valid : invalid).write(checked != null ? checked : row);
                } catch (DataException e) {
                    written.reject(String.valueOf(e.getMessage()));
                }
            }
            written.finish();
            route(valid, input, "valid", outputs);
            route(
                    invalid,
                    settings.detailsAttribute()
                            .map(name -> input.with(name.evaluate(input), validator.details()))
                            .orElse(input),
                    "invalid",
                    outputs);
        }
    }

    private static void route(RecordOutput output, FlowFile parent, String relationship, Outputs outputs)
            throws IOException {
        Content content = output.finish();
        if (output.count() > 0) {
            outputs.route(outputs.fork(parent, content).with(output.attributes()), relationship);
            outputs.count(relationship + " records", output.count());
        }
    }
}
