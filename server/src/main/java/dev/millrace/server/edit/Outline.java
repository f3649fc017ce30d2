package dev.millrace.server.edit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.flow.model.FlowPaths;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Where each part of a flow is written. It takes any tree, and leaves faults for the planner to report. */
public final class Outline {
    private static final int MOST_PARTS = 100_000;
    private static final int MOST_LEVELS = 51;

    private final JsonNode flow;
    private final Map<String, Part> groups = new LinkedHashMap<>();
    private final Map<String, Part> processors = new LinkedHashMap<>();
    private final List<Part> services = new ArrayList<>();

    /**
     * A group, processor or service. One in a template is a part of each use, with the same {@code at}.
     *
     * @param group the path of the group around it
     */
    public record Part(String path, String name, String group, List<String> at) {}

    /**
     * One entry of a processor's {@code from}.
     *
     * @param name how it spells the feeder
     * @param suffix the dot and relationship behind that, or ""
     */
    record Input(Part taker, JsonNode entry, Part feeder, String name, String suffix) {
        Optional<String> relationship() {
            return entry.has("relationship")
                    ? Optional.of(entry.get("relationship").asText())
                    : Optional.of(suffix).filter(text -> !text.isEmpty()).map(text -> text.substring(1));
        }
    }

    public Outline(JsonNode flow) {
        this.flow = flow;
        add(new Part("", "", "", List.of()), 0);
    }

    private void add(Part group, int level) {
        if (level > MOST_LEVELS || groups.size() + processors.size() + services.size() > MOST_PARTS) {
            return;
        }
        groups.put(group.path(), group);
        parts(group, "processors").forEach(part -> processors.put(part.path(), part));
        services.addAll(parts(group, "services"));
        parts(group, "groups").forEach(inner -> add(inner, level + 1));
    }

    private List<Part> parts(Part group, String section) {
        List<String> at = Trees.inside(body(group), section);
        return Trees.keys(Trees.get(flow, at)).stream()
                .map(name -> new Part(FlowPaths.join(group.path(), name), name, group.path(), Trees.inside(at, name)))
                .toList();
    }

    public Optional<String> template(Part group) {
        return Optional.ofNullable(Trees.get(flow, group.at()).get("template")).map(JsonNode::asText);
    }

    /** Where a group's contents are written. */
    public List<String> body(Part group) {
        return template(group).map(name -> List.of("templates", name)).orElse(group.at());
    }

    /** Each before those inside it. The first is the flow itself. */
    public Collection<Part> groups() {
        return groups.values();
    }

    public List<Part> services() {
        return services;
    }

    public Optional<Part> processor(String path) {
        return Optional.ofNullable(processors.get(path));
    }

    /** The processors and groups, which are what can have a {@code was}. */
    public List<Part> owners() {
        return Stream.concat(
                        processors.values().stream(), groups.values().stream().skip(1))
                .toList();
    }

    /** The processor or group, whichever the other part is, that has a path. */
    Optional<Part> like(Part other, String path) {
        boolean group = other.at().get(other.at().size() - 2).equals("groups");
        return Optional.ofNullable((group ? groups : processors).get(path));
    }

    /** The path that a part's own {@code was} names. */
    Optional<String> formerPath(Part part) {
        return Optional.ofNullable(Trees.get(flow, part.at()).get("was"))
                .flatMap(was -> FlowPaths.resolve(part.group(), was.asText()))
                .filter(path -> !path.isEmpty());
    }

    /** The new path of each processor and group that says what it was. */
    public Map<String, String> renames() {
        Map<String, String> renames = new LinkedHashMap<>();
        owners().forEach(part -> formerPath(part)
                .filter(former -> like(part, former).isEmpty())
                .ifPresent(former -> renames.put(former, part.path())));
        return renames;
    }

    /** All entries that name their feeder without the help of a parameter. */
    List<Input> inputs() {
        List<Input> inputs = new ArrayList<>();
        for (Part taker : processors.values()) {
            for (JsonNode entry : Trees.items(Trees.get(flow, taker.at()).path("from"))) {
                String reference = (entry.isObject() ? entry.path("processor") : entry).asText();
                FlowPaths.readings(reference).stream()
                        .flatMap(name -> FlowPaths.resolve(taker.group(), name).flatMap(this::processor).stream()
                                .map(feeder ->
                                        new Input(taker, entry, feeder, name, reference.substring(name.length()))))
                        .findFirst()
                        .ifPresent(inputs::add);
            }
        }
        return inputs;
    }
}
