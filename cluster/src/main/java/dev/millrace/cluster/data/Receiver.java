package dev.millrace.cluster.data;

import dev.millrace.cluster.Clients;
import dev.millrace.cluster.ClusterLink;
import dev.millrace.cluster.Mender;
import dev.millrace.engine.cluster.Inbox;
import dev.millrace.engine.run.ProcessorStatus.Volume;
import dev.millrace.engine.storage.StorageException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Moves FlowFiles from the partitions that this node holds into its flow, and works out how far each is finished.
 *
 * <p>An offset counts as received only once its delivery is durable. After a fault, reading goes on from there.
 */
final class Receiver extends Loop {
    private static final Duration POLL = Duration.ofMillis(50);
    private static final Duration IDLE_POLL = Duration.ofMillis(500);
    private static final Duration WHILE_FULL = Duration.ofMillis(10);
    private static final Duration IDLE = Duration.ofSeconds(1);
    private static final long DELIVERY_BYTES = 4 << 20;

    /** A broker answers as soon as it has a record, so a long wait only spares both sides empty answers. */
    private static final Duration FETCH_WAIT = Clients.PATIENCE.dividedBy(2);

    private static final String WAIT_SETTING = "fetch.max.wait.ms";

    /** These bound the heap, even where a fetch is of records that are compressed a hundredfold. */
    private static final Map<String, Object> SETTINGS =
            Map.of("fetch.max.bytes", 4 << 20, "max.partition.fetch.bytes", 2 << 20, "max.poll.records", 16);

    private final Route route;
    private final BooleanSupplier open;
    private final Reaper reaper;
    private final Deque<ConsumerRecord<byte[], byte[]>> fetched = new ArrayDeque<>();
    private Map<Integer, Holding> reading = Map.of();
    private @Nullable Consumer<byte[], byte[]> consumer;

    Receiver(ClusterLink link, Route route, BooleanSupplier open) {
        super(link, "receive", "receive from " + route.topic);
        this.route = route;
        this.open = open;
        this.reaper = new Reaper(link, route);
    }

    @Override
    Duration round() {
        Map<Integer, Holding> wanted = new HashMap<>();
        boolean busy = false;
        for (Holding holding : route.holdings.values()) {
            busy |= !account(holding, holding.yielding);
            if (holding.isReceiving()) {
                wanted.put(holding.partition.partition(), holding);
            }
        }
        reaper.reap();
        if (!wanted.equals(reading)) {
            read(wanted);
        }
        if (consumer == null) {
            return route.holdings.isEmpty() ? IDLE : POLL;
        }
        Volume room = route.crossing().inbox().room();
        if (!open.getAsBoolean()) {
            return POLL;
        } else if (room.count() == 0) {
            return WHILE_FULL;
        }
        receive(consumer, room, busy ? POLL : IDLE_POLL);
        return Duration.ZERO;
    }

    @Override
    void failed() {
        read(Map.of());
    }

    @Override
    void ended() {
        read(Map.of());
        route.holdings.values().forEach(holding -> account(holding, true));
    }

    /** Returns whether all that was received is finished. */
    private boolean account(Holding holding, boolean last) {
        long received = holding.received;
        long oldest = holding.finished == received
                ? received
                : route.crossing().inbox().oldestLoan(holding.lease).orElse(received);
        holding.finishedUpTo(Math.max(Math.min(holding.finished, received), oldest), last);
        return holding.finished == received;
    }

    private void read(Map<Integer, Holding> holdings) {
        fetched.clear();
        reading = Map.of();
        Consumer<byte[], byte[]> former = consumer;
        consumer = null;
        if (former != null) {
            // It would ask for no other partitions or offsets until the broker has answered its last fetch.
            former.close(CloseOptions.timeout(Duration.ZERO));
        }
        if (holdings.isEmpty()) {
            return;
        }
        Consumer<byte[], byte[]> reader = link.clients().consumer(route.suffix, settings());
        consumer = reader;
        reader.assign(
                holdings.values().stream().map(holding -> holding.partition).toList());
        holdings.values().forEach(holding -> reader.seek(holding.partition, holding.received));
        reading = holdings;
    }

    private Map<String, Object> settings() {
        Map<String, Object> settings = new HashMap<>(SETTINGS);
        Map<String, ?> given = link.settings().properties();
        if (!given.containsKey(WAIT_SETTING) && !given.containsKey("request.timeout.ms")) {
            settings.put(WAIT_SETTING, (int) FETCH_WAIT.toMillis());
        }
        return settings;
    }

    private void receive(Consumer<byte[], byte[]> reader, Volume room, Duration patience) {
        fetch(reader, patience);
        if (!fetched.isEmpty()) {
            deliver(reader, room);
        }
        if (fetched.isEmpty()) {
            for (Holding holding : reading.values()) {
                passMarkers(reader, holding);
            }
        }
    }

    /** The end of a transaction, and all of one that was aborted, take up offsets but give no record. */
    private static void passMarkers(Consumer<byte[], byte[]> reader, Holding holding) {
        try {
            holding.received = reader.position(holding.partition, Duration.ZERO);
        } catch (TimeoutException notKnownYet) {
            // A later round finds it.
        }
    }

    private boolean fetch(Consumer<byte[], byte[]> reader, Duration patience) {
        if (fetched.isEmpty()) {
            reader.poll(patience).forEach(fetched::add);
            fetched.removeIf(Mender::isBlank);
        }
        return !fetched.isEmpty();
    }

    private void deliver(Consumer<byte[], byte[]> reader, Volume room) {
        Map<Holding, Long> reached = new HashMap<>();
        try (Inbox.Delivery delivery = route.crossing().inbox().begin()) {
            long count = 0;
            long bytes = 0;
            while (count < room.count()
                    && bytes < Math.min(DELIVERY_BYTES, room.bytes())
                    && fetch(reader, Duration.ZERO)) {
                ConsumerRecord<byte[], byte[]> record = fetched.remove();
                Holding holding = Objects.requireNonNull(reading.get(record.partition()));
                long size = add(record, holding, delivery);
                route.router.saw(size);
                bytes += size;
                count++;
                reached.put(holding, record.offset() + 1);
            }
            reached.forEach((holding, offset) -> holding.note(delivery, offset));
            try {
                delivery.commit();
            } catch (StorageException stoppedOrFailed) {
                // It may be on disk all the same, so only a recovery can tell where to go on.
                stop();
                route.holdings.clear();
                throw stoppedOrFailed;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        reached.forEach((holding, offset) -> holding.received = offset);
    }

    private long add(ConsumerRecord<byte[], byte[]> record, Holding holding, Inbox.Delivery delivery)
            throws IOException {
        Optional<Manifest> manifest = Manifest.of(record);
        if (manifest.isEmpty()) {
            byte[] value = Objects.requireNonNullElse(record.value(), new byte[0]);
            delivery.add(new ByteArrayInputStream(value), holding.lease, record.offset());
            return value.length;
        }
        route.hasChunks = true;
        try (InputStream chunks =
                new ChunkInput(link, route.chunksOf(record.partition()), manifest.get(), this::isStopping)) {
            delivery.add(chunks, holding.lease, record.offset());
        }
        return manifest.get().size();
    }
}
