package dev.millrace.cli.cluster;

import dev.millrace.api.UnavailableException;
import dev.millrace.cluster.Clients;
import dev.millrace.cluster.ClusterLink;
import dev.millrace.cluster.Table;
import dev.millrace.server.shared.SharedTable;
import java.time.Duration;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** A compacted topic, as the server knows it. */
final class KafkaTable implements SharedTable {
    /** A request waits this long at most for Kafka, and is then answered from what the node has. */
    private static final Duration FRESHNESS = Duration.ofSeconds(3);

    private final Table table;
    private final Clients clients;
    private final Supplier<Optional<String>> outage;
    private volatile boolean loaded;
    private volatile long nextTry = System.nanoTime();

    /** The last argument says why Kafka is known to be down, if it is. */
    KafkaTable(ClusterLink link, String suffix, Supplier<Optional<String>> outage) {
        this.table = link.table(suffix);
        this.clients = link.clients();
        this.outage = outage;
    }

    /** Reads it for the first time, which includes making its topic. */
    void load() {
        table.catchUp(Clients.PATIENCE.multipliedBy(3));
        loaded = true;
    }

    @Override
    public Optional<byte[]> get(String key) {
        return table.get(key);
    }

    @Override
    public NavigableMap<String, byte[]> withPrefix(String prefix) {
        return table.withPrefix(prefix);
    }

    @Override
    public boolean isLoaded() {
        return loaded;
    }

    @Override
    public boolean refresh() {
        if (outage.get().isPresent() || System.nanoTime() - nextTry < 0) {
            return false;
        }
        try {
            table.catchUp(FRESHNESS);
            loaded = true;
            return true;
        } catch (UnavailableException e) {
            nextTry = System.nanoTime() + FRESHNESS.toNanos();
            return false;
        }
    }

    @Override
    public void put(String key, byte @Nullable [] value) {
        try {
            Clients.await(table.put(key, value));
        } catch (KafkaException e) {
            throw clients.unavailable("write to " + table.topic(), e);
        }
    }

    @Override
    public void update(Supplier<Map<String, Optional<byte[]>>> changes) {
        Optional<String> cause = outage.get();
        if (cause.isPresent()) {
            throw new UnavailableException("The cluster cannot be changed while its Kafka is down. " + cause.get());
        }
        table.update(same -> {
            loaded = true;
            return changes.get();
        });
    }

    @Override
    public void onChange(Consumer<String> listener) {
        table.onChange(listener);
    }
}
