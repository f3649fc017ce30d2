package dev.millrace.server.fleet;

import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.monitor.status.Amount;
import dev.millrace.monitor.status.Rates;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.None;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The nodes of a cluster, and their coming and going. A node that is alone lists none. */
public final class NodeRoutes {
    static final String NODE = "The node's name or id. Left out, it is the one that gets the request.";

    static final Route<None, NodeList> LIST = Route.get(
            "/nodes",
            Role.VIEWER,
            "Lists the nodes of the cluster, with the figures of each.",
            None.class,
            NodeList.class,
            (none, call) -> new NodeList(null, null, List.of()));

    static final Route<DrainRequest, DrainProgress> DRAIN = Route.post(
            "/node/drain",
            Role.ADMIN,
            "Stops a node's intake and hands its work to the others. Ask again until nothing is left.",
            DrainRequest.class,
            DrainProgress.class,
            alone());

    static final Route<NodeChoice, None> RESUME = Route.delete(
            "/node/drain", Role.ADMIN, "Lets a drained node take work again.", NodeChoice.class, None.class, alone());

    static final Route<NodeName, NodeRemoval> REMOVE = Route.delete(
            "/nodes/{name}",
            Role.ADMIN,
            "Gives up a node that is lost or stopped. What waited for it goes to the others.",
            NodeName.class,
            NodeRemoval.class,
            alone());

    /** The cluster, as the node that was asked sees it. */
    public record NodeList(
            @Doc("The cluster's name. A node that is alone has none.") @Nullable
            String cluster,

            @Doc("Why the node that was asked does not reach Kafka.") @Nullable
            String outage,

            List<NodeView> nodes) {}

    /** One node. */
    public record NodeView(
            String id,
            String name,
            NodeState state,
            @Doc("Whether it is the node that was asked.") boolean self,
            @Doc("That of its web port.") @Nullable String address,
            Instant started,

            @Doc("The time of its last heartbeat, by its own clock.")
            Instant lastSeen,

            @Doc("The revision of the flow that it runs.") long revision,

            @Doc("Why it does not run the latest one.") @Nullable
            String refusal,

            @Doc("The sources that run once in the cluster, and do so here.")
            List<String> sources,

            @Doc("Only of a node that has answered.") @Nullable
            NodeFigures figures) {}

    /** What a node is doing. */
    public record NodeFigures(
            Rates rates,
            Amount queued,
            Amount failures,

            @Doc("The share of its cores that it uses, from 0 to 1.")
            double cpu,

            @Doc("The used share of its fullest disk.") double disk,

            @Doc("While it drains: what is left, in sentences.") @Nullable
            List<String> left) {}

    /** Asks for a node to be drained. */
    public record DrainRequest(
            @Doc(NODE) @Nullable String node,

            @Doc("How long to wait for the end before answering.") @Default("0") @Min("0") @Max("30")
            int seconds) {}

    /** How far a drain has come. */
    public record DrainProgress(
            String node,

            @Doc("What is left, in sentences. Empty once the node can stop.")
            List<String> left) {}

    /** Names a node, or none. */
    public record NodeChoice(@Doc(NODE) @Nullable String node) {}

    /** Names a node. */
    public record NodeName(@Doc("Its name or id.") String name) {}

    /** What giving up a node has moved. */
    public record NodeRemoval(
            @Doc("How many partitions of balanced connections went to other nodes.")
            int partitions) {}

    private NodeRoutes() {}

    /** The routes as a node that is alone answers them. */
    public static List<Route<?, ?>> routes() {
        return List.of(LIST, DRAIN, RESUME, REMOVE);
    }

    private static <Q, R> Route.Handler<Q, R> alone() {
        return (request, call) -> {
            throw ApiException.refused("This node is in no cluster. Start it with --cluster to join one.");
        };
    }
}
