package dev.millrace.compat.nifi.translate;

import dev.millrace.compat.nifi.read.Element;
import dev.millrace.flow.model.Nodes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A process group, and the names that its parts get. */
final class Scope {
    /** The order in which parts of one name are numbered. */
    enum Numbering {
        /** It is the same in every export, however the parts are moved. */
        BY_ID,
        /** From the top of the canvas down, which is the same in every copy of a group. */
        BY_POSITION
    }

    final Element element;
    final Element variables;
    final @Nullable Scope parent;
    final String name;
    final List<Scope> children = new ArrayList<>();
    final Map<String, Vertex> vertices = new LinkedHashMap<>();
    final Map<String, Element> services = new LinkedHashMap<>();
    private final Map<String, Vertex> verticesById = new HashMap<>();
    private final Map<String, String> servicesById = new HashMap<>();
    private final Map<String, Integer> lastNumbers = new HashMap<>();
    private final Numbering numbering;

    Scope(Element element, @Nullable Scope parent, String name, Numbering numbering) {
        this.numbering = numbering;
        this.element = element;
        this.variables = element.object("variables");
        this.parent = parent;
        this.name = name;
        addVertices("processors", Vertex.Kind.PROCESSOR);
        addVertices("funnels", Vertex.Kind.FUNNEL);
        addVertices("inputPorts", Vertex.Kind.INPUT_PORT);
        addVertices("outputPorts", Vertex.Kind.OUTPUT_PORT);
        for (Element service : parts("controllerServices")) {
            // A name that is taken further out would hide that service from this group.
            String unique = unique(
                    "service",
                    nameOf(service, "service"),
                    taken -> outward().anyMatch(scope -> scope.services.containsKey(taken)));
            services.put(unique, service);
            service.ids().forEach(id -> servicesById.put(id, unique));
        }
        Map<String, Element> groups = new LinkedHashMap<>();
        parts("processGroups")
                .forEach(group -> groups.put(unique("group", nameOf(group, "group"), groups::containsKey), group));
        groups.forEach((unique, group) -> children.add(new Scope(group, this, unique, numbering)));
    }

    /** This group and all inside it, each before its children. */
    Stream<Scope> inward() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(Scope::inward));
    }

    /** This group, then those around it. */
    Stream<Scope> outward() {
        return Stream.iterate(this, scope -> scope != null, scope -> scope.parent);
    }

    Optional<Vertex> vertex(String id) {
        return Optional.ofNullable(verticesById.get(id));
    }

    /** The name of this group's service with that id. */
    Optional<String> service(String id) {
        return Optional.ofNullable(servicesById.get(id));
    }

    /** A name that no processor of this group has. */
    String freeName(String wanted) {
        return unique("processor", wanted, vertices::containsKey);
    }

    /** Adds the port of another NiFi at which a connection ends. */
    Vertex remotePort(Element end) {
        Vertex port = new Vertex(end, Vertex.Kind.REMOTE_PORT, this, freeName(nameOf(end, "remote port")));
        vertices.put(port.name, port);
        verticesById.put(end.text("id", ""), port);
        return port;
    }

    /** The path of a part of this group. */
    String pathOf(String part) {
        return parent == null ? part : parent.pathOf(name) + "/" + part;
    }

    /** How a processor of this group writes a name of another group. */
    String refer(Scope other, String otherName) {
        List<Scope> own = outward().toList();
        StringBuilder path = new StringBuilder(otherName);
        Scope common = other;
        while (!own.contains(common) && common.parent != null) {
            path.insert(0, common.name + "/");
            common = common.parent;
        }
        return "../".repeat(own.indexOf(common)) + path;
    }

    private void addVertices(String key, Vertex.Kind kind) {
        for (Element part : parts(key)) {
            Vertex vertex = new Vertex(part, kind, this, freeName(nameOf(part, kind.toString())));
            vertices.put(vertex.name, vertex);
            part.ids().forEach(id -> verticesById.put(id, vertex));
        }
    }

    /** NiFi writes parts in no fixed order, yet state is stored by name, so every export must give the same names. */
    private List<Element> parts(String key) {
        return element.objects(key).stream()
                .sorted(Comparator.comparing((Element part) -> part.text("name", ""))
                        .thenComparingLong(part -> coordinate(part, "y"))
                        .thenComparingLong(part -> coordinate(part, "x"))
                        .thenComparing(part -> part.text("identifier", "")))
                .toList();
    }

    private long coordinate(Element part, String axis) {
        return numbering == Numbering.BY_ID
                ? 0
                : Drawing.number(part.object("position"), axis).orElse(0L);
    }

    private static String nameOf(Element part, String fallback) {
        return Nodes.name(part.text("name").filter(text -> !text.isBlank()).orElse(fallback));
    }

    private String unique(String kind, String wanted, Predicate<String> taken) {
        String unique = wanted;
        while (taken.test(unique)) {
            unique = wanted + " " + (lastNumbers.merge(kind + "/" + wanted, 1, Integer::sum) + 1);
        }
        return unique;
    }
}
