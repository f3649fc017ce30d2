package dev.millrace.compat.nifi.translate;

import dev.millrace.compat.nifi.read.Element;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a connection starts or ends at. */
final class Vertex {
    enum Kind {
        PROCESSOR,
        FUNNEL,
        INPUT_PORT,
        OUTPUT_PORT,
        REMOTE_PORT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /** One of NiFi's connections. */
    record Edge(Vertex from, Vertex to, Element element) {
        List<String> relationships() {
            return element.texts("selectedRelationships");
        }
    }

    final Element element;
    final Kind kind;
    final Scope scope;
    final String name;
    final List<Edge> incoming = new ArrayList<>();
    final List<Edge> outgoing = new ArrayList<>();

    /** The FetchFile that this ListFile has taken in, to become one CollectFiles. */
    @Nullable
    Vertex fetch;

    Vertex(Element element, Kind kind, Scope scope, String name) {
        this.element = element;
        this.kind = kind;
        this.scope = scope;
        this.name = name;
    }

    boolean isProcessor() {
        return kind == Kind.PROCESSOR;
    }

    /** Whether what leaves by a relationship can come here again. */
    boolean getsBack(String relationship) {
        Set<Vertex> seen = new HashSet<>();
        Deque<Edge> open = new ArrayDeque<>(outgoing);
        open.removeIf(edge -> !edge.relationships().contains(relationship));
        while (!open.isEmpty() && !seen.contains(this)) {
            Vertex next = open.remove().to();
            if (seen.add(next)) {
                open.addAll(next.outgoing);
            }
        }
        return seen.contains(this);
    }

    List<Neighbour> feeders() {
        return beyondPassages(incoming, Edge::from, passage -> passage.incoming).stream()
                .flatMap(edge -> edge.relationships().stream().map(name -> new Neighbour(edge.from(), name)))
                .toList();
    }

    List<Neighbour> takers() {
        List<Neighbour> takers = new ArrayList<>();
        for (Edge first : outgoing) {
            for (Edge last : beyondPassages(List.of(first), Edge::to, passage -> passage.outgoing)) {
                first.relationships().forEach(name -> takers.add(new Neighbour(last.to(), name)));
            }
        }
        return takers;
    }

    /** Follows edges through funnels and ports, and gives those whose far end is another processor. */
    private List<Edge> beyondPassages(
            List<Edge> start, Function<Edge, Vertex> farEnd, Function<Vertex, List<Edge>> onward) {
        List<Edge> found = new ArrayList<>();
        Set<Vertex> passed = new HashSet<>();
        for (Deque<Edge> open = new ArrayDeque<>(start); !open.isEmpty(); ) {
            Edge edge = open.remove();
            Vertex end = farEnd.apply(edge);
            if (end.isProcessor() && !end.equals(this)) {
                found.add(edge);
            } else if (!end.isProcessor() && passed.add(end)) {
                open.addAll(onward.apply(end));
            }
        }
        return found;
    }

    /** The relationships that some connection takes. */
    List<String> connected() {
        return outgoing.stream()
                .flatMap(edge -> edge.relationships().stream())
                .distinct()
                .toList();
    }
}
