package dev.millrace.server.fleet;

import dev.millrace.server.Backend;
import dev.millrace.server.Routes;
import dev.millrace.server.access.AccountRoutes;
import dev.millrace.server.access.AuditTrail;
import dev.millrace.server.flow.SharedFlowKeeper;
import dev.millrace.server.http.Route;
import dev.millrace.server.shared.Messenger;
import dev.millrace.server.shared.SharedTable;
import dev.millrace.server.shared.Workload;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a node's API that of its whole cluster. Each route keeps its records and its role; its handler asks the other
 * nodes too, or the one that has what is wanted.
 */
public final class Fleet {
    /** In a request: the one node that is to answer it, for itself alone. */
    public static final String NODE_HEADER = "Millrace-Node";

    /** In a response: the nodes that it does not cover, with commas between. */
    public static final String MISSING_HEADER = "Millrace-Missing";

    /** These read or steer the flow, so they must see an edit that another node has just answered. */
    private static final Pattern NEED_THE_FLOW = Pattern.compile(Route.API + "/(flow.*|start|stop|run-once|preview)");

    private final Backend backend;
    private final Parts parts;
    private final Peers peers;
    private final Spreads spreads;
    private final Nodes nodes;
    private final Remote remote;
    private @Nullable Map<String, Route<?, ?>> own;

    /**
     * What a node has of its cluster.
     *
     * @param table holds the flow and the accounts
     * @param unsafeTopics says what is wrong with the cluster's topics, in sentences
     */
    public record Parts(
            Presence presence,
            SharedTable table,
            Messenger messenger,
            SharedFlowKeeper flow,
            Workload workload,
            Supplier<List<String>> unsafeTopics) {}

    private Fleet(Backend backend, Parts parts) {
        this.backend = backend;
        this.parts = parts;
        this.remote = new Remote(parts.presence().self().id(), parts.messenger(), this::ownRoute, backend.log());
        this.peers = new Peers(parts.presence(), remote);
        this.spreads = new Spreads(peers, this::ownRoute);
        this.nodes = new Nodes(peers, parts.presence(), parts.workload(), backend);
    }

    /** Begins to answer the other nodes, and to tell them that this one is up. It needs no web port. */
    public static Fleet start(Backend backend, Parts parts) {
        Fleet fleet = new Fleet(backend, parts);
        FleetFindings findings = new FleetFindings(parts.presence(), parts.workload(), parts.unsafeTopics());
        new WatchSpreads(fleet.peers, backend.monitor(), findings).addTo(fleet.spreads);
        new QueueSpreads(fleet.peers).addTo(fleet.spreads);
        new ProvenanceSpreads(fleet.peers, fleet.spreads).add();
        new ControlSpreads(fleet.peers, parts.presence(), parts.table(), parts.flow(), backend.settings())
                .addTo(fleet.spreads);
        fleet.nodes.addTo(fleet.spreads);
        backend.monitor().watch(findings);
        parts.messenger().serve(fleet.remote::answer);
        parts.presence().start(parts.flow(), parts.messenger());
        return fleet;
    }

    /** The routes to serve, but for the gate's. */
    public List<Route<?, ?>> routes() {
        String audit = auditRoute().toString();
        return own().values().stream()
                .filter(route -> !route.toString().equals(audit))
                .<Route<?, ?>>map(this::served)
                .toList();
    }

    /** One of the gate's routes, as it is to be served. */
    public Route<?, ?> widened(Route<?, ?> route) {
        return spreads.covers(route) ? served(route) : route;
    }

    private <Q extends Record, R extends Record> Route<Q, R> served(Route<Q, R> route) {
        return route.withHandler((request, call) -> {
            // A route outside the API sets its own status, and is for the node that it reaches.
            String node = route.path().startsWith(Route.API) ? call.http().header(NODE_HEADER) : null;
            return node == null ? spreads.answer(route, request, call) : peers.one(node, route, request, call);
        });
    }

    private Optional<Route<?, ?>> ownRoute(String name) {
        return Optional.ofNullable(own().get(name));
    }

    /** They are made on first use, as on a node that is alone. */
    private synchronized Map<String, Route<?, ?>> own() {
        if (own == null) {
            Map<String, Route<?, ?>> routes = new LinkedHashMap<>();
            Stream.of(Routes.of(backend), nodes.ownRoutes(), List.<Route<?, ?>>of(auditRoute()))
                    .flatMap(List::stream)
                    .forEach(route -> routes.put(route.toString(), spreads.own(current(route))));
            own = routes;
        }
        return own;
    }

    private <Q extends Record, R extends Record> Route<Q, R> current(Route<Q, R> route) {
        if (!NEED_THE_FLOW.matcher(route.path()).matches()) {
            return route;
        }
        return route.withHandler((request, call) -> {
            if (call.exchange().isEmpty()) {
                // For a request of its own, the gate has done so.
                parts.table().refresh();
            }
            parts.flow().sync();
            return route.handler().handle(request, call);
        });
    }

    private Route<?, ?> auditRoute() {
        return AccountRoutes.audit(new AuditTrail(backend.data()));
    }
}
