package dev.millrace.cluster.data;

import dev.millrace.cluster.Clients;
import dev.millrace.cluster.ClusterLink;
import dev.millrace.cluster.Mender;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.common.TopicPartition;

/**
 * Finds the transactions that are open in a partition although their coordinator is done with them, and has {@link
 * Mender} end them. The holder of their id does that when it begins again, but it may be idle, gone or unaware. Only the
 * first of the members looks.
 */
final class Lookout extends Loop {
    private static final Duration INTERVAL = Duration.ofSeconds(5);

    private final Group group;
    private final Routes routes;
    private Set<Open> seen = Set.of();

    private record Open(TopicPartition partition, long producer, long offset) {}

    Lookout(ClusterLink link, Group group, Routes routes) {
        super(link, "lookout", "end the transactions that Kafka has left hanging");
        this.group = group;
        this.routes = routes;
    }

    @Override
    Duration round() {
        if (group.isFirst()) {
            Set<Open> open = open();
            List<Open> lasting = open.stream().filter(seen::contains).toList();
            if (!lasting.isEmpty()) {
                mend(lasting);
            }
            seen = open;
        }
        return INTERVAL;
    }

    private Set<Open> open() {
        List<TopicPartition> partitions = new ArrayList<>(link.tablePartitions());
        routes.all().forEach(route -> partitions.addAll(route.withChunks()));
        Set<Open> open = new HashSet<>();
        Clients.await(link.clients().admin().describeProducers(partitions).all())
                .forEach((partition, found) -> found.activeProducers()
                        .forEach(each -> each.currentTransactionStartOffset()
                                .ifPresent(offset -> open.add(new Open(partition, each.producerId(), offset)))));
        return open;
    }

    private void mend(List<Open> lasting) {
        Admin admin = link.clients().admin();
        ListTransactionsOptions theirs = new ListTransactionsOptions()
                .filterProducerIds(lasting.stream().map(Open::producer).collect(Collectors.toSet()));
        List<String> ids = Clients.await(admin.listTransactions(theirs).all()).stream()
                .map(TransactionListing::transactionalId)
                .filter(id -> id.startsWith(link.clients().name("")))
                .toList();
        Map<String, TransactionDescription> known =
                Clients.await(admin.describeTransactions(ids).all());
        // One that has ended in the ordinary way since the last look is unknown to its coordinator too.
        Set<Open> still = open();
        known.forEach((id, transaction) -> {
            List<Open> own = still.stream()
                    .filter(each -> each.producer() == transaction.producerId())
                    .toList();
            if (own.stream()
                    .anyMatch(each -> lasting.contains(each)
                            && !transaction.topicPartitions().contains(each.partition()))) {
                Mender.mend(link, id, own.stream().map(Open::partition).toList());
            }
        });
    }
}
