package dev.millrace.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import dev.millrace.api.DataException;
import dev.millrace.api.record.Row;
import dev.millrace.formats.io.BufferedRowWriter;
import dev.millrace.formats.text.Spelling;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes rows as JSON objects. Bytes become an array of numbers, as in NiFi. */
final class JsonRowWriter extends BufferedRowWriter {
    /** The text around and between the records, and that of a file with none. */
    record Frame(String before, String between, String after, String empty) {
        static final Frame BARE = new Frame("", "", "", "");

        static Frame of(JSONWriter.Settings settings) {
            if (settings.layout() == JSONWriter.Layout.LINES) {
                return new Frame("", "\n", "\n", "");
            }
            if (settings.layout() == JSONWriter.Layout.OBJECT_OR_ARRAY) {
                return new Frame("", ",", "", "{}");
            }
            return settings.pretty() ? new Frame("[ ", ", ", " ]", "[ ]") : new Frame("[", ",", "]", "[]");
        }
    }

    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .rootValueSeparator((String) null)
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();

    private final JSONWriter.Settings settings;
    private final Spelling spelling;
    private final Frame frame;
    private final byte[] between;
    private JsonGenerator json;
    private final boolean unwrapsSingle;
    private long written;
    private byte @Nullable [] first;

    JsonRowWriter(
            JSONWriter.Settings settings,
            Frame frame,
            UnaryOperator<Row> mapper,
            OutputStream out,
            Map<String, String> attributes)
            throws IOException {
        super(mapper, compressed(CloseShieldOutputStream.wrap(out), settings), attributes);
        this.settings = settings;
        this.spelling = new Spelling(settings);
        this.frame = frame;
        this.between = frame.between().getBytes(UTF_8);
        this.unwrapsSingle = settings.layout() == JSONWriter.Layout.OBJECT_OR_ARRAY && !frame.equals(Frame.BARE);
        this.json = generator();
    }

    private static OutputStream compressed(OutputStream out, JSONWriter.Settings settings) throws IOException {
        return settings.compression() == JSONWriter.Compression.GZIP ? new GZIPOutputStream(out, 16 << 10) : out;
    }

    private JsonGenerator generator() throws IOException {
        JsonGenerator generator = FACTORY.createGenerator(buffer);
        return settings.pretty()
                ? generator.setPrettyPrinter(new DefaultPrettyPrinter().withRootSeparator(""))
                : generator;
    }

    @Override
    protected void encode(Row row) throws IOException {
        if (first != null) {
            buffer.write('[');
            buffer.write(first);
        }
        buffer.write(written > 0 ? between : frame.before().getBytes(UTF_8));
        try {
            writeRow(row);
        } catch (DataException e) {
            json = generator(); // the old one is in the middle of an object
            throw e;
        }
        json.flush();
        first = null;
        if (++written == 1 && unwrapsSingle) {
            // Whether an array starts here is known only at the next record or at the end.
            ByteArrayOutputStream held = new ByteArrayOutputStream();
            buffer.drainTo(held);
            first = held.toByteArray();
        }
    }

    @Override
    protected void end() throws IOException {
        json.close();
        if (first != null) {
            buffer.write(first);
        } else if (unwrapsSingle && written > 0) {
            buffer.write(']');
        }
        buffer.write((written > 0 ? frame.after() : frame.empty()).getBytes(UTF_8));
    }

    private void writeRow(Row row) throws IOException {
        json.writeStartObject();
        for (int index = 0; index < row.schema().size(); index++) {
            writeField(row.schema().field(index).name(), row.get(index));
        }
        json.writeEndObject();
    }

    private void writeField(String name, @Nullable Object value) throws IOException {
        if (value != null || settings.nulls() == JSONWriter.Nulls.WRITE) {
            json.writeFieldName(name);
            writeValue(value, name);
        }
    }

    private void writeValue(@Nullable Object value, String field) throws IOException {
        if (value instanceof String text) {
            json.writeString(text);
        } else if (value instanceof Long || value instanceof Integer) {
            json.writeNumber(((Number) value).longValue());
        } else if (value == null) {
            json.writeNull();
        } else if (value instanceof Boolean truth) {
            json.writeBoolean(truth);
        } else if (value instanceof Row row) {
            writeRow(row);
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                writeField(entry.getKey().toString(), entry.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            for (Object element : list) {
                writeValue(element, field);
            }
            json.writeEndArray();
        } else if (value instanceof byte[] bytes) {
            json.writeStartArray();
            for (byte each : bytes) {
                json.writeNumber(each);
            }
            json.writeEndArray();
        } else if (spelling.isNumber(value)) {
            json.writeNumber(number(value, field));
        } else {
            json.writeString(spelling.text(value, field));
        }
    }

    private String number(Object value, String field) {
        if (settings.scientificNotation().isEmpty() || !(value instanceof Double || value instanceof Float)) {
            return spelling.text(value, field);
        }
        String text = value.toString();
        return settings.scientificNotation().get() ? text : new BigDecimal(text).toPlainString();
    }
}
