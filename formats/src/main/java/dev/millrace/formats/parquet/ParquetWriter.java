package dev.millrace.formats.parquet;

import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.Service;
import dev.millrace.api.record.Conversions;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.RowWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.SchemaSource;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.formats.schema.SchemaAttribute;
import dev.millrace.formats.schema.SchemaChoice;
import dev.millrace.formats.schema.SchemaSettings;
import dev.millrace.formats.schema.StoredTypes;
import dev.millrace.formats.text.TimeSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.Optional;

@Service
@Doc("""
        Writes Parquet files, in the types and encodings that Hive and Impala read alike. Without a schema, records \
        keep their own. It needs no Hadoop and keeps no state, so a crash does nothing to it.""")
@Example(title = "Zstandard", yaml = "compression: zstd")
@Example(
        title = "The columns of a table, in its order",
        yaml = "{schema: 'id long, amount decimal(12,2), ordered_at timestamp', zone: Asia/Seoul}")
public final class ParquetWriter implements RecordWriter {
    /** How pages are compressed. */
    public enum Compression {
        SNAPPY,
        ZSTD,
        GZIP,
        NONE
    }

    /** How an instant is stored. */
    public enum Instants {
        WALL_CLOCK,
        UTC_ADJUSTED
    }

    public record Settings(
            @Doc(SCHEMA) Optional<Expression> schema,
            @Doc(SCHEMA_NAME) Optional<Expression> schemaName,
            @Doc(REGISTRY) Optional<SchemaSource> registry,
            @Doc(SchemaAttribute.DOC) @Default("none") SchemaAttribute schemaAttribute,

            @Doc("How pages are compressed.") @Default("snappy")
            Compression compression,

            @Doc("The compressed size of a row group. Each open file holds one in memory.")
            @Default("32 MB")
            @Min("1 KB")
            @Max("1 GB")
            DataSize rowGroupSize,

            @Doc("The size of a page before compression.") @Default("1 MB") @Min("1 KB") @Max("64 MB")
            DataSize pageSize,

            @Doc("Stores the values of a column once each, while that saves space.") @Default("true")
            boolean dictionary,

            @Doc(
                    "Writes lists in the older form of two levels, as NiFi does by default. It cannot hold a null element.")
            @Default("false")
            boolean twoLevelLists,

            @Doc("Stores an instant as what clocks in `zone` show, which every reader gives back unchanged, "
                    + "or marked as UTC, which Hive and Impala shift to their servers' zones.")
            @Default("wall-clock")
            Instants instants,

            @Doc(TimeSettings.ZONE) @Default("UTC") ZoneId zone)
            implements SchemaSettings {}

    private final Settings settings;
    private final SchemaChoice schemas;
    private final Conversions conversions;

    public ParquetWriter(Settings settings) {
        this.settings = settings;
        this.schemas = new SchemaChoice(settings);
        this.conversions = Conversions.in(settings.zone());
    }

    @Override
    public Schema schema(Schema incoming, Expression.Scope attributes) {
        return schemas.explicit(attributes).orElse(incoming);
    }

    @Override
    public RowWriter open(Schema incoming, Expression.Scope attributes, OutputStream out) throws IOException {
        Schema schema = schema(incoming, attributes);
        if (schema.size() == 0) {
            throw new DataException("Parquet needs at least one column, and the records have no fields. "
                    + "If the input can be empty, give the reader or the writer a 'schema'.");
        }
        Schema stored = StoredTypes.of(schema);
        return new ParquetRowWriter(
                settings,
                conversions.mapper(incoming, stored),
                new Shredder(stored, settings),
                out,
                settings.schemaAttribute().describe(schema, schemas, attributes));
    }

    @Override
    public String mimeType() {
        return "application/parquet";
    }
}
