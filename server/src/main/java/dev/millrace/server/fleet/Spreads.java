package dev.millrace.server.fleet;

import dev.millrace.server.http.Call;
import dev.millrace.server.http.Route;
import dev.millrace.server.merge.Signed;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** For each route that covers the whole cluster, how it does. A route that has no entry is answered by one node. */
final class Spreads {
    private final Peers peers;
    private final Function<String, Optional<Route<?, ?>>> ownRoutes;
    private final Map<String, Spread<?, ?>> byRoute = new HashMap<>();

    /** Answers for the cluster, given the route that answers for one node. */
    interface Strategy<Q extends Record, R extends Record> {
        R answer(Route<Q, R> own, Q request, Call call) throws IOException, InterruptedException;
    }

    /**
     * One route's ways.
     *
     * @param signed gives a node's own answer its name, wherever the answer holds something that only that node has
     */
    private record Spread<Q extends Record, R extends Record>(
            Class<Q> request, Class<R> response, UnaryOperator<R> signed, Strategy<Q, R> strategy) {}

    Spreads(Peers peers, Function<String, Optional<Route<?, ?>>> ownRoutes) {
        this.peers = peers;
        this.ownRoutes = ownRoutes;
    }

    /** The route is given as in {@code GET /status}. */
    <Q extends Record, R extends Record> void add(
            String route, Class<Q> request, Class<R> response, UnaryOperator<R> signed, Strategy<Q, R> strategy) {
        byRoute.put(fullName(route), new Spread<>(request, response, signed, strategy));
    }

    /** Asks every node the same, and merges the answers. */
    <Q extends Record, R extends Record> Strategy<Q, R> merging(Duration patience, BiFunction<Q, List<R>, R> merge) {
        return (own, request, call) -> merge.apply(
                request, List.copyOf(peers.all(own, request, call, patience).values()));
    }

    /** Asks the node whose name is on a place or an id. One with no name is taken for this node's. */
    <Q extends Record, R extends Record> Strategy<Q, R> atOwner(Function<Q, String> signed) {
        return (own, request, call) ->
                peers.one(Signed.node(signed.apply(request)).orElse(peers.self()), own, request, call);
    }

    /** The route as this node alone answers it in a cluster. */
    <Q extends Record, R extends Record> Route<Q, R> own(Route<Q, R> route) {
        return of(route)
                .map(spread -> route.withHandler((request, call) ->
                        spread.signed().apply(route.handler().handle(Signed.stripped(request, route.request()), call))))
                .orElse(route);
    }

    <Q extends Record, R extends Record> R answer(Route<Q, R> own, Q request, Call call)
            throws IOException, InterruptedException {
        Optional<Spread<Q, R>> spread = of(own);
        return spread.isPresent()
                ? spread.get().strategy().answer(own, request, call)
                : own.handler().handle(request, call);
    }

    /** Another route of this node, for an answer that needs it. */
    <Q extends Record, R extends Record> Route<Q, R> ownRoute(String route, Class<Q> request, Class<R> response) {
        return ownRoutes.apply(fullName(route)).orElseThrow().as(request, response);
    }

    private static String fullName(String route) {
        return route.replace(" /", " " + Route.API + "/");
    }

    boolean covers(Route<?, ?> route) {
        return byRoute.containsKey(route.toString());
    }

    @SuppressWarnings("unchecked") // The classes are compared first.
    private <Q extends Record, R extends Record> Optional<Spread<Q, R>> of(Route<Q, R> route) {
        Spread<?, ?> spread = byRoute.get(route.toString());
        if (spread != null && (spread.request() != route.request() || spread.response() != route.response())) {
            throw new IllegalStateException(route + " has other records than its spread.");
        }
        return Optional.ofNullable((Spread<Q, R>) spread);
    }
}
