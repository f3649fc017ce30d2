package dev.millrace.cluster.data;

import dev.millrace.engine.cluster.Inbox;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Takes and gives up partitions as the placement says.
 *
 * <p>Invariant: one node at a time receives from a partition, and a successor begins where all before is finished. The
 * placement only says who is to have a partition. That node claims it once the holder has given it up, which a holder
 * does when it has finished all that it received. So a move repeats nothing, and a key keeps its order.
 *
 * <p>A holder that has vanished is passed over if its work can be redone, and it drops its own copies when it finds
 * that out. Otherwise the partition waits until the holder is back, to go on from the offset in its data folder, or
 * until it is declared lost.
 *
 * <p>Claims are read again in each generation, and after each commit that failed, before another is written. Within a
 * generation only the holder, or for an open partition its assignee, writes one. Only the group's thread calls this.
 */
final class Claims {
    private static final Duration WHILE_WAITING = Duration.ofMillis(200);

    /** Kafka forgets an offset that is not committed again within a week. */
    private static final Duration REFRESH = Duration.ofMinutes(1);

    private final String self;
    private final Routes routes;
    private final Map<String, CompletableFuture<Integer>> losses = new ConcurrentHashMap<>();
    private volatile Set<TopicPartition> known = Set.of();
    private boolean doubtful = true;
    private long readAt;

    /** Claims to commit, with what follows once they are. */
    record Changes(Map<TopicPartition, OffsetAndMetadata> offsets, List<Runnable> afterwards) {
        void committed() {
            afterwards.forEach(Runnable::run);
        }

        private void put(TopicPartition partition, Claim claim, Runnable then) {
            offsets.put(partition, claim.toOffset());
            afterwards.add(then);
        }
    }

    Claims(String self, Routes routes) {
        this.self = self;
        this.routes = routes;
    }

    void doubt() {
        doubtful = true;
    }

    /** Frees the partitions that wait for a node, and gives their number. Any thread may call it. */
    CompletableFuture<Integer> declareLost(String node) {
        return losses.computeIfAbsent(node, key -> new CompletableFuture<>());
    }

    /** Any thread may call it. */
    void withdraw(String node) {
        losses.remove(node);
    }

    /** Whether this node has read the claims of a route. Any thread may call it. */
    boolean knows(Route route) {
        return known.containsAll(route.all());
    }

    Set<Role> held() {
        return routes.all().stream()
                .flatMap(route -> route.holdings.values().stream())
                .filter(holding -> !holding.yielding)
                .map(holding -> Role.of(holding.partition))
                .collect(Collectors.toSet());
    }

    Changes decide(
            Placement placement,
            boolean leaving,
            Function<Set<TopicPartition>, Map<TopicPartition, OffsetAndMetadata>> read) {
        Changes changes = new Changes(new HashMap<>(), new ArrayList<>());
        List<Route> all = routes.all();
        Set<TopicPartition> partitions =
                all.stream().flatMap(route -> route.all().stream()).collect(Collectors.toSet());
        if (doubtful || !losses.isEmpty() || !partitions.equals(known) || isWaiting(all, placement)) {
            Map<TopicPartition, OffsetAndMetadata> committed = partitions.isEmpty() ? Map.of() : read.apply(partitions);
            for (Route route : all) {
                route.all().stream()
                        .filter(partitions::contains)
                        .forEach(each -> examine(route, each, committed.get(each), placement, leaving, changes));
            }
            losses.keySet().forEach(node -> free(node, committed, placement, changes));
            known = partitions;
            doubtful = false;
            readAt = System.nanoTime();
        }
        for (Route route : all) {
            route.holdings.values().forEach(holding -> advance(route, holding, placement, leaving, changes));
        }
        return changes;
    }

    private boolean isWaiting(List<Route> all, Placement placement) {
        return Loop.hasPassed(WHILE_WAITING, readAt)
                && all.stream()
                        .anyMatch(route -> route.all().stream()
                                .anyMatch(partition -> placement.gives(Role.of(partition), self)
                                        && !route.holdings.containsKey(partition)));
    }

    private void examine(
            Route route,
            TopicPartition partition,
            @Nullable OffsetAndMetadata committed,
            Placement placement,
            boolean leaving,
            Changes changes) {
        Claim claim = Claim.of(committed);
        Inbox inbox = route.crossing().inbox();
        boolean own = claim.holder().equals(self);
        boolean given = placement.gives(Role.of(partition), self) && !leaving;
        Holding holding = route.holdings.get(partition);
        if (holding != null) {
            // The last holder's release can arrive twice, and the second time overwrite this node's claim.
            boolean overwritten = claim.isFree() && given && !holding.done && claim.finished() <= holding.finished;
            if (overwritten || (own && claim.lease() == holding.lease)) {
                holding.committed = claim;
                return;
            }
            route.drop(holding);
        }
        if (own && !claim.redone()) {
            inbox.resumeLease(claim.lease());
            long noted = Holding.noted(inbox, partition, OptionalLong.of(claim.lease()));
            route.hold(new Holding(partition, claim, Math.max(claim.finished(), noted)));
        } else if (given && (own || claim.isOpen(placement))) {
            boolean redone = route.crossing().redone();
            long start = committed == null ? Holding.noted(inbox, partition, OptionalLong.empty()) : claim.finished();
            Claim next = new Claim(self, inbox.beginLease(redone), redone, start, start);
            changes.put(partition, next, () -> route.hold(new Holding(partition, next, start)));
        } else if (own) {
            changes.put(partition, Claim.free(claim.finished()), () -> {});
        }
    }

    private void advance(Route route, Holding holding, Placement placement, boolean leaving, Changes changes) {
        boolean wanted = placement.gives(Role.of(holding.partition), self)
                && holding.redone == route.crossing().redone();
        holding.yielding = leaving || !wanted;
        if (holding.done) {
            changes.put(holding.partition, Claim.free(holding.received), () -> route.drop(holding));
            return;
        }
        Claim claim = holding.claimBy(self);
        if (!claim.equals(holding.committed) || Loop.hasPassed(REFRESH, holding.committedAt)) {
            changes.put(holding.partition, claim, () -> {
                holding.committed = claim;
                holding.committedAt = System.nanoTime();
            });
        }
    }

    private void free(
            String node, Map<TopicPartition, OffsetAndMetadata> committed, Placement placement, Changes changes) {
        int before = changes.offsets().size();
        committed.forEach((partition, offset) -> {
            Claim claim = Claim.of(offset);
            if (claim.holder().equals(node) && claim.isStranded(placement)) {
                changes.put(partition, Claim.free(claim.finished()), () -> {});
            }
        });
        int freed = changes.offsets().size() - before;
        changes.afterwards()
                .add(() -> Optional.ofNullable(losses.remove(node)).ifPresent(answer -> answer.complete(freed)));
        if (freed == 0) {
            Optional.ofNullable(losses.remove(node)).ifPresent(answer -> answer.complete(0));
        }
    }
}
