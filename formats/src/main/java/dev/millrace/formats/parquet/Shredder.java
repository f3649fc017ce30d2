package dev.millrace.formats.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.DataException;
import dev.millrace.api.record.Conversions;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Row;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.formats.io.Decimals;
import dev.millrace.formats.io.Epoch;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Cuts rows into the values of their columns, each with its repetition and definition level. A column cannot take a
 * value back, so all of a row is prepared before any of it is written.
 */
final class Shredder {
    private static final byte[] NO_BYTES = {};

    private interface Cutter {
        void cut(Object value, int repetition, int definition);
    }

    /** One prepared value. Cells are reused from row to row. */
    private static final class Cell {
        int column;
        int repetition;
        int definition;
        long bits;
        byte[] bytes = NO_BYTES;
    }

    /** A field or an element, which covers the columns from first to end. */
    private final class Slot {
        private final Field field;
        private final int first = compiled;
        private final Cutter cutter;
        private final int end;

        Slot(Field field, int depth) {
            this.field = field;
            this.cutter = compile(field, depth);
            this.end = compiled;
        }

        void cut(@Nullable Object value, int repetition, int definition) {
            if (value != null) {
                cutter.cut(value, repetition, field.nullable() ? definition + 1 : definition);
            } else if (field.nullable()) {
                absent(first, end, repetition, definition);
            } else {
                throw new DataException("Field '" + field.name() + "' has no value, but must have one.");
            }
        }
    }

    private final ZoneId instantZone;
    private final boolean nullElements;
    private final MessageType message;
    private final List<ColumnDescriptor> columns;
    private final PrimitiveTypeName[] storedAs;
    private final Cutter root;
    private final List<Cell> cells = new ArrayList<>();
    private int compiled;
    private int used;

    Shredder(Schema schema, ParquetWriter.Settings settings) {
        this.instantZone = settings.instants() == ParquetWriter.Instants.WALL_CLOCK
                ? settings.zone().normalized()
                : ZoneOffset.UTC;
        this.nullElements = !settings.twoLevelLists();
        this.message = new ParquetTypes(settings).message(schema);
        this.columns = message.getColumns();
        this.storedAs = columns.stream()
                .map(column -> column.getPrimitiveType().getPrimitiveTypeName())
                .toArray(PrimitiveTypeName[]::new);
        this.root = record(schema, 0);
    }

    MessageType message() {
        return message;
    }

    /** Prepares a row, or refuses it. It gives about how many bytes its values have. */
    long prepare(Row row) {
        used = 0;
        root.cut(row, 0, 0);
        long size = 0;
        for (int index = 0; index < used; index++) {
            size += Long.BYTES + cells.get(index).bytes.length;
        }
        return size;
    }

    /** Writes the row that was prepared last. */
    void write(ColumnChunk[] chunks) {
        for (int index = 0; index < used; index++) {
            Cell cell = cells.get(index);
            chunks[cell.column].add(cell.repetition, cell.definition, cell.bits, cell.bytes);
        }
    }

    /** The depth is the number of arrays and maps around the field. */
    private Cutter compile(Field field, int depth) {
        Type type = field.type();
        return switch (type.kind()) {
            case RECORD -> record(type.schema(), depth);
            case ARRAY -> {
                Slot element = new Slot(new Field(field.name(), type.element(), nullElements), depth + 1);
                yield (value, repetition, definition) ->
                        repeat((List<?>) value, element, depth + 1, repetition, definition);
            }
            case MAP -> {
                Slot keys = new Slot(new Field(field.name(), Type.STRING, false), depth + 1);
                Slot values = new Slot(new Field(field.name(), type.element()), depth + 1);
                yield (value, repetition, definition) -> {
                    repeat(((Map<?, ?>) value).keySet(), keys, depth + 1, repetition, definition);
                    repeat(((Map<?, ?>) value).values(), values, depth + 1, repetition, definition);
                };
            }
            default -> {
                int column = compiled++;
                yield (value, repetition, definition) -> store(value, field, add(column, repetition, definition));
            }
        };
    }

    private Cutter record(Schema schema, int depth) {
        Slot[] slots = new Slot[schema.size()];
        for (int index = 0; index < slots.length; index++) {
            slots[index] = new Slot(schema.field(index), depth);
        }
        return (value, repetition, definition) -> {
            for (int index = 0; index < slots.length; index++) {
                slots[index].cut(((Row) value).get(index), repetition, definition);
            }
        };
    }

    private void repeat(Collection<?> values, Slot slot, int depth, int repetition, int definition) {
        if (values.isEmpty()) {
            absent(slot.first, slot.end, repetition, definition);
        }
        int level = repetition;
        for (Object value : values) {
            slot.cut(value, level, definition + 1);
            level = depth;
        }
    }

    private void absent(int first, int end, int repetition, int definition) {
        for (int column = first; column < end; column++) {
            add(column, repetition, definition);
        }
    }

    private Cell add(int column, int repetition, int definition) {
        if (used == cells.size()) {
            cells.add(new Cell());
        }
        Cell cell = cells.get(used++);
        cell.column = column;
        cell.repetition = repetition;
        cell.definition = definition;
        cell.bits = 0;
        cell.bytes = NO_BYTES;
        return cell;
    }

    private void store(Object value, Field field, Cell cell) {
        switch (field.type().kind()) {
            case STRING -> cell.bytes = ((String) value).getBytes(UTF_8);
            case BYTES -> cell.bytes = (byte[]) value;
            case INT, LONG -> cell.bits = ((Number) value).longValue();
            case BOOLEAN -> cell.bits = (Boolean) value ? 1 : 0;
            case FLOAT -> cell.bits = Float.floatToRawIntBits((Float) value);
            case DOUBLE -> cell.bits = Double.doubleToRawLongBits((Double) value);
            case DATE -> cell.bits = Epoch.days((LocalDate) value, field.name());
            case TIME, TIMESTAMP -> cell.bits = Epoch.MICROS.count(value, field.name());
            case INSTANT -> cell.bits = Epoch.MICROS.count(asStored((Instant) value), field.name());
            case DECIMAL -> storeDecimal(value, field, cell);
            default -> throw new AssertionError(field);
        }
    }

    private Object asStored(Instant instant) {
        return instantZone.equals(ZoneOffset.UTC) ? instant : LocalDateTime.ofInstant(instant, instantZone);
    }

    private void storeDecimal(Object value, Field field, Cell cell) {
        BigDecimal number = (BigDecimal) Objects.requireNonNull(Conversions.STANDARD.convert(value, field));
        if (storedAs[cell.column] == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY) {
            int size = columns.get(cell.column).getPrimitiveType().getTypeLength();
            cell.bytes = Decimals.fixed(number, size);
        } else {
            cell.bits = Decimals.digits(number);
        }
    }
}
