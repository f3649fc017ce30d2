package dev.millrace.formats.csv;

import dev.millrace.api.DataException;
import dev.millrace.api.record.BadRecordException;
import dev.millrace.api.record.Conversions;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RawRecord;
import dev.millrace.api.record.Row;
import dev.millrace.api.record.Rows;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Turns the cells of each record into typed values. */
final class CsvRows implements Rows {
    private static final int SAFE_LONG_DIGITS = 18;
    private static final int SAFE_INT_DIGITS = 9;
    private static final int UNCLEAR_TIME_DIGITS = 10;

    private final CSVReader.Settings settings;
    private final Conversions conversions;
    private final CsvFile file;
    private final CsvScanner cells;
    private final Schema schema;
    private final Field[] fields;
    private final Header.Columns columns;

    CsvRows(CSVReader.Settings settings, CsvFile file, Schema schema, Header.Columns columns) {
        this.settings = settings;
        this.conversions = settings.conversions();
        this.file = file;
        this.cells = file.cells;
        this.schema = schema;
        this.fields = schema.fields().toArray(Field[]::new);
        this.columns = columns;
    }

    /** Swaps points and commas, so that a point between thousands makes a number unreadable and not smaller. */
    static String withDecimalPoint(String text) {
        return text.replace('.', '\0').replace(',', '.').replace('\0', ',');
    }

    static String withoutQuotes(String text) {
        boolean quoted = text.length() > 1 && text.charAt(0) == '"' && text.charAt(text.length() - 1) == '"';
        return quoted ? text.substring(1, text.length() - 1) : text;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public @Nullable Row next() throws IOException {
        if (!file.next()) {
            return null;
        }
        String fault = cells.fault();
        if (fault != null) {
            throw new BadRecordException(fault);
        } else if (!settings.allowUnevenRows() && !file.hasWidth(columns.width())) {
            throw uneven();
        }
        @Nullable Object[] values = new Object[fields.length];
        try {
            for (int index = 0; index < values.length; index++) {
                values[index] = value(columns.cells()[index], fields[index]);
            }
        } catch (DataException e) {
            throw new BadRecordException(e);
        }
        return new Row(schema, values);
    }

    @Override
    public RawRecord raw() {
        return file.raw();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private @Nullable Object value(int cell, Field field) {
        if (cell < 0 || file.isNull(cell)) {
            return conversions.convert(cell < 0 || cell >= cells.count() ? field.defaultValue() : null, field);
        }
        Type.Kind kind = field.type().kind();
        if (kind == Type.Kind.LONG || kind == Type.Kind.INT) {
            long number = digits(cell, kind == Type.Kind.LONG ? SAFE_LONG_DIGITS : SAFE_INT_DIGITS);
            if (number >= 0) {
                return kind == Type.Kind.LONG ? (Object) number : (Object) (int) number;
            }
        }
        String text = cells.text(cell);
        if (text == null) {
            throw new DataException("Field '" + field.name() + "' is not UTF-8. Set 'charset' to the file's encoding.");
        }
        text = settings.stripQuotes() ? withoutQuotes(text) : text;
        if (kind == Type.Kind.STRING) {
            return text;
        }
        if (kind == Type.Kind.DATE || kind == Type.Kind.TIMESTAMP || kind == Type.Kind.INSTANT) {
            refuseUnclearTime(cell, text, field);
        }
        boolean isNumber = kind.compareTo(Type.Kind.INT) >= 0 && kind.compareTo(Type.Kind.DECIMAL) <= 0;
        return isNumber ? number(text, field) : conversions.convert(text, field);
    }

    /** A spreadsheet's day number, a compact date or a count of seconds would pass for milliseconds early in 1970. */
    private void refuseUnclearTime(int cell, String text, Field field) {
        boolean isDate = field.type().kind() == Type.Kind.DATE;
        if ((isDate ? settings.dateFormat() : settings.timestampFormat()).isEmpty()
                && digits(cell, UNCLEAR_TIME_DIGITS) > 0) {
            throw new DataException("Field '" + field.name() + "' has the number " + text
                    + ", which is unclear as a date. Set '"
                    + (isDate ? "date" : "timestamp") + "-format' to a pattern such as yyyyMMdd, or to epoch-millis. "
                    + "If it is a spreadsheet's day number, save the column as dates.");
        }
    }

    private @Nullable Object number(String text, Field field) {
        char foreign = settings.decimalComma() ? '.' : ',';
        if (text.indexOf(foreign) >= 0 && text.length() < 40) {
            throw new DataException("Field '" + field.name() + "' has '" + text + "', where '" + foreign
                    + "' is unclear. If it marks the decimals, set 'decimal-comma: " + !settings.decimalComma()
                    + "'. If it marks thousands, save the numbers without it.");
        }
        return conversions.convert(settings.decimalComma() ? withDecimalPoint(text) : text, field);
    }

    /** The value of a cell that has only digits, and no more than these. Otherwise -1. */
    private long digits(int cell, int most) {
        byte[] bytes = file.window.bytes();
        int start = cells.start(cell);
        int end = cells.end(cell);
        if (start == end || end - start > most) {
            return -1;
        }
        long number = 0;
        for (int position = start; position < end; position++) {
            int digit = bytes[position] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            number = number * 10 + digit;
        }
        return number;
    }

    private BadRecordException uneven() {
        String remedy = cells.count() > columns.width()
                ? "Put quotes around a value that holds the separator or, if line " + file.firstLine()
                        + " is a title, set 'skip-lines'."
                : "Check 'separator' and 'skip-lines', or set 'allow-uneven-rows: true' to pad it with nulls.";
        return new BadRecordException("The record has " + cells.count() + (cells.count() == 1 ? " value" : " values")
                + ", but the " + (file.hasHeader() ? "header" : "schema") + " has " + columns.width() + ". " + remedy);
    }
}
