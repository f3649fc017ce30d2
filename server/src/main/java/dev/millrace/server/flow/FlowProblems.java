package dev.millrace.server.flow;

import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.yaml.YamlReader;
import dev.millrace.server.edit.Trees;
import dev.millrace.server.http.ApiError;
import dev.millrace.server.http.ApiError.FlowProblem;
import dev.millrace.server.http.ApiException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives a flow's problems the places in its definition, so that a form can show each beside its field. */
final class FlowProblems {
    private FlowProblems() {}

    static List<FlowProblem> of(FlowSource source) {
        if (source.loaded().problems().isEmpty()) {
            return List.of();
        }
        Map<Location, List<String>> places = new HashMap<>();
        Optional<? extends Node> root = source.text().isPresent()
                ? YamlReader.read(source.file().toString(), source.text().get(), new Problems())
                : source.translated();
        root.ifPresent(node -> index(node, List.of(), places));
        return source.loaded().problems().stream()
                .map(problem -> new FlowProblem(
                        problem.severity(),
                        problem.message(),
                        problem.location().line(),
                        problem.location().column(),
                        places.getOrDefault(problem.location(), List.of())))
                .toList();
    }

    /** A mapping on lines of its own starts where its first key does, and the key wins. */
    private static void index(Node node, List<String> at, Map<Location, List<String>> places) {
        if (node instanceof Node.Fields mapping) {
            for (Node.Field field : mapping.fields()) {
                List<String> inner = Trees.inside(at, field.key());
                places.putIfAbsent(field.location(), inner);
                index(field.value(), inner, places);
            }
        } else if (node instanceof Node.Items list) {
            for (int i = 0; i < list.items().size(); i++) {
                index(list.items().get(i), Trees.inside(at, String.valueOf(i)), places);
            }
        }
        places.putIfAbsent(node.location(), at);
    }

    static ApiException refusal(List<FlowProblem> problems) {
        String first = problems.stream()
                .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                .map(FlowProblem::message)
                .findFirst()
                .orElse("");
        return new ApiException(
                422, new ApiError("invalid-flow", "The flow would be invalid. " + first, null, problems, null));
    }
}
