package dev.millrace.processors.core;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Source;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.Backfilled;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;

@Processor
@Doc("""
        Makes FlowFiles of fixed text or random bytes, to start a job on a schedule or to test a flow. Each has its id \
        as `filename`, and `./` as `path`. Expressions are evaluated once for each batch.

        After a crash, a batch is there whole or not at all.""")
@Example(title = "Start a job with a date", yaml = """
        text: go
        attributes:
          day: ${now():format('yyyyMMdd')}""")
@Example(title = "Load for a test", yaml = "{size: 1 KB, batch-size: 1000}")
public final class GenerateFlowFile implements Source {
    private static final int CHUNK_BYTES = 64 << 10;

    public enum Format {
        TEXT,
        BINARY
    }

    public record Settings(
            @Doc("The content. Without it, the content is random.")
            Optional<Expression> text,

            @Doc("The charset of `text`.") @Default("UTF-8") Charset charset,

            @Doc("The size of random content.") @Default("0 B")
            DataSize size,

            @Doc("Whether random content is printable ASCII or any bytes.") @Default("text")
            Format format,

            @Doc("Whether each FlowFile has random content of its own. Otherwise a batch shares one stored copy.")
            @Default("false")
            boolean unique,

            @Doc("How many FlowFiles each firing makes.") @Default("1") @Min("1") @Max("100000")
            int batchSize,

            @Doc("Attributes to set, by name.") Map<String, Expression> attributes)
            implements Checked, Backfilled {
        @Override
        public Part inBackfill() {
            return Part.reads("It fires once for each day.");
        }

        @Override
        public void check(Findings findings) {
            if (text.isPresent() && unique) {
                findings.error("unique", "'unique' is for random content. Remove it, or remove 'text'.");
            }
        }
    }

    private final Settings settings;
    private final Context context;
    private final SplittableRandom random = new SplittableRandom();
    private final long sharedSeed = random.nextLong();

    public GenerateFlowFile(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
    }

    @Override
    public Poll poll() throws IOException {
        Map<String, String> attributes = new HashMap<>(Map.of("path", "./"));
        settings.attributes().forEach((name, value) -> attributes.put(name, value.evaluate(Map.of())));
        Map<String, String> shared = Map.copyOf(attributes);
        try (Transaction transaction = context.begin()) {
            Content content = null;
            for (int i = 0; i < settings.batchSize(); i++) {
                if (content == null || settings.unique()) {
                    content = content(transaction);
                }
                FlowFile flowFile = transaction.create(shared, content);
                if (!shared.containsKey("filename")) {
                    flowFile = flowFile.with("filename", flowFile.id().toString());
                }
                transaction.route(flowFile, "success");
            }
            transaction.commit();
        }
        return Poll.DONE;
    }

    private Content content(Transaction transaction) throws IOException {
        if (settings.text().isPresent()) {
            return transaction.content(
                    Transcoding.encode(settings.text().get().evaluate(Map.of()), settings.charset()));
        }
        SplittableRandom source = settings.unique() ? random : new SplittableRandom(sharedSeed);
        long size = settings.size().bytes();
        byte[] chunk = new byte[(int) Math.min(size, CHUNK_BYTES)];
        ContentWriter writer = transaction.write();
        for (long left = size; left > 0; left -= chunk.length) {
            source.nextBytes(chunk);
            for (int i = 0; settings.format() == Format.TEXT && i < chunk.length; i++) {
                chunk[i] = (byte) (' ' + (chunk[i] & 0xFF) % ('~' - ' ' + 1));
            }
            writer.write(chunk, 0, (int) Math.min(left, chunk.length));
        }
        return writer.finish();
    }
}
