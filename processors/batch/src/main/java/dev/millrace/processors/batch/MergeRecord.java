package dev.millrace.processors.batch;

import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Workspace;
import dev.millrace.api.record.BadRecordException;
import dev.millrace.api.record.Conversions;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordInput;
import dev.millrace.api.record.RecordOutput;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Row;
import dev.millrace.api.record.RowWriter;
import dev.millrace.api.record.Rows;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Min;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

@Processor(
        relationships = {"merged", "original"},
        inside = true)
@Doc("""
        Merges the records of many FlowFiles into one, which has `record.count`, `mime.type`, `merge.count` \
        and `merge.bin.age`. FlowFiles share a bin only if they have the same schema. Fragments always \
        do, and the result has the fields of them all. A FlowFile with a bad record fails whole, as it arrives.

        """ + Binning.GUARANTEE)
@Example(title = "Parquet files of a million rows, at least every ten minutes", yaml = """
        reader: {type: JSONReader, schema: 'id long, amount decimal(12,2)'}
        writer: {type: ParquetWriter}
        min-count: 1000000
        max-count: 1000000
        max-age: 10m""")
public final class MergeRecord extends Merger {
    public record Settings(
            @Doc("How the input is read.") RecordReader reader,
            @Doc("How the output is written.") RecordWriter writer,
            @Doc(STRATEGY) @Default("fill") Strategy strategy,
            @Doc(GROUP_BY) Optional<Expression> groupBy,

            @Doc("The fewest records in a bin.") @Default("1") @Min("1")
            long minCount,

            @Doc("A bin with so many records is merged. A FlowFile is never cut, so it may have more.")
            @Default("1000")
            @Min("1")
            long maxCount,

            @Doc(MIN_SIZE) @Default("0 B") DataSize minSize,
            @Doc(MAX_SIZE) @Min("1 B") Optional<DataSize> maxSize,
            @Doc(MAX_AGE) Optional<Duration> maxAge,
            @Doc(MAX_BINS) @Default("1000") @Min("1") int maxBins,
            @Doc(KEEP) @Default("common") Keep keepAttributes)
            implements Binning {}

    private final Settings settings;

    public MergeRecord(Settings settings, Context context) {
        super(settings, context);
        this.settings = settings;
    }

    @Override
    Share measure(FlowFile input) throws IOException {
        try (Rows rows = settings.reader().open(RecordInput.of(input))) {
            Schema written = settings.writer().schema(rows.schema(), Expression.Scope.of(input));
            long count = 0;
            try {
                while (rows.next() != null) {
                    count++;
                }
            } catch (BadRecordException e) {
                throw new DataException("Line " + rows.raw().line() + ": " + e.getMessage(), e);
            }
            return new Share(count, rows.schema() + "\0" + written + "\0" + written.avroText());
        }
    }

    @Override
    Map<UUID, String> misfits(List<FlowFile> parts) throws IOException {
        Map<UUID, String> misfits = new HashMap<>();
        for (FlowFile part : parts) {
            try (Rows rows = settings.reader().open(RecordInput.of(part));
                    RowWriter trial = settings.writer()
                            .open(rows.schema(), Expression.Scope.of(part), OutputStream.nullOutputStream())) {
                for (Row row = rows.next(); row != null; row = rows.next()) {
                    trial.write(row);
                }
            } catch (DataException e) {
                misfits.put(part.id(), String.valueOf(e.getMessage()));
            }
        }
        return misfits;
    }

    @Override
    Merged merge(List<FlowFile> parts, Workspace workspace) throws IOException {
        Schema schema = schema(parts.get(0));
        if (settings.strategy() == Binning.Strategy.DEFRAGMENT) {
            for (FlowFile part : parts) {
                schema = union(schema, schema(part));
            }
        }
        RecordOutput output = new RecordOutput(settings.writer(), schema, Expression.Scope.of(parts.get(0)), workspace);
        for (FlowFile part : parts) {
            try (Rows rows = settings.reader().open(RecordInput.of(part))) {
                UnaryOperator<Row> mapper = Conversions.STANDARD.mapper(rows.schema(), schema);
                for (Row row = rows.next(); row != null; row = rows.next()) {
                    output.write(mapper.apply(row));
                }
            }
        }
        return new Merged(output.finish(), output.attributes());
    }

    private Schema schema(FlowFile part) throws IOException {
        try (Rows rows = settings.reader().open(RecordInput.of(part))) {
            return rows.schema();
        }
    }

    private static Schema union(Schema one, Schema other) {
        if (one.fields().equals(other.fields())) {
            return one;
        }
        Map<String, Type> types = new LinkedHashMap<>();
        Stream.concat(one.fields().stream(), other.fields().stream())
                .forEach(field ->
                        types.merge(field.name(), field.type(), (left, right) -> left.equals(right) ? left : Type.ANY));
        return Schema.of(types.entrySet().stream()
                .map(field -> new Field(field.getKey(), field.getValue()))
                .toList());
    }
}
