package dev.millrace.formats.text;

import dev.millrace.api.Expression;
import dev.millrace.api.record.Conversions;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Row;
import dev.millrace.api.record.RowWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.formats.io.BufferedRowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes each record as a line of free text. */
@Doc("Writes a line for each record. Values go into it as they are, with no quotes or escapes.")
@Example(title = "A sentence for each order", yaml = "text: '${customer} ordered ${quantity} of ${sku}'")
public final class TextWriter implements RecordWriter {
    public record Settings(
            @Doc("The line. Its expressions see the record's fields, and then the FlowFile's attributes.")
            Expression text,

            @Doc("The charset of the result.") @Default("UTF-8")
            Charset charset) {}

    private final Settings settings;

    public TextWriter(Settings settings) {
        this.settings = settings;
    }

    @Override
    public Schema schema(Schema incoming, Expression.Scope attributes) {
        return incoming;
    }

    @Override
    public RowWriter open(Schema incoming, Expression.Scope attributes, OutputStream out) {
        return new BufferedRowWriter(UnaryOperator.identity(), out, Map.of()) {
            @Override
            protected void encode(Row row) throws IOException {
                String line = settings.text().evaluate(new Fields(row, attributes));
                buffer.write((line + "\n").getBytes(settings.charset()));
            }
        };
    }

    @Override
    public String mimeType() {
        return "text/plain";
    }

    private record Fields(Row row, Expression.Scope attributes) implements Expression.Scope {
        @Override
        public @Nullable String get(String name) {
            int index = row.schema().indexOf(name);
            return index < 0
                    ? attributes.get(name)
                    : (String) Conversions.STANDARD.convert(row.get(index), Type.STRING, name);
        }

        @Override
        public Iterable<String> names() {
            return row.schema().names();
        }
    }
}
