package dev.millrace.server.fleet;

import dev.millrace.monitor.status.FlowStatus;
import dev.millrace.server.Backend;
import dev.millrace.server.fleet.NodeRoutes.DrainProgress;
import dev.millrace.server.fleet.NodeRoutes.DrainRequest;
import dev.millrace.server.fleet.NodeRoutes.NodeChoice;
import dev.millrace.server.fleet.NodeRoutes.NodeFigures;
import dev.millrace.server.fleet.NodeRoutes.NodeList;
import dev.millrace.server.fleet.NodeRoutes.NodeRemoval;
import dev.millrace.server.fleet.NodeRoutes.NodeView;
import dev.millrace.server.fleet.Roster.Member;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.Call;
import dev.millrace.server.http.None;
import dev.millrace.server.http.Route;
import dev.millrace.server.merge.Merged;
import dev.millrace.server.shared.Workload;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The {@link NodeRoutes} of a node that is in a cluster. */
final class Nodes {
    private final Peers peers;
    private final Presence presence;
    private final Workload workload;
    private final Backend backend;

    Nodes(Peers peers, Presence presence, Workload workload, Backend backend) {
        this.peers = peers;
        this.presence = presence;
        this.workload = workload;
        this.backend = backend;
    }

    /** Each of them does its work on this node. */
    List<Route<?, ?>> ownRoutes() {
        return List.of(
                NodeRoutes.LIST.withHandler((none, call) -> listing(List.of(view(self(), figures())))),
                NodeRoutes.DRAIN.withHandler((request, call) -> drain(request)),
                NodeRoutes.RESUME.withHandler((choice, call) -> {
                    workload.undrain();
                    return None.NONE;
                }),
                NodeRoutes.REMOVE.withHandler((node, call) -> remove(node.name(), call)));
    }

    void addTo(Spreads spreads) {
        spreads.add(
                "GET /nodes",
                None.class,
                NodeList.class,
                UnaryOperator.identity(),
                spreads.merging(Peers.GLANCE, (none, nodes) -> list(nodes)));
        spreads.add(
                "POST /node/drain",
                DrainRequest.class,
                DrainProgress.class,
                UnaryOperator.identity(),
                (own, request, call) -> peers.one(orSelf(request.node()), own, request, call));
        spreads.add(
                "DELETE /node/drain",
                NodeChoice.class,
                None.class,
                UnaryOperator.identity(),
                (own, choice, call) -> peers.one(orSelf(choice.node()), own, choice, call));
    }

    private NodeList list(List<NodeList> answers) {
        Map<String, NodeView> answered = new HashMap<>();
        Merged.all(answers, NodeList::nodes).forEach(node -> answered.put(node.id(), node));
        return listing(peers.members().stream()
                .map(node -> view(
                        node,
                        Optional.ofNullable(answered.get(node.id()))
                                .map(NodeView::figures)
                                .orElse(null)))
                .toList());
    }

    private NodeList listing(List<NodeView> nodes) {
        return new NodeList(presence.self().cluster(), presence.outage().orElse(null), nodes);
    }

    private NodeView view(Member node, @Nullable NodeFigures figures) {
        return new NodeView(
                node.id(),
                node.name(),
                figures != null && figures.left() != null ? NodeState.DRAINING : node.state(),
                node.id().equals(presence.self().id()),
                node.beat().address(),
                node.beat().started(),
                node.beat().time(),
                node.beat().revision(),
                node.beat().refusal(),
                workload.owners().entrySet().stream()
                        .filter(owner -> owner.getValue().equals(node.id()))
                        .map(Map.Entry::getKey)
                        .sorted()
                        .toList(),
                figures);
    }

    private NodeFigures figures() throws InterruptedException {
        FlowStatus status = backend.monitor().status();
        return new NodeFigures(
                status.total().rates(),
                status.total().queued(),
                status.total().failures(),
                status.cpu(),
                backend.engine().disks().stream()
                        .mapToDouble(disk -> 1 - (double) disk.usableBytes() / Math.max(1, disk.totalBytes()))
                        .max()
                        .orElse(0),
                workload.isDraining() ? workload.drain(Duration.ZERO) : null);
    }

    private DrainProgress drain(DrainRequest request) throws InterruptedException {
        return new DrainProgress(peers.self(), workload.drain(Duration.ofSeconds(request.seconds())));
    }

    private NodeRemoval remove(String name, Call call) {
        Member node = peers.find(name, NodeState.LOST);
        if (node.state() == NodeState.UP) {
            throw ApiException.refused("The node " + node.name() + " is up. Drain it instead.");
        } else if (node.state() == NodeState.UNKNOWN) {
            throw ApiException.refused("It is not known yet whether " + node.name() + " is lost. Try again shortly.");
        }
        int moved = workload.declareLost(node.id());
        presence.forget(node.id());
        backend.log().info(call.caller().name() + " gave up the node " + node.name() + ".");
        return new NodeRemoval(moved);
    }

    private Member self() {
        return peers.find(presence.self().id(), NodeState.UP);
    }

    private String orSelf(@Nullable String node) {
        return Objects.requireNonNullElse(node, presence.self().id());
    }
}
