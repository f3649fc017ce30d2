package dev.millrace.compat.nifi.translate;

import dev.millrace.compat.nifi.read.Element;
import dev.millrace.compat.nifi.translate.Vertex.Edge;
import dev.millrace.flow.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds each ListFile that feeds a FetchFile, and on request makes one CollectFiles of the two. */
public final class Collecting {
    /** The name of the mapping for the pair. No class can have it. */
    public static final String TYPE = "ListFile with FetchFile";

    private static final String LISTED_FILE = "${absolute.path}/${filename}";

    private final Translation translation;

    Collecting(Translation translation) {
        this.translation = translation;
    }

    List<Result.Offer> offer(List<Scope> scopes, boolean accept) {
        List<Result.Offer> offers = new ArrayList<>();
        for (Scope scope : scopes) {
            for (Vertex list : List.copyOf(scope.vertices.values())) {
                if (!is(list, "ListFile") || list.outgoing.size() != 1) {
                    continue;
                }
                Vertex fetch = list.outgoing.get(0).to();
                if (is(fetch, "FetchFile")) {
                    Optional<String> obstacle = obstacle(list, fetch);
                    offers.add(new Result.Offer(scope.pathOf(list.name), fetch.scope.pathOf(fetch.name), obstacle));
                    if (accept && obstacle.isEmpty()) {
                        merge(list, fetch);
                    }
                }
            }
        }
        return offers;
    }

    private static boolean is(Vertex vertex, String nifiType) {
        return vertex.isProcessor() && Translation.describeType(vertex.element).equals(nifiType);
    }

    private Optional<String> obstacle(Vertex list, Vertex fetch) {
        Element properties = fetch.element.object("properties");
        if (fetch.incoming.stream().anyMatch(edge -> !List.of(list, fetch).contains(edge.from()))) {
            return Optional.of("Others feed the FetchFile too.");
        } else if (!properties.text("File to Fetch", LISTED_FILE).equals(LISTED_FILE)) {
            return Optional.of("The FetchFile reads another file than the one that is listed.");
        } else if (!properties.text("Completion Strategy", "None").equals("None")) {
            return Optional.of("The FetchFile moves or deletes its files, which CollectFiles never does.");
        }
        Translation trial = translation.trial();
        new Component(list.element, list.scope, list.name, trial)
                .translate(translation.mapping(TYPE).properties());
        return trial.problems.sorted().stream()
                .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                .map(Problem::message)
                .findFirst();
    }

    private static void merge(Vertex list, Vertex fetch) {
        Scope scope = list.scope;
        scope.vertices.remove(list.name);
        fetch.scope.vertices.remove(fetch.name);
        String name = list.name.startsWith("ListFile") ? scope.freeName("CollectFiles") : list.name;
        Vertex collect = new Vertex(list.element, Vertex.Kind.PROCESSOR, scope, name);
        collect.fetch = fetch;
        scope.vertices.put(name, collect);
        for (Edge old : fetch.outgoing) {
            old.to().incoming.remove(old);
            if (!old.to().equals(fetch)) {
                Edge edge = new Edge(collect, old.to(), old.element());
                collect.outgoing.add(edge);
                old.to().incoming.add(edge);
            }
        }
    }
}
