package dev.millrace.formats.parquet;

import dev.millrace.formats.io.Buffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * One column of a row group. Its values wait here and are encoded in runs, which takes little more than half the time
 * of going from column to column in each row, as one column's dictionary and code then stay in the processor's cache.
 */
final class ColumnChunk {
    private static final int FIRST_CAPACITY = 16;
    private static final int LEAST_SAMPLE = 1000;

    private final ColumnDescriptor column;
    private final PrimitiveTypeName storedAs;
    private final Function<Boolean, ColumnWriteStore> newStore;
    private @Nullable ColumnWriteStore store;
    private int[] repetitions = new int[FIRST_CAPACITY];
    private int[] definitions = new int[FIRST_CAPACITY];
    private long[] numbers = new long[FIRST_CAPACITY];

    /** Binary values, side by side. The number of each holds its offset and then its length. */
    private final Buffer bytes = new Buffer();

    private int waiting;

    /** The function makes a store for this column alone, given whether a dictionary is worth trying. */
    ColumnChunk(ColumnDescriptor column, Function<Boolean, ColumnWriteStore> newStore) {
        this.column = column;
        this.storedAs = column.getPrimitiveType().getPrimitiveTypeName();
        this.newStore = newStore;
    }

    void add(int repetition, int definition, long bits, byte[] value) {
        if (waiting == numbers.length) {
            repetitions = Arrays.copyOf(repetitions, 2 * waiting);
            definitions = Arrays.copyOf(definitions, 2 * waiting);
            numbers = Arrays.copyOf(numbers, 2 * waiting);
        }
        repetitions[waiting] = repetition;
        definitions[waiting] = definition;
        if (value.length == 0) {
            numbers[waiting++] = bits;
        } else {
            numbers[waiting++] = (long) bytes.length() << Integer.SIZE | value.length;
            bytes.write(value, 0, value.length);
        }
    }

    /** Encodes the values that wait, which must be those of whole rows. */
    void encode() {
        if (store == null) {
            store = newStore.apply(!wouldOverflowADictionary());
        }
        ColumnWriter writer = store.getColumnWriter(column);
        for (int index = 0; index < waiting; index++) {
            write(writer, index);
            if (index + 1 == waiting || repetitions[index + 1] == 0) {
                store.endRecord();
            }
        }
        bytes.setLength(0);
        waiting = 0;
    }

    /** The size of what has been encoded. */
    long size() {
        return store == null ? 0 : store.getBufferedSize();
    }

    /** Hands its last pages on. */
    void finish() {
        encode();
        Objects.requireNonNull(store).flush();
        store.close();
    }

    private void write(ColumnWriter writer, int index) {
        int repetition = repetitions[index];
        int definition = definitions[index];
        long bits = numbers[index];
        if (definition < column.getMaxDefinitionLevel()) {
            writer.writeNull(repetition, definition);
            return;
        }
        switch (storedAs) {
            case BOOLEAN -> writer.write(bits != 0, repetition, definition);
            case INT32 -> writer.write((int) bits, repetition, definition);
            case INT64 -> writer.write(bits, repetition, definition);
            case FLOAT -> writer.write(Float.intBitsToFloat((int) bits), repetition, definition);
            case DOUBLE -> writer.write(Double.longBitsToDouble(bits), repetition, definition);
            default -> writer.write(binary(bits), repetition, definition);
        }
    }

    private Binary binary(long place) {
        return Binary.fromReusedByteArray(bytes.bytes(), (int) (place >>> Integer.SIZE), (int) place);
    }

    /**
     * The library fills a dictionary until it is too large, and then encodes the values again without. The first run
     * foretells that: n values that are drawn from k different ones hold about n²/2k repeats.
     */
    private boolean wouldOverflowADictionary() {
        if (waiting < LEAST_SAMPLE) {
            return false;
        }
        Set<Object> seen = new HashSet<>();
        double values = 0;
        double size = 0;
        for (int index = 0; index < waiting; index++) {
            if (definitions[index] == column.getMaxDefinitionLevel()) {
                boolean isBinary = bytes.length() > 0;
                seen.add(isBinary ? binary(numbers[index]) : (Object) numbers[index]);
                values++;
                size += isBinary ? Integer.BYTES + (int) numbers[index] : Long.BYTES;
            }
        }
        double different = values * values / (2 * (values - seen.size() + 1));
        return different * size / values > ParquetProperties.DEFAULT_DICTIONARY_PAGE_SIZE;
    }
}
