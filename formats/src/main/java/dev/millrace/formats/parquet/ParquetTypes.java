package dev.millrace.formats.parquet;

import static org.apache.parquet.schema.Type.Repetition.OPTIONAL;
import static org.apache.parquet.schema.Type.Repetition.REQUIRED;

import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.formats.io.Decimals;
import java.math.BigInteger;
import java.util.List;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** The Parquet types that fields are written in. Timestamps are always 64-bit microseconds. */
final class ParquetTypes {
    private static final int INT_DIGITS = 9;

    private final boolean adjustsInstants;
    private final boolean twoLevelLists;

    ParquetTypes(ParquetWriter.Settings settings) {
        this.adjustsInstants = settings.instants() == ParquetWriter.Instants.UTC_ADJUSTED;
        this.twoLevelLists = settings.twoLevelLists();
    }

    MessageType message(Schema schema) {
        return new MessageType("schema", columns(schema));
    }

    private List<Type> columns(Schema schema) {
        return schema.fields().stream().map(this::column).toList();
    }

    private Type column(Field field) {
        return column(field, field.nullable() ? OPTIONAL : REQUIRED);
    }

    private Type column(Field field, Type.Repetition repetition) {
        dev.millrace.api.record.Type type = field.type();
        if (twoLevelLists && type.kind() == dev.millrace.api.record.Type.Kind.ARRAY) {
            return Types.buildGroup(repetition)
                    .as(LogicalTypeAnnotation.listType())
                    .addField(column(new Field("array", type.element()), Type.Repetition.REPEATED))
                    .named(field.name());
        }
        return switch (type.kind()) {
            case RECORD -> new GroupType(repetition, field.name(), columns(type.schema()));
            case ARRAY ->
                Types.list(repetition)
                        .element(column(new Field("element", type.element())))
                        .named(field.name());
            case MAP ->
                Types.map(repetition)
                        .key(column(new Field("key", dev.millrace.api.record.Type.STRING, false)))
                        .value(column(new Field("value", type.element())))
                        .named(field.name());
            case BOOLEAN ->
                Types.primitive(PrimitiveTypeName.BOOLEAN, repetition).named(field.name());
            case INT -> Types.primitive(PrimitiveTypeName.INT32, repetition).named(field.name());
            case LONG -> Types.primitive(PrimitiveTypeName.INT64, repetition).named(field.name());
            case FLOAT -> Types.primitive(PrimitiveTypeName.FLOAT, repetition).named(field.name());
            case DOUBLE -> Types.primitive(PrimitiveTypeName.DOUBLE, repetition).named(field.name());
            case BYTES -> Types.primitive(PrimitiveTypeName.BINARY, repetition).named(field.name());
            case STRING, ANY ->
                annotated(field, repetition, PrimitiveTypeName.BINARY, LogicalTypeAnnotation.stringType());
            case DATE -> annotated(field, repetition, PrimitiveTypeName.INT32, LogicalTypeAnnotation.dateType());
            case TIME ->
                annotated(
                        field,
                        repetition,
                        PrimitiveTypeName.INT64,
                        LogicalTypeAnnotation.timeType(false, TimeUnit.MICROS));
            case TIMESTAMP -> timestamp(field, repetition, false);
            case INSTANT -> timestamp(field, repetition, adjustsInstants);
            case DECIMAL -> decimal(field, repetition);
        };
    }

    private static Type timestamp(Field field, Type.Repetition repetition, boolean adjusted) {
        return annotated(
                field,
                repetition,
                PrimitiveTypeName.INT64,
                LogicalTypeAnnotation.timestampType(adjusted, TimeUnit.MICROS));
    }

    private static Type decimal(Field field, Type.Repetition repetition) {
        int precision = field.type().precision();
        LogicalTypeAnnotation decimal =
                LogicalTypeAnnotation.decimalType(field.type().scale(), precision);
        if (precision <= Decimals.LONG_DIGITS) {
            return annotated(
                    field,
                    repetition,
                    precision <= INT_DIGITS ? PrimitiveTypeName.INT32 : PrimitiveTypeName.INT64,
                    decimal);
        }
        return Types.primitive(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY, repetition)
                .length(BigInteger.TEN.pow(precision).bitLength() / Byte.SIZE + 1)
                .as(decimal)
                .named(field.name());
    }

    private static Type annotated(
            Field field, Type.Repetition repetition, PrimitiveTypeName stored, LogicalTypeAnnotation meaning) {
        return Types.primitive(stored, repetition).as(meaning).named(field.name());
    }
}
