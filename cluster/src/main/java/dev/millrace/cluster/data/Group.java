package dev.millrace.cluster.data;

import dev.millrace.cluster.Clients;
import dev.millrace.cluster.ClusterLink;
import dev.millrace.cluster.TopicSpec;
import dev.millrace.engine.cluster.Host;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * This node's seat in the cluster's consumer group.
 *
 * <p>Kafka takes a commit of offsets only from a member of the present generation. So a commit that succeeds confirms
 * the placement, and one that carries {@link Claims} is fenced. Nothing is committed between the request to join and
 * the placement that answers it, when the client may already be in a generation that this class has not heard of.
 */
final class Group extends Loop {
    static final String NAME = "nodes";

    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration LAST_WORDS = Duration.ofSeconds(2);

    private final Host host;
    private final Routes routes;
    private final Claims claims;
    private final String self;
    private final Duration timeout;
    private final Duration beat;
    private final Object confirmations = new Object();

    /** For each source that is here, an object that is replaced whenever it may have been elsewhere. */
    private final Map<String, Object> terms = new ConcurrentHashMap<>();

    private volatile Placement placement = Placement.NONE;
    private volatile long confirmedAt = longAgo();
    private volatile boolean confirmationWanted;
    private @Nullable Consumer<byte[], byte[]> consumer;
    private @Nullable Ballot cast;
    private String memberId = "";
    private boolean rejoining = true;

    Group(ClusterLink link, Host host, Routes routes) {
        super(link, "group", "keep this node in the cluster");
        this.host = host;
        this.routes = routes;
        this.self = link.node().id();
        this.claims = new Claims(self, routes);
        this.timeout = link.settings().timeout();
        this.beat = timeout.dividedBy(12);
    }

    Placement placement() {
        return placement;
    }

    Claims claims() {
        return claims;
    }

    /** Whether Kafka has confirmed the placement so recently that it cannot have given this node up. */
    boolean isConfirmed() {
        return !hasPassed(timeout, confirmedAt);
    }

    /** Whether this is the member that does what one must do for all. */
    boolean isFirst() {
        return isConfirmed() && placement.members().keySet().stream().limit(1).anyMatch(self::equals);
    }

    Optional<Object> term(String source) {
        return Optional.ofNullable(terms.get(source));
    }

    /** Waits until Kafka has confirmed the placement anew. */
    void confirm() {
        long asked = System.nanoTime();
        long deadline = asked + Clients.PATIENCE.toNanos();
        synchronized (confirmations) {
            while (confirmedAt - asked < 0) {
                confirmationWanted = true;
                if (deadline - System.nanoTime() <= 0) {
                    throw new TimeoutException("The group did not answer in time.");
                }
                try {
                    confirmations.wait(POLL.toMillis());
                } catch (InterruptedException e) {
                    throw new InterruptException(e);
                }
            }
        }
    }

    /** Called by the client when it asks to join. */
    Ballot rejoining() {
        rejoining = true;
        cast = ballot();
        return cast;
    }

    /** Called by the client when it has joined. */
    void joined(Placement next, String member) {
        if (!member.equals(memberId)) {
            terms.clear();
            confirmedAt = longAgo();
        }
        terms.keySet().removeIf(source -> !next.gives(Role.source(source), self));
        next.owners().keySet().stream()
                .filter(role -> role.isSource() && next.gives(role, self))
                .forEach(role -> terms.computeIfAbsent(role.name(), key -> new Object()));
        if (!next.members().keySet().equals(placement.members().keySet())) {
            List<String> names =
                    next.members().values().stream().map(Member::name).sorted().toList();
            link.log().info("The cluster's nodes are now: " + String.join(", ", names) + ".");
        }
        memberId = member;
        placement = next;
        rejoining = false;
        confirmationWanted = true;
        claims.doubt();
        host.changed();
    }

    @Override
    Duration round() {
        if (!routes.isSurveyed()) {
            return POLL;
        }
        Consumer<byte[], byte[]> seat = seat();
        seat.poll(POLL);
        if (!rejoining && cast != null && !cast.asksTheSameAs(ballot())) {
            rejoining = true;
            seat.enforceRebalance("This node's flow has changed, or it is leaving.");
        }
        if (!rejoining) {
            commit(seat, timeout);
        }
        return Duration.ZERO;
    }

    @Override
    void failed() {
        claims.doubt();
    }

    @Override
    void ended() {
        Consumer<byte[], byte[]> seat = consumer;
        if (seat == null) {
            return;
        }
        try {
            long began = System.nanoTime();
            while (isConfirmed() && !hasPassed(LAST_WORDS, began) && (rejoining || !commit(seat, LAST_WORDS))) {
                seat.poll(POLL);
            }
        } finally {
            seat.close(CloseOptions.timeout(isConfirmed() ? LAST_WORDS : Duration.ZERO));
        }
    }

    private boolean commit(Consumer<byte[], byte[]> seat, Duration patience) {
        Claims.Changes changes =
                claims.decide(placement, host.isLeaving() || isStopping(), all -> seat.committed(all, patience));
        if (changes.offsets().isEmpty() && !confirmationWanted && !hasPassed(beat, confirmedAt)) {
            return true;
        }
        confirmationWanted = false;
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>(changes.offsets());
        offsets.put(new TopicPartition(link.clients().name(SourceLease.TABLE), 0), new OffsetAndMetadata(0));
        long asked = System.nanoTime();
        boolean wasConfirmed = isConfirmed();
        try {
            seat.commitSync(offsets, patience);
        } catch (CommitFailedException | RebalanceInProgressException outdated) {
            claims.doubt();
            return false;
        } catch (TimeoutException listingEveryOffset) {
            throw new TimeoutException("It has not answered for " + patience.toSeconds() + " s.");
        }
        changes.committed();
        synchronized (confirmations) {
            confirmedAt = asked;
            confirmations.notifyAll();
        }
        if (!wasConfirmed) {
            host.changed();
        }
        return true;
    }

    private Ballot ballot() {
        Set<Role> held = new TreeSet<>(claims.held());
        terms.keySet().forEach(source -> held.add(Role.source(source)));
        Map<String, Integer> topics = new TreeMap<>();
        routes.all().forEach(route -> topics.put(route.topic, route.partitions()));
        return new Ballot(new Member(self, link.node().name(), host.isLeaving()), host.bids(), topics, held);
    }

    private Consumer<byte[], byte[]> seat() {
        if (consumer == null) {
            String topic = link.topics().ensure(TopicSpec.compacted(SourceLease.TABLE));
            consumer = link.clients()
                    .consumer(
                            "group",
                            Map.of(
                                    "group.id",
                                    link.clients().name(NAME),
                                    "session.timeout.ms",
                                    (int) timeout.toMillis(),
                                    "heartbeat.interval.ms",
                                    (int) beat.toMillis(),
                                    "max.poll.interval.ms",
                                    (int) Math.max(60_000, 4 * timeout.toMillis()),
                                    "partition.assignment.strategy",
                                    List.of(Assignor.class),
                                    Assignor.GROUP,
                                    this));
            consumer.subscribe(List.of(topic));
        }
        return consumer;
    }
}
