package dev.millrace.engine.run;

import dev.millrace.engine.cluster.Crossing;
import dev.millrace.engine.run.ProcessorStatus.Volume;
import dev.millrace.engine.store.QueueName;
import dev.millrace.engine.store.Siding;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.Spread;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The connections of one version of the flow, under all the names that the cluster may know them by. Immutable. */
final class Ways {
    static final Ways NONE = new Ways();

    private final Map<QueueName, Way> byQueue = new LinkedHashMap<>();
    private final Map<String, Way> byName = new HashMap<>();
    private final Map<QueueName, QueueName> renamed = new HashMap<>();
    private final List<Crossing> crossings = new ArrayList<>();

    private Ways() {}

    /** A renamed connection is still received under its former name, as Kafka may hold FlowFiles under that. */
    Ways(Membership membership, Graph graph, Spread spread) {
        Plan plan = graph.setup().plan();
        for (ConnectionPlan connection : plan.connections()) {
            if (connection.share().isEmpty()) {
                QueueName queue = QueueName.of(connection);
                Volume limit = new Volume(connection.maxCount(), connection.maxBytes());
                Crossing crossing = new Crossing(
                        nameOf(queue),
                        connection.balance(),
                        limit,
                        spread.isRedone(connection.to()),
                        new Arrivals(membership, nameOf(queue)));
                Way way = new Way(
                        connection,
                        graph.link(queue),
                        graph.node(connection.from()),
                        graph.node(connection.to()),
                        crossing);
                byQueue.put(queue, way);
                byName.put(crossing.name(), way);
                crossings.add(crossing);
            }
        }
        renamed.putAll(Adoption.renamedInputs(plan));
        renamed.forEach((former, present) -> {
            Way way = Objects.requireNonNull(byQueue.get(present));
            String name = nameOf(former);
            if (byName.putIfAbsent(name, way) == null) {
                Crossing now = way.crossing();
                crossings.add(new Crossing(
                        name, Optional.empty(), now.limit(), now.redone(), new Arrivals(membership, name)));
            }
        });
    }

    Collection<Way> all() {
        return byQueue.values();
    }

    List<Crossing> crossings() {
        return crossings;
    }

    Optional<Way> named(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** The connection of a queue, or of one of its sidings. */
    Optional<Way> of(QueueName queue) {
        return Optional.ofNullable(byQueue.get(present(queue)));
    }

    /** The queue that has taken the place of one, or that a siding lies beside. */
    QueueName present(QueueName queue) {
        QueueName main = Siding.mainOf(queue);
        return renamed.getOrDefault(main, main);
    }

    List<QueueName> formerNames(QueueName queue) {
        return renamed.keySet().stream()
                .filter(former -> queue.equals(renamed.get(former)))
                .toList();
    }

    /** What the cluster calls the connection of a queue. */
    static String nameOf(QueueName queue) {
        return queue.detail() + " -> " + queue.owner();
    }
}
