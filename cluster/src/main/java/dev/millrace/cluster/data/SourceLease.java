package dev.millrace.cluster.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cluster.Clients;
import dev.millrace.cluster.ClusterLink;
import dev.millrace.cluster.Table;
import dev.millrace.engine.cluster.Crossing;
import dev.millrace.engine.cluster.Lease;
import dev.millrace.engine.cluster.Parcel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.KafkaException;

/** A source's transactional id, with its state in the table of sources. */
final class SourceLease implements Lease {
    static final String TABLE = "sources";
    static final String ID = "source.";

    private final ClusterLink link;
    private final Table table;
    private final Courier courier;
    private final String source;
    private final BooleanSupplier held;
    private final Map<String, String> state;

    /** The courier has fenced all others, so the state cannot change once the table has caught up. */
    SourceLease(ClusterLink link, Courier courier, String source, BooleanSupplier held) {
        this.link = link;
        this.table = link.table(TABLE);
        this.courier = courier;
        this.source = source;
        this.held = held;
        table.catchUp(Clients.PATIENCE);
        this.state = stateOf(table, source);
    }

    static Map<String, String> stateOf(Table table, String source) {
        String prefix = prefix(source);
        Map<String, String> state = new HashMap<>();
        table.withPrefix(prefix)
                .forEach((key, value) -> state.put(key.substring(prefix.length()), new String(value, UTF_8)));
        return state;
    }

    /** A commit is asked for only after its receipt is in the log, so catching up also waits for its outcome. */
    static List<UUID> receipts(ClusterLink link) {
        Table table = link.table(TABLE);
        table.catchUp(Clients.PATIENCE);
        return table.withPrefix(receiptPrefix(link)).values().stream()
                .map(value -> UUID.fromString(new String(value, UTF_8)))
                .toList();
    }

    @Override
    public Map<String, String> state() {
        return state;
    }

    @Override
    public boolean isHeld() {
        return held.getAsBoolean();
    }

    @Override
    public void publish(
            Map<String, Optional<String>> changes, Map<Crossing, List<Parcel>> parcels, Optional<UUID> receipt) {
        Map<String, Optional<String>> records = new HashMap<>();
        changes.forEach((key, value) -> records.put(prefix(source) + key, value));
        receipt.ifPresent(id -> records.put(receiptPrefix(link) + source, Optional.of(id.toString())));
        try {
            courier.send(
                    parcels,
                    producer -> records.forEach((key, value) -> {
                        var unused = producer.send(table.record(
                                key, value.map(text -> text.getBytes(UTF_8)).orElse(null)));
                    }));
        } catch (KafkaException e) {
            throw link.clients().unavailable("share the position of '" + source + "'", e);
        }
    }

    @Override
    public void close() {
        courier.close();
    }

    private static String prefix(String source) {
        return "state\t" + source + "\t";
    }

    private static String receiptPrefix(ClusterLink link) {
        return "receipt\t" + link.node().id() + "\t";
    }
}
