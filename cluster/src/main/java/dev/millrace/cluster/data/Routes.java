package dev.millrace.cluster.data;

import dev.millrace.cluster.Clients;
import dev.millrace.cluster.ClusterLink;
import dev.millrace.cluster.TopicSpec;
import dev.millrace.engine.cluster.Crossing;
import dev.millrace.engine.cluster.Host;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a route for each crossing that is balanced, or whose topic is left from a time when it was, and measures what
 * waits in them.
 */
final class Routes extends Loop {
    private static final Duration SURVEY = Duration.ofSeconds(15);
    private static final Duration WHILE_BUSY = Duration.ofMillis(100);
    private static final Duration WHILE_IDLE = Duration.ofSeconds(1);
    private static final Duration END_TIME = Duration.ofSeconds(2);

    private final Host host;
    private final Supplier<Group> group;
    private final Map<String, Route> byName = new ConcurrentHashMap<>();
    private final CountDownLatch firstSurvey = new CountDownLatch(1);
    private volatile @Nullable List<Crossing> surveyed;
    private volatile Map<String, Integer> stranded = Map.of();
    private long surveyedAt = longAgo();
    private long measuredAt = longAgo();

    Routes(ClusterLink link, Host host, Supplier<Group> group) {
        super(link, "routes", "look at the topics of balanced connections");
        this.host = host;
        this.group = group;
    }

    List<Route> all() {
        return List.copyOf(byName.values());
    }

    Optional<Route> of(Crossing crossing) {
        return named(crossing.name());
    }

    Optional<Route> named(String crossing) {
        return Optional.ofNullable(byName.get(crossing));
    }

    boolean isSurveyed() {
        return surveyed != null;
    }

    /** Waits until the routes of the flow that the node has started with are known. */
    void awaitSurvey() {
        try {
            if (!firstSurvey.await(Clients.PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new TimeoutException("It has not listed its topics in time.");
            }
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    /** How many partitions wait for each node that is not in the cluster. */
    Map<String, Integer> stranded() {
        return stranded;
    }

    /** Ends this thread and the receivers. These are given time, as an interrupt could fall inside a delivery. */
    void close() {
        interrupt();
        awaitEnd(END_TIME);
        all().forEach(route -> route.receiver.stop());
        all().forEach(route -> route.receiver.awaitEnd(END_TIME));
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // The host keeps one list for each version of the flow.
    Duration round() {
        List<Crossing> crossings = host.crossings();
        if (crossings != surveyed || hasPassed(SURVEY, surveyedAt)) {
            survey(crossings);
            surveyed = crossings;
            firstSurvey.countDown();
            surveyedAt = System.nanoTime();
        }
        boolean idle = hasPassed(WHILE_IDLE, measuredAt);
        List<Route> due = all().stream()
                .filter(route -> idle || !hasPassed(WHILE_IDLE, route.usedAt))
                .toList();
        if (!due.isEmpty()) {
            measure(due);
        }
        measuredAt = idle ? System.nanoTime() : measuredAt;
        return WHILE_BUSY;
    }

    private void survey(List<Crossing> crossings) {
        Admin admin = link.clients().admin();
        Set<String> existing = new HashSet<>(Clients.await(admin.listTopics().names()));
        Map<String, Crossing> wanted = new HashMap<>();
        for (Crossing crossing : crossings) {
            String suffix = Route.suffixOf(crossing.name());
            crossing.balance()
                    .ifPresent(balance ->
                            existing.add(link.topics().ensure(TopicSpec.queue(suffix, balance.partitions()))));
            if (existing.contains(link.clients().name(suffix))) {
                wanted.put(link.clients().name(suffix), crossing);
            }
        }
        Map<String, TopicDescription> topics =
                Clients.await(admin.describeTopics(wanted.keySet()).allTopicNames());
        wanted.forEach((topic, crossing) -> {
            Route known = byName.get(crossing.name());
            Route route = known != null ? known : new Route(link, crossing, this::mayReceive);
            route.follow(
                    crossing,
                    Objects.requireNonNull(topics.get(topic)).partitions().size());
            boolean hasChunks = existing.contains(route.chunksOf(0).topic());
            if (hasChunks) {
                // It must be as wide as its queue, which may have grown.
                link.topics().ensure(route.chunks());
            }
            route.hasChunks = hasChunks;
            if (known == null) {
                byName.put(crossing.name(), route);
                route.receiver.start();
            }
        });
        // Their leases are not ended: no other node will redo what came from them and is still in the flow.
        for (Route route : all()) {
            if (!wanted.containsKey(route.topic)) {
                byName.remove(route.crossing().name());
                route.receiver.stop();
            }
        }
    }

    private boolean mayReceive() {
        return group.get().isConfirmed() && !host.isLeaving();
    }

    private void measure(List<Route> routes) {
        Admin admin = link.clients().admin();
        Map<TopicPartition, OffsetSpec> asked = new HashMap<>();
        routes.forEach(route -> route.all().forEach(partition -> asked.put(partition, OffsetSpec.latest())));
        var endsAnswer = admin.listOffsets(asked).all();
        Map<TopicPartition, OffsetAndMetadata> claims = Clients.await(
                admin.listConsumerGroupOffsets(link.clients().name(Group.NAME)).partitionsToOffsetAndMetadata());
        var ends = Clients.await(endsAnswer);
        Placement placement = group.get().placement();
        for (Route route : routes) {
            List<Router.Lane> lanes = new ArrayList<>();
            for (TopicPartition partition : route.all()) {
                Claim claim = Claim.of(claims.get(partition));
                String taker = placement.ownerOf(Role.of(partition)).orElse("");
                boolean flowing = !taker.isEmpty() && (claim.holder().equals(taker) || claim.isOpen(placement));
                long end = Objects.requireNonNull(ends.get(partition)).offset();
                lanes.add(new Router.Lane(taker, flowing, Math.max(0, end - claim.received())));
            }
            route.router.observe(lanes);
        }
        stranded = all().stream()
                .flatMap(route -> route.all().stream())
                .map(partition -> Claim.of(claims.get(partition)))
                .filter(claim -> claim.isStranded(placement))
                .collect(Collectors.toMap(Claim::holder, claim -> 1, Integer::sum));
    }
}
