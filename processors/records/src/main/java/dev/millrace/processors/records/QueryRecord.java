package dev.millrace.processors.records;

import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Workspace;
import dev.millrace.api.record.OnBadRecord;
import dev.millrace.api.record.RecordInput;
import dev.millrace.api.record.RecordOutput;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordRoutes;
import dev.millrace.api.record.RecordStep;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Row;
import dev.millrace.api.record.Schema;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Min;
import dev.millrace.api.settings.Routed;
import dev.millrace.formats.schema.Memo;
import dev.millrace.processors.records.sql.Query;
import dev.millrace.processors.records.sql.RowQuery;
import dev.millrace.processors.records.sql.SqlText;
import dev.millrace.processors.records.sql.TableQuery;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Processor(relationships = QueryRecord.ORIGINAL)
@Doc("""
        Runs SQL over the records of each FlowFile, as the table `FLOWFILE`. Each query's result goes to a \
        relationship of its name, with `record.count`, `mime.type` and `QueryRecord.Route`, and the input goes to \
        `original`. After a crash, each FlowFile gives its results once.""")
@Example(title = "Filter a log, and count its levels", yaml = """
                reader: {type: CSVReader, schema: 'ts timestamp, level string, msg string'}
                writer: {type: JSONWriter}
                queries:
                  kept: SELECT * FROM FLOWFILE WHERE level <> 'DEBUG'
                  levels: SELECT level, COUNT(*) AS lines FROM FLOWFILE GROUP BY level
                """)
public final class QueryRecord implements RecordStep {
    static final String ORIGINAL = "original";

    private static final String ROUTE = "QueryRecord.Route";

    public record Settings(
            @Doc("How the input is read.") RecordReader reader,
            @Doc("How results are written.") RecordWriter writer,

            @Doc("Each relationship with its query. An attribute between quotes stays text. Elsewhere it must be "
                    + "a number, a name or the whole query.")
            Map<String, Expression> queries,

            @Doc("Whether a result with no records gives a FlowFile.") @Default("true")
            boolean keepEmpty,

            @Doc("About how much memory each sort, join or grouping may take. A FlowFile that needs more fails.")
            @Default("64 MB")
            @Min("1 KB")
            DataSize maxHeldSize,

            @Doc(OnBadRecord.DOC) @Default("fail-record") OnBadRecord onBadRecord)
            implements Formats, Routed, Checked {
        @Override
        public List<String> relationships() {
            return List.copyOf(queries.keySet());
        }

        @Override
        public void check(Findings findings) {
            if (queries.isEmpty()) {
                findings.error("queries", "'queries' needs a name and its SQL, such as 'all: SELECT * FROM FLOWFILE'.");
            }
            queries.forEach((name, sql) -> {
                if (name.equals(ORIGINAL) || name.equals(Workspace.FAILURE)) {
                    findings.error("queries", "'" + name + "' is a relationship already. Give the query another name.");
                }
                try {
                    sql.constant().ifPresent(SqlText::check);
                } catch (DataException e) {
                    findings.error("queries", named(name, e));
                }
            });
        }
    }

    private record Key(String sql, Schema schema) {}

    /** A query that is answered as the records pass. */
    private record Streamed(String name, RowQuery.Run run, RecordOutput output) {}

    /** A query that reads the records for itself. */
    private record Whole(String name, TableQuery query, RecordOutput output) {}

    private final Settings settings;
    private final Clock clock;
    private final Memo<Key, Query> compiled = new Memo<>(key -> Query.compile(key.sql(), key.schema()));

    public QueryRecord(Settings settings, Context context) {
        this.settings = settings;
        this.clock = context.dataClock();
    }

    @Override
    public Formats formats() {
        return settings;
    }

    @Override
    public RowFunction start(FlowFile input, Schema schema, RecordRoutes routes) throws IOException {
        routes.keepOriginal(ORIGINAL);
        Instant now = clock.instant();
        List<Streamed> streamed = new ArrayList<>();
        List<Whole> whole = new ArrayList<>();
        for (Map.Entry<String, Expression> entry : settings.queries().entrySet()) {
            String name = entry.getKey();
            Query query;
            try {
                query = compiled.get(new Key(SqlText.evaluate(entry.getValue(), input), schema));
            } catch (DataException e) {
                if (schema.size() > 0) {
                    throw new DataException(named(name, e), e);
                }
                routes.open(name, schema, Map.of(ROUTE, name)); // an empty input shows no columns to ask for
                continue;
            }
            RecordOutput output = routes.open(name, query.schema(), Map.of(ROUTE, name));
            if (query instanceof RowQuery rows) {
                streamed.add(new Streamed(name, rows.start(now), output));
            } else {
                whole.add(new Whole(name, (TableQuery) query, output));
            }
        }
        return new Answers(streamed.toArray(Streamed[]::new), whole, input, now);
    }

    private static String named(String query, DataException failure) {
        return "The query '" + query + "' " + failure.getMessage();
    }

    private final class Answers implements RowFunction {
        private final Streamed[] streamed;
        private final List<Whole> whole;
        private final FlowFile input;
        private final Instant now;
        private final @Nullable Row[] results;

        Answers(Streamed[] streamed, List<Whole> whole, FlowFile input, Instant now) {
            this.streamed = streamed;
            this.whole = whole;
            this.input = input;
            this.now = now;
            this.results = new Row[streamed.length];
        }

        /** A record that one query cannot compute is in none of these results, so that a retry repeats nothing. */
        @Override
        public void accept(Row row) throws IOException {
            for (int index = 0; index < results.length; index++) {
                try {
                    results[index] = streamed[index].run().apply(row);
                } catch (DataException e) {
                    throw new DataException(named(streamed[index].name(), e), e);
                }
            }
            for (int index = 0; index < results.length; index++) {
                Row result = results[index];
                if (result != null) {
                    streamed[index].output().write(result);
                }
            }
        }

        @Override
        public void finish() throws IOException {
            for (Whole each : whole) {
                try {
                    each.query()
                            .run(
                                    () -> settings.reader().open(RecordInput.of(input)),
                                    now,
                                    settings.maxHeldSize(),
                                    each.output());
                } catch (DataException e) {
                    throw new DataException(named(each.name(), e), e);
                }
            }
        }
    }
}
