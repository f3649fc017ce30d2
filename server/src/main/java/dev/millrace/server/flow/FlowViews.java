package dev.millrace.server.flow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.flow.model.FlowPaths;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.ProcessorPlan;
import dev.millrace.server.edit.Outline;
import dev.millrace.server.edit.Outline.Part;
import dev.millrace.server.edit.Trees;
import dev.millrace.server.flow.FlowRoutes.Moves;
import dev.millrace.server.flow.FlowView.FlowConnection;
import dev.millrace.server.flow.FlowView.FlowGroup;
import dev.millrace.server.flow.FlowView.FlowLabel;
import dev.millrace.server.flow.FlowView.FlowParameter;
import dev.millrace.server.flow.FlowView.FlowProcessor;
import dev.millrace.server.flow.FlowView.FlowService;
import dev.millrace.server.flow.FlowView.FlowTemplate;
import dev.millrace.server.flow.FlowView.Point;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Joins a revision's plan with the places where its parts are written and drawn. */
final class FlowViews {
    private final Version version;
    private final JsonNode flow;
    private final Outline outline;
    private final Moves moved;
    private final Map<List<String>, Point> writtenAt = new HashMap<>();

    private FlowViews(Version version, Moves moved) {
        this.version = version;
        this.flow = version.shown();
        this.outline = new Outline(flow);
        this.moved = moved;
        outline.owners().forEach(part -> writtenAt.computeIfAbsent(part.at(), at -> written(part.path())));
    }

    static FlowView of(Version version, FlowKeeper keeper, Moves moved) {
        FlowViews views = new FlowViews(version, moved);
        return new FlowView(
                version.number(),
                version.source().file().toString(),
                version.isEditable(),
                version.shownText(),
                version.shown(),
                views.outline.groups().stream().map(views::group).toList(),
                Trees.keys(views.flow.path("templates")).stream()
                        .map(views::template)
                        .toList(),
                version.plan().processors().stream().map(views::processor).toList(),
                views.connections(),
                views.outline.services().stream().map(views::service).toList(),
                views.parameters(keeper.loader().options().parameters()),
                Trees.keys(views.flow.path("layout").path("labels")).stream()
                        .map(views::label)
                        .toList(),
                FlowProblems.of(version.source()),
                keeper.fileFaults());
    }

    private FlowGroup group(Part group) {
        return new FlowGroup(
                group.path(),
                group.name(),
                group.path().isEmpty() ? null : group.group(),
                outline.template(group).orElse(null),
                group.at(),
                outline.body(group),
                position(group, moved.groups()));
    }

    private FlowTemplate template(String name) {
        return new FlowTemplate(
                name,
                List.of("templates", name),
                outline.groups().stream()
                        .filter(group -> outline.template(group).equals(Optional.of(name)))
                        .map(Part::path)
                        .toList());
    }

    private FlowProcessor processor(ProcessorPlan plan) {
        Part part = outline.processor(plan.path()).orElseThrow();
        return new FlowProcessor(
                part.path(),
                part.name(),
                part.group(),
                plan.type().getSimpleName(),
                part.at(),
                plan.relationships(),
                plan.relationships().stream().filter(plan.kept()::contains).toList(),
                plan.disabled(),
                plan.guarantee(),
                position(part, moved.processors()));
    }

    /** The plan has one connection for each entry of a {@code from}, in the same order. */
    private List<FlowConnection> connections() {
        Map<String, Integer> counts = new HashMap<>();
        List<FlowConnection> connections = new ArrayList<>();
        for (ConnectionPlan plan : version.plan().connections()) {
            List<String> from =
                    Trees.inside(outline.processor(plan.to()).orElseThrow().at(), "from");
            int index = counts.merge(plan.to(), 1, Integer::sum) - 1;
            List<String> at = Trees.get(flow, from).isArray() ? Trees.inside(from, String.valueOf(index)) : from;
            connections.add(new FlowConnection(
                    plan.from(), plan.relationship(), plan.to(), at, plan.maxCount(), plan.maxBytes()));
        }
        return connections;
    }

    private FlowService service(Part part) {
        return new FlowService(
                part.path(),
                part.name(),
                part.group(),
                Trees.get(flow, part.at()).path("type").asText(),
                part.at());
    }

    private List<FlowParameter> parameters(Map<String, String> given) {
        Map<String, FlowParameter> parameters = new LinkedHashMap<>();
        for (Part group : outline.groups()) {
            // A use's own value wins over its template's default.
            for (List<String> owner : List.of(outline.body(group), group.at())) {
                for (String name : Trees.keys(Trees.get(flow, owner).path("parameters"))) {
                    String path = FlowPaths.join(group.path(), name);
                    parameters.put(
                            path,
                            new FlowParameter(
                                    name,
                                    group.path(),
                                    Trees.inside(owner, "parameters", name),
                                    given.containsKey(path)));
                }
            }
        }
        return List.copyOf(parameters.values());
    }

    private FlowLabel label(String name) {
        List<String> at = List.of("layout", "labels", name);
        JsonNode label = Trees.get(flow, at);
        String color = label.path("color").asText();
        return new FlowLabel(
                label.path("group").asText(),
                at,
                label.path("text").asText().replace("##{", "#{"),
                point(label, "x", "y"),
                point(label, "width", "height"),
                color.matches("#\\p{XDigit}{6}") ? color : null);
    }

    /** The uses of a template share what the file says of any of them. */
    private @Nullable Point position(Part part, Map<String, Point> moves) {
        Point own = moves.containsKey(part.path()) ? moves.get(part.path()) : written(part.path());
        return own != null ? own : writtenAt.get(part.at());
    }

    private @Nullable Point written(String path) {
        return point(flow.path("layout").path("positions").path(path), "x", "y");
    }

    private static @Nullable Point point(JsonNode keys, String x, String y) {
        Point point = new Point(keys.path(x).asDouble(Double.NaN), keys.path(y).asDouble(Double.NaN));
        return Double.isFinite(point.x() + point.y()) ? point : null;
    }
}
