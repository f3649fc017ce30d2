package dev.millrace.compat.flume.events;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Guarantee;
import dev.millrace.api.Lines;
import dev.millrace.api.Processor;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Min;
import java.util.HexFormat;

@Processor(
        relationships = {},
        guarantee = Guarantee.AT_LEAST_ONCE,
        inside = true)
@Doc("""
        Writes each event's attributes and the start of its body to the log, and ends there. The line looks like that \
        of Flume's `logger` sink.

        After a crash, the last events may be logged again.""")
@Example(title = "Show more of each body", yaml = "bytes-shown: 64")
public final class LogEvents implements Task {
    private static final HexFormat HEX = HexFormat.ofDelimiter(" ").withUpperCase();
    private static final int HEX_COLUMNS = 47;

    public record Settings(
            @Doc("How many bytes of a body are shown.") @Default("16") @Min("0")
            int bytesShown) {}

    private final Settings settings;
    private final Context context;

    public LogEvents(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
    }

    @Override
    public void run() {
        try (Transaction transaction = context.begin()) {
            for (FlowFile flowFile : transaction.take(100, 1 << 16)) {
                Lines lines = flowFile.content().lines(flowFile);
                while (lines.next()) {
                    context.log().info(describe(lines));
                    transaction.count("events", 1);
                }
                transaction.drop(flowFile);
            }
            transaction.commit();
        }
    }

    private String describe(Lines lines) {
        int end = lines.offset() + Math.min(lines.byteLength(), settings.bytesShown());
        String hex = HEX.formatHex(lines.buffer(), lines.offset(), end);
        StringBuilder line = new StringBuilder("Event: { headers:")
                .append(lines.attributes().toString().replaceAll("\\p{Cntrl}", "."))
                .append(" body: ")
                .append(hex)
                .append(" ".repeat(1 + Math.max(0, HEX_COLUMNS - hex.length())));
        for (int i = lines.offset(); i < end; i++) {
            byte one = lines.buffer()[i];
            line.append(one >= ' ' && one < 127 ? (char) one : '.');
        }
        return line.append(" }").toString();
    }
}
