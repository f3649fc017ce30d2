package dev.millrace.compat.nifi.translate;

import dev.millrace.compat.nifi.read.Element;
import dev.millrace.compat.nifi.read.NifiFile;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.model.Problems;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns a NiFi flow into Millrace's model. What cannot be translated is an error and becomes a disabled placeholder, so
 * the result never does something other than what NiFi would, and the rest of it can still be checked.
 */
public final class Translator {
    /** What an import may do, and a run of NiFi's file does not. */
    public enum Option {
        /** Makes one CollectFiles of a ListFile and its FetchFile. */
        COLLECT_FILES,
        /** Numbers parts of one name by their places, so that the copies of a group come out alike. */
        NUMBER_BY_POSITION
    }

    private static final List<Map.Entry<String, String>> OUTSIDE_THE_FLOW = List.of(
            Map.entry("reportingTasks", "reporting task"),
            Map.entry("flowAnalysisRules", "flow analysis rule"),
            Map.entry("parameterProviders", "parameter provider"));

    private final Translation translation;
    private final Problems problems;
    private final Connections connections;
    private final Processors processors;
    private final Map<Scope, Nodes.Builder> bodies = new HashMap<>();

    private Translator(Translation translation) {
        this.translation = translation;
        this.problems = translation.problems;
        this.connections = new Connections(problems);
        this.processors = new Processors(translation, connections);
    }

    public static Result translate(NifiFile file, List<Mapping> mappings, Set<Option> options) {
        Scope.Numbering numbering =
                options.contains(Option.NUMBER_BY_POSITION) ? Scope.Numbering.BY_POSITION : Scope.Numbering.BY_ID;
        return new Translator(new Translation(file, mappings, numbering)).flow(options);
    }

    private Result flow(Set<Option> options) {
        List<Scope> scopes = translation.root.inward().toList();
        scopes.forEach(this::check);
        scopes.forEach(connections::join);
        List<Result.Queue> queues = queues(scopes);
        List<Result.Offer> offers = new Collecting(translation).offer(scopes, options.contains(Option.COLLECT_FILES));
        List<Vertex> vertices = scopes.stream()
                .flatMap(scope -> scope.vertices.values().stream())
                .toList();
        vertices.stream().filter(Vertex::isProcessor).forEach(processors::translate);
        Drawing drawing = new Drawing(translation.root.element.location());
        scopes.forEach(drawing::add);
        List<Result.Part> parts = new ArrayList<>();
        for (Vertex vertex : downstream(vertices)) {
            if (processors.stays(vertex)) {
                processors.add(vertex, body(vertex.scope));
                drawing.add(vertex, processors.addedStep(vertex));
            }
            if (vertex.isProcessor()) {
                parts.add(new Result.Part(
                        vertex.scope.pathOf(vertex.name),
                        Translation.describeType(vertex.element),
                        processors.type(vertex),
                        vertex.element));
            }
        }
        List<String> leftOut = leftOut();
        if (translation.file.isLive() && !processors.anyRuns() && !problems.hasErrors()) {
            problems.warning(
                    translation.root.element.location(),
                    "No processor was running in NiFi, so none starts here. To run them all, use a flow definition.");
        }
        Node.Fields flow = group(translation.root)
                .putUnlessEmpty("layout", drawing.layout())
                .build();
        return new Result(flow, problems.sorted(), parts, queues, offers, leftOut);
    }

    private static List<Result.Queue> queues(List<Scope> scopes) {
        return scopes.stream()
                .flatMap(scope -> scope.vertices.values().stream())
                .flatMap(vertex -> vertex.outgoing.stream())
                .map(edge -> new Result.Queue(
                        edge.from().scope.pathOf(edge.from().name),
                        edge.to().scope.pathOf(edge.to().name),
                        edge.from().element,
                        edge.element()))
                .toList();
    }

    private List<String> leftOut() {
        List<String> leftOut = new ArrayList<>();
        for (Map.Entry<String, String> kind : OUTSIDE_THE_FLOW) {
            for (Element task : translation.file.top().objects(kind.getKey())) {
                String what = "The " + kind.getValue() + " '" + task.text("name", "") + "' is not carried over.";
                problems.warning(task.placeOf("name"), what);
                leftOut.add(what);
            }
        }
        return leftOut;
    }

    private Nodes.Builder body(Scope scope) {
        return bodies.computeIfAbsent(scope, key -> Nodes.fields(key.element.location()));
    }

    private Nodes.Builder group(Scope scope) {
        Nodes.Builder groups = Nodes.fields(scope.element.location());
        scope.children.forEach(child -> groups.putUnlessEmpty(child.name, group(child)));
        return Nodes.fields(scope.element.placeOf("name"))
                .putUnlessEmpty("parameters", translation.parameters.declarations(scope))
                .putUnlessEmpty("services", translation.services.declarations(scope))
                .putUnlessEmpty("processors", body(scope))
                .putUnlessEmpty("groups", groups);
    }

    /** The vertices in the order in which data reaches them, which is the order to read them in. */
    private static Set<Vertex> downstream(List<Vertex> vertices) {
        Set<Vertex> ordered = new LinkedHashSet<>();
        List<Vertex> sourcesFirst = vertices.stream()
                .sorted(Comparator.comparing(vertex -> !vertex.incoming.isEmpty()))
                .toList();
        for (Vertex start : sourcesFirst) {
            Deque<Vertex> open = new ArrayDeque<>(List.of(start));
            while (!open.isEmpty()) {
                Vertex next = open.remove();
                if (ordered.add(next)) {
                    next.outgoing.stream()
                            .map(Vertex.Edge::to)
                            .sorted(Comparator.comparing(vertex -> vertex.name))
                            .forEach(open::add);
                }
            }
        }
        return ordered;
    }

    private void check(Scope scope) {
        Element group = scope.element;
        refuse(group, "flowFileConcurrency", "FlowFile Concurrency", "UNBOUNDED");
        refuse(group, "flowFileOutboundPolicy", "Outbound Policy", "STREAM_WHEN_AVAILABLE");
        refuse(group, "executionEngine", "Execution Engine", "STANDARD", "INHERITED");
        for (Element remote : group.objects("remoteProcessGroups")) {
            problems.error(
                    remote.location(),
                    "Millrace does not implement Site-to-Site, which this remote process group uses.");
        }
        for (Vertex port : scope.vertices.values()) {
            if (port.element.text("allowRemoteAccess", "").equals("true")) {
                problems.warning(
                        port.element.placeOf("allowRemoteAccess"),
                        "Other NiFis cannot reach the port '" + port.name
                                + "', as Millrace does not implement Site-to-Site.");
            }
        }
        if (group.has("versionedFlowCoordinates")
                && scope.parent != null
                && scope.vertices.isEmpty()
                && scope.children.isEmpty()) {
            problems.error(
                    group.placeOf("versionedFlowCoordinates"),
                    "The group '" + scope.name
                            + "' is only a link to a registry. Download the flow definition from NiFi.");
        }
    }

    private void refuse(Element group, String key, String label, String... implemented) {
        group.text(key)
                .filter(value -> !List.of(implemented).contains(value))
                .ifPresent(value -> problems.error(
                        group.placeOf(key),
                        "The group '%s' has the '%s' %s, which Millrace does not implement. It has '%s'."
                                .formatted(group.text("name", ""), label, value, implemented[0])));
    }
}
