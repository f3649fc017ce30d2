package dev.millrace.server.content;

import dev.millrace.api.Content;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.record.BadRecordException;
import dev.millrace.api.record.Conversions;
import dev.millrace.api.record.RecordInput;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.Row;
import dev.millrace.api.record.Rows;
import dev.millrace.api.record.Type;
import dev.millrace.flow.Catalog;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.InertContext;
import dev.millrace.flow.plan.ServicePlan;
import dev.millrace.server.content.ContentPage.ContentTable;
import dev.millrace.server.content.ContentPage.TableColumn;
import dev.millrace.server.content.ContentPage.TableFormat;
import dev.millrace.server.content.ContentPage.TableRow;
import dev.millrace.server.http.ApiException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a page of records with the catalog's readers, so that this module links against no format. */
record Tables(ClassLoader extensions) {
    private static final int LONGEST_VALUE = 2000;

    /** A page of wide rows ends early. */
    private static final int MOST_CHARACTERS = 2 << 20;

    ContentPage page(Content content, Map<String, String> attributes, TableFormat format, long offset, int limit)
            throws IOException {
        List<TableColumn> columns = new ArrayList<>();
        List<TableRow> page = new ArrayList<>();
        Long next = null;
        String problem = null;
        try (Rows rows = reader(format).open(new Input(content, Expression.Scope.of(attributes)))) {
            rows.schema()
                    .fields()
                    .forEach(field -> columns.add(
                            new TableColumn(field.name(), field.type().toString())));
            long characters = 0;
            long index = 0;
            for (TableRow row = next(rows); row != null; row = next(rows), index++) {
                if (page.size() == limit || characters > MOST_CHARACTERS) {
                    next = index;
                    break;
                } else if (index >= offset) {
                    page.add(row);
                    characters += row.values().toString().length();
                }
            }
        } catch (DataException e) {
            problem = e.getMessage();
        }
        return new ContentPage(
                content.size(), offset, next, format, null, null, new ContentTable(columns, page, problem));
    }

    private static @Nullable TableRow next(Rows rows) throws IOException {
        try {
            Row row = rows.next();
            if (row == null) {
                return null;
            }
            List<@Nullable String> values = new ArrayList<>();
            for (Object value : row.values()) {
                values.add(value == null ? null : text(value));
            }
            return new TableRow(values, null);
        } catch (BadRecordException e) {
            return new TableRow(List.of(), e.getMessage());
        }
    }

    private static String text(Object value) {
        String text = value instanceof byte[] bytes
                ? HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, LONGEST_VALUE))
                : String.valueOf(Conversions.STANDARD.convert(value, Type.STRING, "value"));
        return text.length() > LONGEST_VALUE ? text.substring(0, LONGEST_VALUE) + "…" : text;
    }

    private RecordReader reader(TableFormat format) {
        String settings =
                switch (format) {
                    case CSV -> "type: CSVReader, infer-types: false, trim: false";
                    case JSON -> "type: JSONReader";
                    case AVRO -> "type: AvroReader";
                    case PARQUET -> "type: ParquetReader";
                };
        FlowLoader loader = new FlowLoader(Catalog.discover(extensions), FlowLoader.Options.of(FlowLoader.Purpose.RUN));
        ServicePlan reader = loader.loadYaml("table", "{processors: {}, services: {reader: {" + settings + "}}}")
                .plan()
                .orElseThrow(() -> ApiException.refused("This installation has no reader for " + format + "."))
                .services()
                .get(0);
        InertContext context = new InertContext(reader.path(), extensions);
        return (RecordReader) reader.factory().create(context, path -> {
            throw new IllegalStateException("A reader without a registry uses no service, but asked for " + path);
        });
    }

    private record Input(Content content, Expression.Scope attributes) implements RecordInput {
        @Override
        public long size() {
            return content.size();
        }

        @Override
        public InputStream open(long offset) throws IOException {
            return (offset == 0 ? content : content.slice(offset, content.size() - offset)).open();
        }
    }
}
