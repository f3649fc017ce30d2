package dev.millrace.engine.queue;

import dev.millrace.engine.queue.QueueRef.QueueKind;
import dev.millrace.engine.run.Switches;
import dev.millrace.engine.storage.UnknownException;
import dev.millrace.engine.store.DurableQueue;
import dev.millrace.engine.store.Entry;
import dev.millrace.engine.store.QueueName;
import dev.millrace.engine.store.Repository;
import dev.millrace.engine.store.Siding;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The queues of a running flow as users see them. Looking takes nothing out, and shows what is durable. */
public final class Queues {
    private final Repository repository;
    private final Plan plan;

    /** A queue that holds something. Connections that share one each show all of it. */
    public record Summary(QueueRef ref, long count, long bytes, long penalized) {
        private Summary plus(Summary other) {
            return new Summary(ref, count + other.count, bytes + other.bytes, penalized + other.penalized);
        }
    }

    /** Some entries of a queue, with the size of all of it. */
    public record Page(long count, long bytes, List<Entry> entries, Optional<Place> next) {}

    public Queues(Repository repository, Plan plan) {
        this.repository = repository;
        this.plan = plan;
    }

    public List<Summary> list() {
        Map<QueueName, List<ConnectionPlan>> connections =
                plan.connections().stream().collect(Collectors.groupingBy(QueueName::of));
        Map<QueueRef, Summary> summaries = new HashMap<>();
        for (DurableQueue queue : repository.queues()) {
            QueueKind kind = kindOf(queue.name());
            List<QueueRef> refs = (kind == QueueKind.INPUT
                            ? connections.getOrDefault(connectionOf(queue), List.of())
                            : List.<ConnectionPlan>of())
                    .stream()
                            .map(each -> QueueRef.connection(each.from(), each.relationship(), each.to()))
                            .toList();
            long penalized = queue.name().kind() == QueueName.Kind.PENALTY ? queue.count() : 0;
            for (QueueRef ref :
                    refs.isEmpty() ? List.of(QueueRef.of(queue.name().owner(), kind)) : refs) {
                summaries.merge(ref, new Summary(ref, queue.count(), queue.bytes(), penalized), Summary::plus);
            }
        }
        return summaries.values().stream()
                .sorted(Comparator.comparing((Summary each) -> each.ref().path())
                        .thenComparing(each -> each.ref().kind())
                        .thenComparing(each -> each.ref().toString()))
                .toList();
    }

    /** The entries from a place on. Its cost does not depend on how deep in the queue that is. */
    public Page page(QueueRef ref, Place start, int limit) {
        List<DurableQueue> queues = of(ref);
        NavigableMap<Place, Entry> first = new TreeMap<>();
        for (DurableQueue queue : queues) {
            queue.browse(start.rank(), start.sequence(), entry -> {
                first.put(Place.of(entry), entry);
                return first.size() <= limit + 1
                        || !first.pollLastEntry().getKey().equals(Place.of(entry));
            });
        }
        Optional<Place> next =
                first.size() > limit ? Optional.of(first.pollLastEntry().getKey()) : Optional.empty();
        return new Page(
                queues.stream().mapToLong(DurableQueue::count).sum(),
                queues.stream().mapToLong(DurableQueue::bytes).sum(),
                new ArrayList<>(first.values()),
                next);
    }

    /** An entry, if it is still there. Its content can be read only until it has left the flow. */
    public Optional<Entry> find(QueueRef ref, Place place) {
        return page(ref, place, 1).entries().stream()
                .filter(entry -> Place.of(entry).equals(place))
                .findFirst();
    }

    /** The stored queues that make up one that users see, as far as they hold anything. */
    public List<DurableQueue> of(QueueRef ref) {
        Switches.require(plan, ref.path());
        Set<QueueName> connected = new HashSet<>();
        for (ConnectionPlan connection : plan.connections()) {
            if (connection.to().equals(ref.path())
                    && ref.from().orElse(connection.from()).equals(connection.from())
                    && ref.relationship().orElse(connection.relationship()).equals(connection.relationship())) {
                connected.add(QueueName.of(connection));
            }
        }
        if (ref.from().isPresent() && connected.isEmpty()) {
            throw new UnknownException(
                    "The flow has no connection from '" + ref.from().get()
                            + ref.relationship().map(name -> "." + name).orElse("") + "' to '" + ref.path() + "'.");
        }
        return repository.queues().stream()
                .filter(queue -> kindOf(queue.name()) == ref.kind())
                .filter(queue -> (ref.from().isEmpty() && queue.name().owner().equals(ref.path()))
                        || (ref.kind() == QueueKind.INPUT && connected.contains(connectionOf(queue))))
                .toList();
    }

    private static QueueName connectionOf(DurableQueue queue) {
        return Siding.mainOf(queue.name().as(QueueName.Kind.INPUT));
    }

    private static QueueKind kindOf(QueueName name) {
        return switch (name.kind()) {
            case INPUT, PENALTY -> QueueKind.INPUT;
            case FAILURE -> QueueKind.FAILURE;
            case BIN -> QueueKind.HELD;
        };
    }
}
