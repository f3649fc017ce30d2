package dev.millrace.cluster.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.UnavailableException;
import dev.millrace.cluster.ClusterLink;
import dev.millrace.cluster.Follower;
import dev.millrace.cluster.TopicSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Questions between nodes and their answers, through a topic, so that nodes need no route to each other. A record's key
 * is its addressee, who reads only the partition of that key, and only what comes while it runs.
 *
 * <p>A question lapses with its asker's patience, by the time of day, so a node that was paused does not act on an old
 * one. Clocks may differ by a minute.
 */
public final class Calls implements AutoCloseable {
    private static final int PARTITIONS = 8;
    private static final TopicSpec TOPIC = TopicSpec.brief("calls", PARTITIONS);
    private static final int MOST_THREADS = 64;
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);
    private static final String CALL = "call";
    private static final String ASKER = "asker";
    private static final String UNTIL = "until";

    private final ClusterLink link;
    private final String self;
    private final Follower follower;
    private final Map<String, CompletableFuture<byte[]>> waiting = new ConcurrentHashMap<>();
    private final ExecutorService threads = new ThreadPoolExecutor(
            0,
            MOST_THREADS,
            1,
            TimeUnit.MINUTES,
            new SynchronousQueue<>(),
            work -> {
                Thread thread = new Thread(work, "millrace-cluster-call");
                thread.setDaemon(true);
                return thread;
            },
            // The asker then hears nothing, as from a node that is down.
            new ThreadPoolExecutor.DiscardPolicy());
    private volatile @Nullable UnaryOperator<byte[]> answerer;
    private volatile boolean listening;

    public Calls(ClusterLink link) {
        this.link = link;
        this.self = link.node().id();
        this.follower = new Follower(link, TOPIC, partitionOf(self), Follower.Start.LATEST, this::read);
    }

    /** Begins to read. Until {@link #serve}, questions are not answered. */
    public void start() {
        follower.start();
    }

    public void serve(UnaryOperator<byte[]> answers) {
        answerer = answers;
    }

    public boolean isListening() {
        return listening;
    }

    /** The answer fails if the question cannot be sent, or the answer has not come in time. */
    public CompletableFuture<byte[]> ask(String nodeId, byte[] question, Duration patience) {
        String call = UUID.randomUUID().toString();
        CompletableFuture<byte[]> answer = new CompletableFuture<>();
        waiting.put(call, answer);
        String until = Long.toString(Instant.now().plus(patience).toEpochMilli());
        send(nodeId, question, Map.of(CALL, call, ASKER, self, UNTIL, until), answer::completeExceptionally);
        return answer.orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((bytes, fault) -> waiting.remove(call));
    }

    @Override
    public void close() {
        follower.close();
        threads.shutdown();
    }

    private void read(List<ConsumerRecord<byte[], byte[]>> records, long position) {
        listening = true;
        for (ConsumerRecord<byte[], byte[]> record : records) {
            if (!Arrays.equals(record.key(), self.getBytes(UTF_8))) {
                continue;
            }
            String call = header(record, CALL);
            String asker = header(record, ASKER);
            UnaryOperator<byte[]> answers = answerer;
            if (asker.isEmpty()) {
                Optional.ofNullable(waiting.get(call)).ifPresent(answer -> answer.complete(record.value()));
            } else if (answers != null && !hasLapsed(header(record, UNTIL))) {
                threads.execute(() -> send(
                        asker,
                        answers.apply(record.value()),
                        Map.of(CALL, call),
                        fault -> link.log().warn("Cannot answer another node: " + fault.getMessage())));
            }
        }
    }

    private void send(String nodeId, byte[] value, Map<String, String> headers, Consumer<Exception> failed) {
        try {
            ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(
                    link.topics().ensure(TOPIC), partitionOf(nodeId), nodeId.getBytes(UTF_8), value);
            headers.forEach((name, text) -> record.headers().add(name, text.getBytes(UTF_8)));
            var unused = link.producer().send(record, (written, fault) -> {
                if (fault != null) {
                    failed.accept(fault);
                }
            });
        } catch (KafkaException | UnavailableException | IllegalStateException e) {
            failed.accept(e);
        }
    }

    private static boolean hasLapsed(String until) {
        return !until.matches("\\d{1,18}")
                || Instant.ofEpochMilli(Long.parseLong(until)).plus(CLOCK_SKEW).isBefore(Instant.now());
    }

    private static String header(ConsumerRecord<byte[], byte[]> record, String name) {
        Header header = record.headers().lastHeader(name);
        return header == null || header.value() == null ? "" : new String(header.value(), UTF_8);
    }

    private static int partitionOf(String nodeId) {
        return Math.floorMod(nodeId.hashCode(), PARTITIONS);
    }
}
