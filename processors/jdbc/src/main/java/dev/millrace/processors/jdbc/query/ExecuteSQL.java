package dev.millrace.processors.jdbc.query;

import dev.millrace.api.Context;
import dev.millrace.api.Database;
import dev.millrace.api.Expression;
import dev.millrace.api.Processor;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Min;
import dev.millrace.formats.avro.AvroWriter;
import dev.millrace.processors.jdbc.sql.Arguments;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

@Processor(every = "1h", oneNode = true)
@Doc("Runs a query and writes its rows as Avro. " + Querying.BEHAVIOUR)
@Example(title = "Export one day", yaml = """
        database: {type: ConnectionPool, url: "jdbc:postgresql://localhost/shop", user: etl}
        query: SELECT * FROM orders WHERE ordered_on = ?
        arguments: ["${day}"]
        max-rows: 100000""")
public final class ExecuteSQL extends QueryRunner {
    public record Settings(
            @Doc(Querying.DATABASE) Database database,
            @Doc(Querying.QUERY) Optional<Expression> query,
            @Doc(Arguments.DOC) List<Expression> arguments,
            @Doc(Querying.BEFORE) List<Expression> before,
            @Doc(Querying.AFTER) List<Expression> after,

            @Doc(Querying.PARALLEL_QUERIES) @Default("1") @Min("1")
            int parallelQueries,

            @Doc(Querying.COMPRESSION) @Default("none") AvroWriter.Compression compression,
            @Doc(Querying.TIMEOUT) @Default("0s") Duration timeout,
            @Doc(Querying.MAX_ROWS) @Default("0") @Min("0") long maxRows,

            @Doc(Querying.OUTPUT_BATCH) @Default("0") @Min("0")
            int outputBatch,

            @Doc(Querying.FETCH_SIZE) @Default("5000") @Min("1")
            int fetchSize,

            @Doc(Querying.NORMALIZE_NAMES) @Default("false") boolean normalizeNames,
            @Doc(Querying.LOGICAL_TYPES) @Default("true") boolean logicalTypes,
            @Doc(Querying.DEFAULT_PRECISION) Optional<Integer> defaultPrecision,
            @Doc(Querying.DEFAULT_SCALE) Optional<Integer> defaultScale)
            implements Querying {}

    public ExecuteSQL(Settings settings, Context context) {
        super(settings, Avro.writer(settings.compression()), context);
    }
}
