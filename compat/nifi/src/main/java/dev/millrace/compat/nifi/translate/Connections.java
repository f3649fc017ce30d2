package dev.millrace.compat.nifi.translate;

import dev.millrace.api.settings.DataSize;
import dev.millrace.compat.nifi.read.Element;
import dev.millrace.compat.nifi.translate.Vertex.Edge;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.plan.ConnectionPlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds what feeds each processor. Funnels and ports only pass FlowFiles on, so connections lead straight through them. */
final class Connections {
    private static final String IN_ORDER = "FirstInFirstOutPrioritizer";
    private static final String UNBALANCED = "DO_NOT_LOAD_BALANCE";
    private static final Map<String, String> BALANCES = Map.of(
            "ROUND_ROBIN", "round-robin", "PARTITION_BY_ATTRIBUTE", "by-attribute", "SINGLE_NODE", "single-node");
    private static final Map<String, String> ORDERS = Map.of(
            "PriorityAttributePrioritizer", "priority",
            "OldestFlowFileFirstPrioritizer", "oldest-first",
            "NewestFlowFileFirstPrioritizer", "newest-first");

    /** One relationship that reaches a processor, with the most that any connection on its way may hold. */
    record Feed(Vertex from, String relationship, Limits limits, Location location) {}

    /**
     * @param expiry the age at which FlowFiles are dropped, or nothing
     * @param balancing the keys that balance it, with their values
     */
    record Limits(long count, long bytes, List<String> order, String expiry, Map<String, String> balancing) {
        private static final Limits USUAL =
                new Limits(ConnectionPlan.DEFAULT_MAX_COUNT, ConnectionPlan.DEFAULT_MAX_BYTES, List.of(), "", Map.of());

        /** Data waits in the last connection of its way first, so that one decides its order and expiry. */
        private Limits behind(Limits earlier) {
            return new Limits(
                    Math.max(count, earlier.count),
                    Math.max(bytes, earlier.bytes),
                    order.isEmpty() ? earlier.order : order,
                    expiry,
                    balancing.isEmpty() ? earlier.balancing : balancing);
        }

        /** One entry of {@code from}, in the short form if that says it all. */
        Node entry(String reference, Location location) {
            if (equals(USUAL)) {
                return Nodes.literal(reference, location);
            }
            Nodes.Builder entry = Nodes.fields(location).put("processor", reference);
            if (count != USUAL.count) {
                entry.put("max-count", String.valueOf(count));
            }
            if (bytes != USUAL.bytes) {
                entry.put("max-size", new DataSize(bytes).toString());
            }
            if (!order.isEmpty()) {
                entry.put("order", Nodes.literals(order, location));
            }
            if (!expiry.isEmpty()) {
                entry.put("expire-after", expiry);
            }
            balancing.forEach(entry::put);
            return entry.build();
        }
    }

    private final Problems problems;

    Connections(Problems problems) {
        this.problems = problems;
    }

    /** Joins the vertices by the connections of one group. */
    void join(Scope scope) {
        for (Element connection : scope.element.objects("connections")) {
            Optional<Vertex> from = end(connection.object("source"), scope);
            Optional<Vertex> to = end(connection.object("destination"), scope);
            if (from.isPresent() && to.isPresent()) {
                Edge edge = new Edge(from.get(), to.get(), connection);
                from.get().outgoing.add(edge);
                to.get().incoming.add(edge);
                check(edge);
            }
        }
    }

    /** What reaches a vertex from those that stay in the flow. */
    List<Feed> feeds(Vertex to, Predicate<Vertex> stays) {
        record Step(Edge edge, Limits limits) {}
        List<Feed> feeds = new ArrayList<>();
        Set<Vertex> passed = new HashSet<>();
        Set<List<Object>> reached = new HashSet<>();
        Deque<Step> open = new ArrayDeque<>();
        to.incoming.forEach(edge -> open.add(new Step(edge, limits(edge.element()))));
        while (!open.isEmpty()) {
            Step step = open.remove();
            Vertex from = step.edge().from();
            Location place = step.edge().element().location();
            if (stays.test(from)) {
                for (String relationship : from.isProcessor() ? step.edge().relationships() : List.of("success")) {
                    if (reached.add(List.of(from, relationship))) {
                        feeds.add(new Feed(from, relationship, step.limits(), place));
                    } else {
                        twice(from, to, place);
                    }
                }
            } else if (passed.add(from)) {
                from.incoming.forEach(edge -> open.add(new Step(edge, behind(step.limits(), edge))));
            } else {
                twice(from, to, place);
            }
        }
        feeds.sort(Comparator.comparing((Feed feed) -> feed.from().equals(to))
                .thenComparing(feed -> feed.from().name)
                .thenComparing(Feed::relationship));
        return feeds;
    }

    private Limits behind(Limits later, Edge edge) {
        Limits earlier = limits(edge.element());
        if (!earlier.expiry().isEmpty() && later.expiry().isEmpty()) {
            problems.warning(
                    edge.element().placeOf("flowFileExpiration"),
                    ("The 'FlowFile Expiration' between '%s' and '%s' is not applied, as the data waits further on."
                                    + " Set it on the connection that leads into the processor.")
                            .formatted(edge.from().name, edge.to().name));
        }
        return later.behind(earlier);
    }

    private void twice(Vertex from, Vertex to, Location place) {
        problems.error(
                place,
                "The same FlowFiles get from '%s' to '%s' in two ways, which Millrace does not implement. Remove one."
                        .formatted(from.name, to.name));
    }

    /** Copies of one versioned group have parts with equal ids, so the group decides. */
    private Optional<Vertex> end(Element end, Scope scope) {
        String id = end.text("id", "");
        String group = end.text("groupId", "");
        Optional<Vertex> vertex = Stream.of(
                        scope.children.stream()
                                .filter(child -> child.element.ids().contains(group)),
                        Stream.of(scope),
                        scope.children.stream())
                .flatMap(scopes -> scopes)
                .flatMap(candidate -> candidate.vertex(id).stream())
                .findFirst();
        if (vertex.isEmpty() && end.text("type", "").startsWith("REMOTE")) {
            return Optional.of(scope.remotePort(end));
        } else if (vertex.isEmpty()) {
            problems.error(
                    end.location(),
                    "A connection ends at '" + end.text("name", id)
                            + "', which is not in this file. Export the group around it.");
        }
        return vertex;
    }

    private void check(Edge edge) {
        Element connection = edge.element();
        String subject = "The connection from '" + edge.from().name + "' to '" + edge.to().name + "'";
        for (String name : prioritizers(connection)) {
            if (!ORDERS.containsKey(name)) {
                problems.error(
                        connection.placeOf("prioritizers"),
                        subject + " has the " + name
                                + ", which Millrace does not implement. It has NiFi's own four. Remove it.");
            }
        }
        String strategy = connection.text("loadBalanceStrategy", UNBALANCED);
        if (!strategy.equals(UNBALANCED) && !BALANCES.containsKey(strategy)) {
            problems.error(
                    connection.placeOf("loadBalanceStrategy"),
                    subject + " has the 'Load Balance Strategy' " + strategy + ", which is none of NiFi's.");
        }
    }

    private static Map<String, String> balancing(Element connection) {
        Map<String, String> keys = new LinkedHashMap<>();
        String balance = BALANCES.get(connection.text("loadBalanceStrategy", UNBALANCED));
        if (balance != null) {
            keys.put("balance", balance);
            if (balance.equals("by-attribute")) {
                keys.put("attribute", connection.text("partitioningAttribute", ""));
            }
            if (connection.text("loadBalanceCompression", "").equals("COMPRESS_ATTRIBUTES_AND_CONTENT")) {
                keys.put("compress", "true");
            }
        }
        return keys;
    }

    /** The order of arrival leaves no ties, so a prioritiser behind it has no effect. */
    private static List<String> prioritizers(Element connection) {
        return connection.texts("prioritizers").stream()
                .map(name -> name.replaceFirst("^org\\.apache\\.nifi\\..*\\.", ""))
                .takeWhile(name -> !name.equals(IN_ORDER))
                .toList();
    }

    /** NiFi's 0 means no limit. A queue that has one loses nothing, so that becomes the usual limit. */
    private Limits limits(Element connection) {
        String count = connection.text("backPressureObjectThreshold", "0");
        String size = connection.text("backPressureDataSizeThreshold", "0 B");
        try {
            long most = Long.parseLong(count.strip());
            long bytes = DataSize.parse(size).bytes();
            return new Limits(
                    most > 0 ? most : Limits.USUAL.count(),
                    bytes > 0 ? bytes : Limits.USUAL.bytes(),
                    prioritizers(connection).stream()
                            .filter(ORDERS::containsKey)
                            .map(ORDERS::get)
                            .toList(),
                    connection
                            .text("flowFileExpiration")
                            .filter(age -> !Schedules.isZero(age))
                            .orElse(""),
                    balancing(connection));
        } catch (IllegalArgumentException e) {
            problems.error(
                    connection.placeOf("backPressureObjectThreshold"),
                    "Back pressure needs a count and a size, such as 10000 and '1 GB', but has '%s' and '%s'."
                            .formatted(count, size));
            return Limits.USUAL;
        }
    }
}
