package dev.millrace.server.fleet;

import dev.millrace.api.UnavailableException;
import dev.millrace.flow.model.Suggestions;
import dev.millrace.monitor.status.Wording;
import dev.millrace.server.fleet.Roster.Member;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.Call;
import dev.millrace.server.http.Route;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Puts a request to one node of the cluster or to all, by their names. */
final class Peers {
    /** For figures, which a silent node should not hold up for long. */
    static final Duration GLANCE = Duration.ofSeconds(4);

    /** For work that waits for processors or reads a store. */
    static final Duration WORK = Duration.ofSeconds(50);

    private final Presence presence;
    private final Remote remote;

    Peers(Presence presence, Remote remote) {
        this.presence = presence;
        this.remote = remote;
    }

    String self() {
        return presence.self().name();
    }

    List<Member> members() {
        return presence.roster().members();
    }

    /** A node that has replaced a lost one may have its name, so the one in the preferred state comes first. */
    Member find(String nameOrId, NodeState preferred) {
        List<Member> named = members().stream()
                .filter(node -> node.name().equals(nameOrId) || node.id().equals(nameOrId))
                .sorted(Comparator.comparing(node -> node.state() != preferred))
                .toList();
        if (named.isEmpty()) {
            throw ApiException.notFound("The cluster has no node '" + nameOrId + "'."
                    + Suggestions.hint(
                            nameOrId, members().stream().map(Member::name).toList()));
        } else if (named.size() > 1 && named.get(0).state() == named.get(1).state()) {
            throw ApiException.refused("Several nodes are called '" + nameOrId
                    + "'. Give one's id, and give each a 'cluster.node' of its own.");
        }
        return named.get(0);
    }

    <Q extends Record, R extends Record> R one(String nameOrId, Route<Q, R> route, Q request, Call call)
            throws IOException, InterruptedException {
        Member node = find(nameOrId, NodeState.UP);
        if (node.state() != NodeState.UP) {
            throw new UnavailableException("The node " + node.name() + " is "
                    + (node.state() == NodeState.UNKNOWN ? "out of reach" : Wording.name(node.state())) + ".");
        }
        return remote.ask(node, route, request, call, WORK).get();
    }

    <Q extends Record, R extends Record> Map<String, R> all(Route<Q, R> route, Q request, Call call, Duration patience)
            throws IOException, InterruptedException {
        return each(route, node -> Optional.of(request), call, patience);
    }

    /**
     * The answers by node, this one's first. Nodes that could not be asked are named in a header of the response. A
     * refusal is passed on, unless it says that a node lacks what another has found, or the request only reads.
     */
    <Q extends Record, R extends Record> Map<String, R> each(
            Route<Q, R> route, Function<String, Optional<Q>> requests, Call call, Duration patience)
            throws IOException, InterruptedException {
        Map<String, Remote.Pending<R>> pending = new LinkedHashMap<>();
        List<String> missing = new ArrayList<>();
        for (Member node : selfFirst()) {
            // Of two live nodes with one name, the second is known by its id.
            String name = pending.containsKey(node.name()) ? node.id() : node.name();
            if (node.state() == NodeState.UP) {
                requests.apply(name)
                        .ifPresent(request -> pending.put(name, remote.ask(node, route, request, call, patience)));
            } else if (node.state() != NodeState.STOPPED) {
                missing.add(node.name());
            }
        }
        Map<String, R> answers = new LinkedHashMap<>();
        Map<String, ApiException> refusals = new LinkedHashMap<>();
        for (Map.Entry<String, Remote.Pending<R>> node : pending.entrySet()) {
            try {
                answers.put(node.getKey(), node.getValue().get());
            } catch (RuntimeException e) {
                ApiException refusal = ApiException.explaining(e).orElseThrow(() -> e);
                refusals.put(node.getKey(), refusal);
            }
        }
        for (Map.Entry<String, ApiException> refusal : refusals.entrySet()) {
            int status = refusal.getValue().status();
            if (answers.isEmpty()) {
                throw refusal.getValue();
            } else if (status == 503 || (status != 404 && route.method() == Route.Method.GET)) {
                missing.add(refusal.getKey());
            } else if (status != 404) {
                throw new ApiException(
                        status,
                        refusal.getValue().error().code(),
                        "It was done on " + String.join(", ", answers.keySet()) + ", but not on " + refusal.getKey()
                                + ": " + refusal.getValue().getMessage());
            }
        }
        if (!missing.isEmpty()) {
            call.exchange().ifPresent(http -> http.header(Fleet.MISSING_HEADER, String.join(",", missing)));
        }
        return answers;
    }

    private List<Member> selfFirst() {
        String id = presence.self().id();
        return members().stream()
                .sorted(Comparator.comparing(node -> !node.id().equals(id)))
                .toList();
    }
}
