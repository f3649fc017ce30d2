package dev.millrace.processors.net.avro;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Guarantee;
import dev.millrace.api.Lines;
import dev.millrace.api.Processor;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.UnavailableException;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.processors.net.Tls;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Sends events to an Avro source.
 *
 * <p>Invariant: a FlowFile leaves its queue only after all of its events are confirmed. How far it got is kept in
 * memory, so a receiver that takes a little at a time still gets each event once.
 */
@Processor(
        relationships = {},
        guarantee = Guarantee.AT_LEAST_ONCE)
@Doc("""
        Sends each line or event, with its attributes as headers, to Flume's Avro source or to `ListenAvro`. While the \
        receiver is down or full, data waits.

        At least once: a batch whose answer is lost is sent again, and a crash or a failover repeats up to the last \
        megabyte or so.""")
@Example(title = "Forward to a collector", yaml = "{host: collector.example.com, port: 4141}")
public final class SendAvro implements Task, AutoCloseable, Connectable {
    private static final int MAX_FLOWFILES = 1000;
    private static final int MAX_BYTES = 1 << 20;

    public record Settings(
            @Doc("The receiver.") String host,
            @Doc("Its port.") @Min("1") @Max("65535") int port,

            @Doc("The most events in one call. A Flume channel refuses more than its `transactionCapacity`.")
            @Default("100")
            @Min("1")
            int batchSize,

            @Doc("Whether the connection is compressed. The receiver must agree.") @Default("false")
            boolean deflate,

            @Doc("How long connecting may take.") @Default("20s") @Min("1ms") @Max("1d")
            Duration connectTimeout,

            @Doc("How long a call may take.") @Default("20s") @Min("1ms")
            Duration requestTimeout,

            @Doc("Connects anew this often, so that a load balancer can choose again.")
            Optional<Duration> reconnectAfter,

            @Doc("Connects with TLS. `{}` trusts what the JVM trusts.")
            Optional<Tls> tls)
            implements Checked {
        @Override
        public void check(Findings findings) {
            tls.ifPresent(one -> one.check(findings));
        }
    }

    private final Settings settings;
    private final Context context;
    private final String address;

    /** The number of the last event of each FlowFile that is confirmed, and of the last that is in the batch. */
    private final Map<UUID, Long> confirmed = new HashMap<>();

    private final Map<UUID, Long> batched = new HashMap<>();
    private final ByteArrayOutputStream batch = new ByteArrayOutputStream();
    private final Encoder encoder = EncoderFactory.get().binaryEncoder(batch, null);
    private int events;
    private @Nullable AvroClient client;
    private Instant reconnect = Instant.MAX;

    public SendAvro(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
        this.address = "avro://" + settings.host() + ":" + settings.port();
    }

    @Override
    public void tryConnections(Trials trials) {
        trials.attempt("receiver " + address, () -> {
            connection();
            return "takes a connection";
        });
    }

    @Override
    public void recover() throws IOException {
        close();
        clearBatch();
    }

    @Override
    public void run() {
        try (Transaction transaction = context.begin()) {
            List<FlowFile> taken = transaction.take(MAX_FLOWFILES, MAX_BYTES);
            confirmed.keySet().retainAll(taken.stream().map(FlowFile::id).toList());
            for (FlowFile flowFile : taken) {
                send(flowFile);
                transaction.sent(flowFile, address);
                transaction.drop(flowFile);
            }
            flush();
            transaction.commit();
            confirmed.clear();
        } catch (IOException e) {
            String reason = e instanceof UnknownHostException ? "the host is unknown" : e.getMessage();
            throw new UnavailableException("Cannot send to " + address + ": " + reason + ".", e);
        }
    }

    private void send(FlowFile flowFile) throws IOException {
        long done = confirmed.getOrDefault(flowFile.id(), 0L);
        Lines lines = flowFile.content().lines(flowFile);
        while (lines.next()) {
            if (lines.number() > done) {
                encode(lines);
                batched.put(flowFile.id(), lines.number());
                if (++events == settings.batchSize() || batch.size() >= MAX_BYTES) {
                    flush();
                }
            }
        }
    }

    private void encode(Lines lines) throws IOException {
        Map<String, String> headers = lines.attributes();
        encoder.setItemCount(headers.size());
        for (Map.Entry<String, String> header : headers.entrySet()) {
            encoder.writeString(header.getKey());
            encoder.writeString(header.getValue());
        }
        encoder.writeMapEnd();
        encoder.writeBytes(lines.buffer(), lines.offset(), lines.byteLength());
    }

    private void flush() throws IOException {
        if (events > 0) {
            encoder.flush();
            connection().send(events, batch);
            confirmed.putAll(batched);
            context.count("events", events);
            clearBatch();
        }
    }

    private void clearBatch() throws IOException {
        encoder.flush();
        batch.reset();
        batched.clear();
        events = 0;
    }

    private AvroClient connection() throws IOException {
        Instant now = context.clock().instant();
        if (now.isAfter(reconnect)) {
            close();
        }
        if (client == null) {
            client = new AvroClient(settings);
            reconnect = settings.reconnectAfter().map(now::plus).orElse(Instant.MAX);
        }
        return client;
    }

    @Override
    public void close() {
        if (client != null) {
            client.close();
            client = null;
        }
    }
}
