package dev.millrace.compat.nifi.translate;

import dev.millrace.compat.nifi.read.Element;
import dev.millrace.compat.nifi.translate.Connections.Feed;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.model.Suggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Translates processors, and the funnels and ports at which data stops. */
final class Processors {
    /**
     * A processor that could be translated.
     *
     * @param outlet the name that others take its results from
     */
    private record Translated(Component component, Mapping mapping, String outlet) {
        String type() {
            return Objects.requireNonNullElse(component.otherType, mapping.type());
        }

        /** The names here of those of NiFi's relationships that anything can come out of. */
        List<String> relationships(List<String> inNifi) {
            return inNifi.stream()
                    .flatMap(name -> component.aliases.getOrDefault(name, List.of(name)).stream())
                    .filter(component.relationships::contains)
                    .distinct()
                    .sorted()
                    .toList();
        }
    }

    private final Translation translation;
    private final Connections connections;
    private final Map<Vertex, Translated> translated = new HashMap<>();
    private boolean anyRuns;

    Processors(Translation translation, Connections connections) {
        this.translation = translation;
        this.connections = connections;
    }

    /** Translates the properties of a processor. That must be done for all before any is added. */
    void translate(Vertex vertex) {
        Optional<Mapping> mapping = vertex.fetch != null
                ? Optional.of(translation.mapping(Collecting.TYPE))
                : translation
                        .mapping(vertex.element)
                        .filter(found -> !found.role().isService());
        if (mapping.isEmpty()) {
            translation.problems.error(
                    vertex.element.placeOf("type"), Translation.lacks("processor", vertex.element, vertex.name));
            return;
        }
        Component component = new Component(vertex.element, vertex.scope, vertex.name, translation);
        component.vertex = vertex;
        component.translate(mapping.get().properties());
        if (mapping.get().role() == Mapping.Role.SCRIPT) {
            translation.services.offerPoolsTo(vertex.scope);
        }
        if (!component.isBroken()) {
            String outlet = component.addedAttributes == null
                    ? vertex.name
                    : vertex.scope.freeName(vertex.name + " attributes");
            translated.put(vertex, new Translated(component, mapping.get(), outlet));
        }
    }

    /** Whether a vertex is in the result. A funnel or port is only where FlowFiles wait in front of it. */
    boolean stays(Vertex vertex) {
        return vertex.isProcessor()
                || vertex.kind == Vertex.Kind.REMOTE_PORT
                || (!vertex.incoming.isEmpty() && (vertex.outgoing.isEmpty() || isStopped(vertex)));
    }

    /** The type that a processor has here, unless it is a placeholder. */
    Optional<String> type(Vertex vertex) {
        return Optional.ofNullable(translated.get(vertex)).map(Translated::type);
    }

    /** The step behind a processor that NiFi did not have. */
    Optional<String> addedStep(Vertex vertex) {
        return Optional.ofNullable(translated.get(vertex))
                .map(Translated::outlet)
                .filter(outlet -> !outlet.equals(vertex.name));
    }

    boolean anyRuns() {
        return anyRuns;
    }

    void add(Vertex vertex, Nodes.Builder processors) {
        Translated known = translated.get(vertex);
        List<Node> from = from(vertex);
        if (known == null) {
            processors.put(vertex.name, placeholder(vertex, from));
            return;
        }
        Component component = known.component();
        boolean hasInput = !vertex.incoming.isEmpty() && !component.ignoresLoop;
        Nodes.Builder body = start(known.type(), hasInput ? from : List.of(), component.location());
        component.settings.addTo(body);
        Schedules.addSchedule(component, known.mapping().role(), hasInput, body);
        List<String> looping =
                known
                        .relationships(vertex.connected().stream()
                                .filter(vertex::getsBack)
                                .toList())
                        .stream()
                        .filter(name -> hasInput && component.failures.contains(name))
                        .toList();
        Schedules.addRetry(component, known.relationships(vertex.element.texts("retriedRelationships")), looping, body);
        List<String> connected = known.relationships(vertex.connected());
        Element ending = Objects.requireNonNullElse(vertex.fetch, vertex).element;
        List<String> dropped = new ArrayList<>(known.relationships(ending.texts("autoTerminatedRelationships")));
        dropped.removeAll(connected);
        Location drop = ending.placeOf("autoTerminatedRelationships");
        boolean stopped = isStopped(vertex) || (vertex.fetch != null && isStopped(vertex.fetch));
        if (stopped || lacksInput(vertex, known, from) || lacksOutput(component, connected, dropped)) {
            body.put("disabled", "true");
        } else {
            anyRuns = true;
        }
        component.reportSuperseded();
        Nodes.Builder last = body;
        if (component.addedAttributes != null) {
            processors.put(vertex.name, body.build());
            last = start(
                            "UpdateAttribute",
                            List.of(Nodes.literal(vertex.name, component.location())),
                            component.location())
                    .put("set", component.addedAttributes);
        }
        if (!dropped.isEmpty()) {
            last.put("drop", Nodes.literals(dropped, drop));
        }
        processors.put(known.outlet(), last.build());
    }

    private Node placeholder(Vertex vertex, List<Node> from) {
        Location place = vertex.element.placeOf("name");
        Nodes.Builder body = start("Placeholder", from, place)
                .put(
                        "stands-for",
                        vertex.isProcessor() ? Translation.simpleType(vertex.element) : vertex.kind.toString());
        if (!vertex.outgoing.isEmpty()) {
            body.put(
                    "relationships",
                    Nodes.literals(vertex.isProcessor() ? vertex.connected() : List.of("success"), place));
        }
        if (!vertex.isProcessor() && vertex.kind != Vertex.Kind.REMOTE_PORT) {
            translation.problems.note(
                    place,
                    "The %s '%s' %s, so FlowFiles wait in front of it, as in NiFi."
                            .formatted(
                                    vertex.kind,
                                    vertex.name,
                                    vertex.outgoing.isEmpty() ? "leads nowhere" : "is stopped"));
        }
        return body.put("disabled", "true").build();
    }

    private static Nodes.Builder start(String type, List<Node> from, Location place) {
        Nodes.Builder body = Nodes.fields(place).put("type", type);
        if (!from.isEmpty()) {
            body.put(
                    "from",
                    from.size() == 1
                            ? from.get(0)
                            : new Node.Items(from, from.get(0).location()));
        }
        return body;
    }

    private List<Node> from(Vertex to) {
        List<Node> entries = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Feed feed : connections.feeds(to, this::stays)) {
            // Two of NiFi's relationships may be one here.
            references(feed, to)
                    .filter(taken::add)
                    .forEach(reference -> entries.add(feed.limits().entry(reference, feed.location())));
        }
        return entries;
    }

    private Stream<String> references(Feed feed, Vertex to) {
        Translated from = translated.get(feed.from());
        if (from == null) {
            return Stream.of(to.scope.refer(feed.from().scope, feed.from().name) + "." + feed.relationship());
        }
        Component component = from.component();
        List<String> relationship = from.relationships(List.of(feed.relationship()));
        if (relationship.isEmpty() && component.outages.contains(feed.relationship())) {
            component.note(
                    feed.location(),
                    "the connection of '" + feed.relationship() + "' is left out, as data waits during an outage.");
        } else if (relationship.isEmpty()) {
            component.warning(
                    feed.location(),
                    "a connection takes '" + feed.relationship() + "', which it does not have, and is left out.");
        }
        String path = to.scope.refer(feed.from().scope, from.outlet());
        boolean successIsFirst = component.relationships.iterator().next().equals("success");
        return relationship.stream().map(name -> name.equals("success") && successIsFirst ? path : path + "." + name);
    }

    /** A file that NiFi runs from knows what was running. An export knows only what was disabled. */
    private boolean isStopped(Vertex vertex) {
        String state = vertex.element.text("scheduledState", "");
        return vertex.kind != Vertex.Kind.FUNNEL
                && (state.equals("DISABLED") || (translation.file.isLive() && !state.equals("RUNNING")));
    }

    /** One that had input in NiFi must not become a source here. */
    private static boolean lacksInput(Vertex vertex, Translated known, List<Node> from) {
        boolean lacks =
                from.isEmpty() && (known.mapping().role() == Mapping.Role.TAKES_INPUT || !vertex.incoming.isEmpty());
        if (lacks) {
            known.component()
                    .warning(known.component().location(), "nothing in this file feeds it, so it is disabled.");
        }
        return lacks;
    }

    /** Millrace drops what nothing takes, whereas NiFi refuses to start such a processor. */
    private static boolean lacksOutput(Component component, List<String> connected, List<String> dropped) {
        List<String> loose = new ArrayList<>(component.relationships);
        loose.removeAll(connected);
        loose.removeAll(dropped);
        loose.removeAll(component.failures);
        if (!loose.isEmpty()) {
            component.warning(
                    component.location(),
                    "it is disabled, as NiFi would not start it either. Connect or auto-terminate "
                            + Suggestions.quoted(loose) + ".");
        }
        return !loose.isEmpty();
    }
}
