package dev.millrace.processors.jdbc.query;

import dev.millrace.api.Context;
import dev.millrace.api.Database;
import dev.millrace.api.Processor;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.FirstPosition;
import dev.millrace.api.settings.Min;
import dev.millrace.formats.avro.AvroWriter;
import dev.millrace.processors.jdbc.sql.TableName;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

@Processor(every = "10s", oneNode = true, redoable = true)
@Doc("Reads the new rows of a table, as Avro. " + Polling.BEHAVIOUR)
@Example(title = "Follow a table", yaml = """
        database: {type: ConnectionPool, url: "jdbc:postgresql://localhost/shop", user: etl}
        table: orders
        watermark: updated_at""")
public final class QueryDatabaseTable extends TablePoller {
    public record Settings(
            @Doc(Polling.DATABASE) Database database,
            @Doc(Polling.TABLE) TableName table,
            @Doc(Polling.QUERY) Optional<String> query,
            @Doc(Polling.COLUMNS) Optional<String> columns,
            @Doc(Polling.WHERE) Optional<String> where,
            @Doc(Polling.WATERMARK) List<String> watermark,
            @Doc(Polling.LOOK_BACK) @Default("5m") Duration lookBack,
            @Doc(Polling.START) @Default("beginning") FirstPosition start,
            @Doc(Polling.INITIAL_VALUES) Map<String, String> initialValues,
            @Doc(Polling.ISOLATION) Optional<Isolation> isolation,
            @Doc(Polling.COMPRESSION) @Default("none") AvroWriter.Compression compression,
            @Doc(Polling.TIMEOUT) @Default("0s") Duration timeout,
            @Doc(Polling.MAX_ROWS) @Default("0") @Min("0") long maxRows,

            @Doc(Polling.OUTPUT_BATCH) @Default("0") @Min("0")
            int outputBatch,

            @Doc(Polling.FETCH_SIZE) @Default("5000") @Min("1")
            int fetchSize,

            @Doc(Polling.NORMALIZE_NAMES) @Default("false") boolean normalizeNames,
            @Doc(Polling.LOGICAL_TYPES) @Default("true") boolean logicalTypes,
            @Doc(Polling.DEFAULT_PRECISION) Optional<Integer> defaultPrecision,
            @Doc(Polling.DEFAULT_SCALE) Optional<Integer> defaultScale)
            implements Polling {}

    public QueryDatabaseTable(Settings settings, Context context) {
        super(settings, Avro.writer(settings.compression()), context);
    }
}
