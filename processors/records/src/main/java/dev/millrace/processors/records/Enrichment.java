package dev.millrace.processors.records;

import dev.millrace.api.DataException;
import dev.millrace.api.record.Conversions;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Row;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes room in records for what a lookup finds, and puts it there. */
final class Enrichment {
    private final Schema found;
    private final Optional<List<String>> path;
    private final boolean mergeFields;
    private final Schema schema;
    private final UnaryOperator<Row> widen;

    Enrichment(Schema incoming, Schema found, Optional<String> result, boolean mergeFields) {
        this.found = found;
        this.mergeFields = mergeFields;
        this.path = result.map(text ->
                Stream.of(text.split("/")).filter(name -> !name.isEmpty()).toList());
        this.schema = path.map(names -> widened(Type.record(incoming), names).schema())
                .orElse(incoming);
        this.widen = Conversions.STANDARD.mapper(incoming, schema);
    }

    Schema schema() {
        return schema;
    }

    Row apply(Row input, Optional<Row> result) {
        Row row = widen.apply(input);
        return result.isPresent() && path.isPresent()
                ? (Row) filled(row, Type.record(schema), path.get(), result.get())
                : row;
    }

    /** The type of a field that has the result at so many names below it. It is null for a field that is new. */
    private Type widened(@Nullable Type old, List<String> names) {
        boolean isRecord = old != null && old.kind() == Type.Kind.RECORD;
        Map<String, Field> fields = new LinkedHashMap<>();
        if (old != null && isRecord) {
            old.schema().fields().forEach(field -> fields.put(field.name(), field));
        }
        if (names.isEmpty() && !(mergeFields && isRecord)) {
            return either(old, Type.record(found));
        } else if (names.isEmpty()) {
            found.fields()
                    .forEach(field -> fields.put(
                            field.name(), new Field(field.name(), either(type(fields, field.name()), field.type()))));
        } else if (old == null || isRecord) {
            String name = names.get(0);
            fields.put(name, new Field(name, widened(type(fields, name), names.subList(1, names.size()))));
        } else {
            throw new DataException("'result' leads through a field of the type " + old + ", which is no record.");
        }
        return Type.record(Schema.of(List.copyOf(fields.values())));
    }

    private Object filled(@Nullable Object old, Type type, List<String> names, Row result) {
        if (names.isEmpty() && !(mergeFields && type.kind() == Type.Kind.RECORD)) {
            return result;
        }
        Schema fields = type.schema();
        Row row = old instanceof Row existing ? existing : new Row(fields);
        if (names.isEmpty()) {
            found.names().forEach(name -> row.set(fields.indexOf(name), result.get(name)));
        } else {
            int index = fields.indexOf(names.get(0));
            row.set(index, filled(row.get(index), fields.field(index).type(), names.subList(1, names.size()), result));
        }
        return row;
    }

    private static @Nullable Type type(Map<String, Field> fields, String name) {
        Field field = fields.get(name);
        return field == null ? null : field.type();
    }

    /** A record that matches nothing keeps its old value, so the field must be able to hold both. */
    private static Type either(@Nullable Type old, Type result) {
        return old == null || old.equals(result) ? result : Type.ANY;
    }
}
