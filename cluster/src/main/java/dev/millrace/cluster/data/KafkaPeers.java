package dev.millrace.cluster.data;

import dev.millrace.cluster.ClusterLink;
import dev.millrace.engine.cluster.Crossing;
import dev.millrace.engine.cluster.Host;
import dev.millrace.engine.cluster.Lease;
import dev.millrace.engine.cluster.Peers;
import dev.millrace.engine.cluster.Sender;
import dev.millrace.engine.run.ProcessorStatus.Volume;
import dev.millrace.flow.plan.Balance;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.KafkaException;

/** A running flow's membership, as threads and clients that last until the flow stops. */
final class KafkaPeers implements Peers {
    private static final Duration LEAVING_TIME = Duration.ofSeconds(5);

    final Routes routes;
    final Group group;

    private final ClusterLink link;
    private final Host host;
    private final Fencer fencer;
    private final Lookout lookout;
    private final String self;

    KafkaPeers(ClusterLink link, Host host) {
        this.link = link;
        this.host = host;
        this.self = link.node().id();
        this.routes = new Routes(link, host, this::group);
        this.group = new Group(link, host, routes);
        this.fencer = new Fencer(link, group);
        this.lookout = new Lookout(link, group, routes);
    }

    void start() {
        link.table(SourceLease.TABLE);
        List.of(routes, group, fencer, lookout).forEach(Loop::start);
    }

    @Override
    public Whereabouts whereabouts(String source) {
        Optional<String> owner = group.placement().ownerOf(Role.source(source));
        if (owner.isEmpty()) {
            return Whereabouts.NOWHERE;
        } else if (!owner.get().equals(self)) {
            return Whereabouts.ELSEWHERE;
        }
        return group.isConfirmed() ? Whereabouts.HERE : Whereabouts.IN_DOUBT;
    }

    @Override
    public Optional<String> ownerOf(String source) {
        Placement placement = group.placement();
        return placement
                .ownerOf(Role.source(source))
                .map(placement.members()::get)
                .map(Member::name);
    }

    @Override
    public Lease acquire(String source, List<Crossing> crossings) {
        Optional<Object> term = group.term(source);
        // Had the source moved before the fencing, its new owner would now be shut out by a node that has no right.
        return lease(source, crossings, group::confirm, () -> term.isPresent() && term.equals(group.term(source)));
    }

    @Override
    public Lease seize(String source) {
        return lease(source, List.of(), () -> {}, () -> true);
    }

    @Override
    public Map<String, String> state(String source) {
        return SourceLease.stateOf(link.table(SourceLease.TABLE), source);
    }

    @Override
    public List<UUID> receipts() {
        return SourceLease.receipts(link);
    }

    @Override
    public Sender sender(Crossing crossing, String token) {
        try {
            return new QueueSender(link, routes, crossing, token);
        } catch (KafkaException e) {
            throw link.clients().unavailable("send over " + crossing.name(), e);
        }
    }

    @Override
    public Optional<Sender.Mark> lastMark(String crossing, String token) {
        try {
            return QueueSender.lastMark(link, routes, crossing, token);
        } catch (KafkaException e) {
            throw link.clients().unavailable("find out what was sent over " + crossing, e);
        }
    }

    @Override
    public Volume room(Crossing crossing) {
        Optional<Route> route = routes.of(crossing);
        if (route.isEmpty() || crossing.balance().isEmpty() || !group.isConfirmed()) {
            return Volume.NONE;
        }
        route.get().usedAt = System.nanoTime();
        // Until the topic has grown to what the flow says, keys would go to other partitions than they will afterwards.
        return route.get().partitions() < crossing.balance().get().partitions()
                ? Volume.NONE
                : route.get().router.room(crossing.balance().get(), crossing.limit());
    }

    @Override
    public Volume backlog(Crossing crossing) {
        return routes.of(crossing)
                .map(route -> route.router.backlog(node -> true))
                .orElse(Volume.NONE);
    }

    @Override
    public Volume backlogHere(Crossing crossing) {
        return routes.of(crossing)
                .map(route -> route.router.backlog(self::equals))
                .orElse(Volume.NONE);
    }

    @Override
    public int partitionsHeld() {
        int held = 0;
        for (Crossing crossing : host.crossings()) {
            Optional<Route> route = routes.of(crossing);
            if (route.isEmpty()) {
                held += crossing.balance().map(Balance::partitions).orElse(0);
            } else {
                held += group.claims().knows(route.get())
                        ? route.get().holdings.size()
                        : route.get().partitions();
            }
        }
        return held;
    }

    @Override
    public void close() {
        fencer.interrupt();
        lookout.interrupt();
        routes.close();
        if (group.isConfirmed()) {
            group.stop();
        } else {
            group.interrupt();
        }
        group.awaitEnd(LEAVING_TIME);
    }

    private Group group() {
        return group;
    }

    private Lease lease(String source, List<Crossing> crossings, Runnable confirm, BooleanSupplier held) {
        boolean compress = crossings.stream()
                .flatMap(crossing -> crossing.balance().stream())
                .anyMatch(Balance::compress);
        Courier.Reach reach =
                new Courier.Reach(crossings.stream().map(Crossing::name).toList(), Optional.empty());
        try {
            Courier courier = new Courier(link, routes, SourceLease.ID + source, compress, reach);
            try {
                confirm.run();
                return new SourceLease(link, courier, source, held);
            } catch (RuntimeException e) {
                courier.close();
                throw e;
            }
        } catch (KafkaException e) {
            throw link.clients().unavailable("take over '" + source + "'", e);
        }
    }
}
