package dev.millrace.formats.csv;

import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.Service;
import dev.millrace.api.record.RecordInput;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.Rows;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.SchemaSource;
import dev.millrace.api.record.Type;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.formats.schema.SchemaChoice;
import dev.millrace.formats.schema.SchemaSettings;
import dev.millrace.formats.text.Shape;
import dev.millrace.formats.text.TimeFormat;
import dev.millrace.formats.text.TimeSettings;
import dev.millrace.formats.text.Window;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

@Service
@Doc("""
        Reads CSV and other delimited text. Without a schema, the header names the fields and a first pass over the \
        content finds their types. It keeps no state, so a crash does nothing to it.""")
@Example(title = "Lines with no header", yaml = "schema: ts timestamp, level string, msg string")
@Example(
        title = "A German spreadsheet",
        yaml = "{separator: ';', decimal-comma: true, date-format: dd.MM.yyyy, charset: windows-1252}")
public final class CSVReader implements RecordReader {
    public record Settings(
            @Doc(SCHEMA) Optional<Expression> schema,
            @Doc(SCHEMA_NAME) Optional<Expression> schemaName,
            @Doc(REGISTRY) Optional<SchemaSource> registry,

            @Doc("Whether the first line is a header. Left out, it is one unless a schema has other names.")
            Optional<Boolean> header,

            @Doc("Matches columns to the schema's fields by position, whatever the header calls them.")
            @Default("false")
            boolean ignoreHeaderNames,

            @Doc("The text between values. Left out, it is the commonest of `,`, `;`, `\\t` and `|` in the first line.")
            Optional<Token> separator,

            @Doc(QUOTE) @Default("\"") Token quote,
            @Doc(ESCAPE) Optional<Token> escape,
            @Doc(COMMENT) Optional<Token> comment,

            @Doc(
                    "Unquoted text that means null. An empty value is null anyway, for every type but `string` and `bytes`.")
            Optional<String> nullText,

            @Doc("Reads an empty string as null too, with or without quotes, as NiFi does.") @Default("false")
            boolean emptyIsNull,

            @Doc("Leaves out spaces and tabs around a value, but not those within its quotes.") @Default("true")
            boolean trim,

            @Doc("Takes one more pair of double quotes off a value that starts and ends with them, as NiFi does.")
            @Default("false")
            boolean stripQuotes,

            @Doc("Where the header has a name twice, reads the last such column. Otherwise the FlowFile fails.")
            @Default("false")
            boolean allowDuplicateNames,

            @Doc("How many lines, such as a title, come before the header or the first record.")
            @Default("0")
            @Min("0")
            @Max("10000")
            int skipLines,

            @Doc("Leaves out lines that have separators and nothing else, as spreadsheets save them.") @Default("true")
            boolean skipEmptyRows,

            @Doc("Pads a short line with nulls and drops the surplus of a long one, as NiFi does. "
                    + "Otherwise such a line is a bad record.")
            @Default("false")
            boolean allowUnevenRows,

            @Doc("Without a schema, finds numbers and booleans. Otherwise every field is a string.") @Default("true")
            boolean inferTypes,

            @Doc("Reads numbers such as `1234,5`.") @Default("false")
            boolean decimalComma,

            @Doc(DATE_FORMAT) Optional<TimeFormat> dateFormat,
            @Doc(TIME_FORMAT) Optional<TimeFormat> timeFormat,
            @Doc(TIMESTAMP_FORMAT) Optional<TimeFormat> timestampFormat,
            @Doc(ZONE) @Default("UTC") ZoneId zone,
            @Doc(Window.CHARSET) @Default("UTF-8") Charset charset,

            @Doc(Window.MAX_RECORD_SIZE) @Default("16 MB") @Min("16 B") @Max("512 MB")
            DataSize maxRecordSize)
            implements SchemaSettings, TimeSettings, Dialect {
        @Override
        public void check(Findings findings) {
            SchemaSettings.super.check(findings);
            checkPunctuation(separator.map(Token::text).orElse(","), findings);
        }
    }

    private static final int MAX_TITLE_LINES = 10;

    private final Settings settings;
    private final SchemaChoice schemas;

    public CSVReader(Settings settings) {
        this.settings = settings;
        this.schemas = new SchemaChoice(settings);
    }

    @Override
    public Rows open(RecordInput input) throws IOException {
        return open(input, false);
    }

    @Override
    public Rows openAsWritten(RecordInput input) throws IOException {
        return open(input, true);
    }

    @Override
    public boolean hasTypes() {
        return false;
    }

    private Rows open(RecordInput input, boolean asText) throws IOException {
        Optional<Schema> explicit = schemas.explicit(input.attributes());
        Schema schema = explicit.isPresent() ? explicit.get() : infer(input);
        CsvFile file = new CsvFile(settings, input);
        try {
            boolean alwaysHeader = explicit.isEmpty() || settings.ignoreHeaderNames();
            file.begin(
                    first -> settings.header().orElseGet(() -> alwaysHeader || Header.namesFields(first, schema)),
                    explicit.isPresent()
                            && schema.size() == 1
                            && !settings.header().orElse(false));
            if (!file.hasHeader() && settings.header().isEmpty()) {
                refuseLateHeader(input, schema);
            }
            boolean byName = file.hasHeader() && !alwaysHeader;
            Schema read = !asText || explicit.isEmpty() ? schema : Header.asText(file, schema, byName);
            Header.Columns columns = byName
                    ? Header.columns(file, read, settings.allowDuplicateNames())
                    : explicit.isEmpty() && settings.allowDuplicateNames()
                            ? Header.lastOfEach(Header.names(file, true), read)
                            : Header.inOrder(read);
            return new CsvRows(settings, file, read, columns);
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** Below a title, the header would be read as a record, and the columns by position. */
    private void refuseLateHeader(RecordInput input, Schema schema) throws IOException {
        try (CsvFile file = new CsvFile(settings, input)) {
            file.begin(first -> false, false);
            for (int record = 0; record < MAX_TITLE_LINES && file.next(); record++) {
                if (schema.size() > 1 && Header.namesAllFields(file.texts(), schema)) {
                    long line = file.window.line();
                    throw new DataException("The header is on line " + line + ", below other lines. Set 'skip-lines: "
                            + (line - 1) + "'.");
                }
            }
        }
    }

    private Schema infer(RecordInput input) throws IOException {
        try (CsvFile file = new CsvFile(settings, input)) {
            file.begin(first -> settings.header().orElse(true), false);
            Shape record = new Shape(settings, Type.Kind.STRING);
            List<Shape> columns = Header.names(file, settings.allowDuplicateNames()).stream()
                    .map(record::field)
                    .toList();
            for (boolean first = true; file.next(); first = false) {
                boolean good =
                        file.cells.fault() == null && (settings.allowUnevenRows() || file.hasWidth(columns.size()));
                if (first && !good && columns.size() == 1 && file.cells.count() > 1) {
                    throw Header.looksLikeTitle(file);
                } else if (!settings.inferTypes()) {
                    break;
                }
                for (int cell = 0; good && cell < columns.size(); cell++) {
                    String text = file.isNull(cell) ? null : file.cells.text(cell);
                    if (text != null) {
                        text = settings.stripQuotes() ? CsvRows.withoutQuotes(text) : text;
                        columns.get(cell)
                                .addText(text, settings.decimalComma() ? CsvRows.withDecimalPoint(text) : text);
                    }
                }
            }
            return record.schema();
        }
    }
}
