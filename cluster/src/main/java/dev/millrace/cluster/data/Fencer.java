package dev.millrace.cluster.data;

import dev.millrace.cluster.Clients;
import dev.millrace.cluster.ClusterLink;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;

/**
 * Ends the transactions that nobody is left to end, since an open one holds up every reader of its partitions. Only the
 * first of the members does it. A fenced node that is still alive merely begins again.
 */
final class Fencer extends Loop {
    private static final Duration GLANCE = Duration.ofMillis(250);
    private static final Duration INTERVAL = Duration.ofSeconds(3);

    private final Group group;
    private Placement examined = Placement.NONE;
    private long examinedAt;
    private Set<String> suspects = Set.of();

    Fencer(ClusterLink link, Group group) {
        super(link, "fencer", "end the transactions of lost nodes");
        this.group = group;
    }

    @Override
    Duration round() {
        Placement placement = group.placement();
        if (group.isFirst() && (!placement.equals(examined) || hasPassed(INTERVAL, examinedAt))) {
            fence(placement);
            examined = placement;
            examinedAt = System.nanoTime();
        }
        return GLANCE;
    }

    private void fence(Placement placement) {
        Admin admin = link.clients().admin();
        String senders = link.clients().name(QueueSender.ID);
        String sources = link.clients().name(SourceLease.ID);
        Set<String> orphans = new HashSet<>();
        Set<String> ownerless = new HashSet<>();
        ListTransactionsOptions open = new ListTransactionsOptions().filterStates(List.of(TransactionState.ONGOING));
        for (TransactionListing listing :
                Clients.await(admin.listTransactions(open).all())) {
            String id = listing.transactionalId();
            if (id.startsWith(senders)) {
                String node = id.substring(senders.length()).replaceFirst("\\..*", "");
                if (!placement.members().containsKey(node)) {
                    orphans.add(id);
                }
            } else if (id.startsWith(sources)
                    && placement
                            .ownerOf(Role.source(id.substring(sources.length())))
                            .isEmpty()) {
                // The state of a stopped source may be being cleared, which is over by the next look.
                (suspects.contains(id) ? orphans : ownerless).add(id);
            }
        }
        suspects = ownerless;
        if (!orphans.isEmpty()) {
            Clients.await(admin.fenceProducers(orphans).all());
        }
    }
}
