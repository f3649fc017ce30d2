package dev.millrace.processors.records;

import dev.millrace.api.DataException;
import dev.millrace.api.record.BadRecordException;
import dev.millrace.api.record.Conversions;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Row;
import dev.millrace.api.record.Rows;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import java.io.IOException;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Judges the records of one FlowFile, and gathers what is wrong with them. */
final class Validator {
    private final ValidateRecord.Settings settings;
    private final Schema wanted;
    private final Rows typed;
    private final Schema valid;
    private final boolean strict;
    private final StringBuilder details = new StringBuilder();
    private long typedNumber;

    /** The typed rows are the reader's own, which this advances in step with those as written. */
    Validator(ValidateRecord.Settings settings, Schema wanted, Rows typed, Schema written) {
        this.settings = settings;
        this.wanted = wanted;
        this.typed = typed;
        this.strict = settings.strictTypes() && settings.reader().hasTypes();
        List<Field> fields = new ArrayList<>(wanted.fields());
        if (settings.allowExtraFields()) {
            written.fields().stream()
                    .filter(field -> wanted.indexOf(field.name()) < 0)
                    .forEach(fields::add);
        }
        this.valid = fields.size() == wanted.size() ? wanted : Schema.of(fields);
    }

    Schema validSchema() {
        return valid;
    }

    /** The record in the valid schema, or null if it is invalid. */
    @Nullable
    Row check(Row written, long number) throws IOException {
        try {
            Row read = typed(number);
            checkShape(written, Type.record(wanted), "");
            Row row = new Row(valid);
            for (int index = 0; index < valid.size(); index++) {
                Field field = valid.field(index);
                boolean isRead = index < wanted.size() && read.schema().indexOf(field.name()) >= 0;
                Object value = (isRead ? read : written).get(field.name());
                row.set(
                        index,
                        Conversions.STANDARD.convert(
                                value == null && !field.nullable() ? field.defaultValue() : value, field));
            }
            return row;
        } catch (DataException e) {
            if (details.length() < settings.maxDetailsLength()) {
                details.append(details.isEmpty() ? "" : " ")
                        .append("Record ")
                        .append(number)
                        .append(": ")
                        .append(e.getMessage());
            }
            return null;
        }
    }

    String details() {
        return details.substring(0, Math.min(details.length(), settings.maxDetailsLength()));
    }

    private Row typed(long number) throws IOException {
        while (++typedNumber < number) {
            try {
                Row unused = typed.next();
            } catch (BadRecordException e) {
                // It could not be read as written either, and is a bad record already.
            }
        }
        return Objects.requireNonNull(typed.next(), "A reader gives the same records as written and by its schema.");
    }

    /** Looks for what a conversion would forgive: a field too many, and a value of another kind. */
    private void checkShape(@Nullable Object value, Type type, String path) {
        Type.Kind kind = type.kind();
        if (value instanceof Row row && (kind == Type.Kind.RECORD || kind == Type.Kind.MAP)) {
            row.schema().names().forEach(name -> checkField(name, row.get(name), type, path));
        } else if (value instanceof Map<?, ?> map && (kind == Type.Kind.RECORD || kind == Type.Kind.MAP)) {
            map.forEach((name, each) -> checkField(name.toString(), each, type, path));
        } else if (value instanceof List<?> list && kind == Type.Kind.ARRAY) {
            list.forEach(each -> checkShape(each, type.element(), path + "[*]"));
        } else if (strict && value != null && !isOfKind(value, kind)) {
            throw new DataException("Field '" + path + "' must be " + type + ", but is "
                    + Type.Kind.of(value).name().toLowerCase(Locale.ROOT) + ".");
        }
    }

    private void checkField(String name, @Nullable Object value, Type parent, String path) {
        if (parent.kind() == Type.Kind.MAP) {
            checkShape(value, parent.element(), path + "/" + name);
        } else if (parent.schema().indexOf(name) >= 0) {
            checkShape(
                    value, parent.schema().field(parent.schema().indexOf(name)).type(), path + "/" + name);
        } else if (value != null && !settings.allowExtraFields()) {
            throw new DataException("Field '" + path + "/" + name + "' is not in the schema.");
        }
    }

    /** JSON has no way to write a time or bytes but as text or a number, so those are left to the conversion. */
    private static boolean isOfKind(Object value, Type.Kind kind) {
        return switch (kind) {
            case INT, LONG, FLOAT, DOUBLE, DECIMAL -> value instanceof Number;
            case BOOLEAN -> value instanceof Boolean;
            case STRING -> value instanceof String || value instanceof Temporal;
            default -> true;
        };
    }
}
