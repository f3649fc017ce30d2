package dev.millrace.cluster.data;

import dev.millrace.cluster.Clients;
import dev.millrace.cluster.ClusterLink;
import dev.millrace.engine.cluster.Cluster;
import dev.millrace.engine.cluster.Host;
import dev.millrace.engine.cluster.Peers;
import dev.millrace.engine.storage.RefusedException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The engine's {@link Cluster} on Kafka, and what an operator can see and do there. */
public final class DataPlane implements Cluster {
    private final ClusterLink link;
    private volatile Optional<KafkaPeers> present = Optional.empty();

    public DataPlane(ClusterLink link) {
        this.link = link;
    }

    @Override
    public Optional<Peers> join(Host host) {
        KafkaPeers peers = new KafkaPeers(link, host);
        present = Optional.of(peers);
        peers.start();
        return Optional.of(peers);
    }

    /** The nodes that share the work. There are none while this one is out of touch with Kafka. */
    public List<Member> members() {
        return List.copyOf(placement().members().values());
    }

    /** The id of the node that runs each run-once source, by path. */
    public Map<String, String> owners() {
        Map<String, String> owners = new TreeMap<>();
        placement().owners().forEach((role, node) -> {
            if (role.isSource()) {
                owners.put(role.name(), node);
            }
        });
        return owners;
    }

    /** How many partitions of balanced connections wait for each node that is away, by its id. */
    public Map<String, Integer> heldByAbsent() {
        return inTouch().map(peers -> peers.routes.stranded()).orElse(Map.of());
    }

    /**
     * Gives the partitions that wait for a node to the others, which go on from what it is known to have finished.
     *
     * @return how many there were
     * @throws RefusedException if the node is in the cluster, or Kafka does not answer
     */
    public int declareLost(String node) {
        Claims claims = inTouch().orElseThrow(DataPlane::outOfTouch).group.claims();
        Member member = placement().members().get(node);
        if (member != null) {
            throw new RefusedException("The node " + member.name() + " is in the cluster. Drain it instead.");
        }
        try {
            return claims.declareLost(node).get(Clients.PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw outOfTouch();
        } catch (ExecutionException | TimeoutException e) {
            throw outOfTouch();
        } finally {
            claims.withdraw(node);
        }
    }

    /** Whether this node has heard that every member receives from every balanced connection that has room for it. */
    boolean isSteady() {
        return inTouch()
                .filter(peers -> peers.routes.all().stream()
                        .allMatch(route -> route.router.isFlowingTo(members().size())))
                .isPresent();
    }

    Optional<KafkaPeers> peers() {
        return present;
    }

    private Optional<KafkaPeers> inTouch() {
        return present.filter(peers -> peers.group.isConfirmed());
    }

    private Placement placement() {
        return inTouch().map(peers -> peers.group.placement()).orElse(Placement.NONE);
    }

    private static RefusedException outOfTouch() {
        return new RefusedException("This node is out of touch with Kafka. Try again when that is back.");
    }
}
