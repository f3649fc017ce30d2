package dev.millrace.server.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.millrace.flow.model.FlowPaths;
import dev.millrace.flow.plan.Plan;
import dev.millrace.server.edit.Outline.Input;
import dev.millrace.server.edit.Outline.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Renames processors and groups so that their connections, queues and state follow, by way of {@code was}. */
public final class Renames {
    private Renames() {}

    static void rename(JsonNode flow, List<String> at, String name) {
        Outline outline = new Outline(flow);
        String old = at.get(at.size() - 1);
        Map<String, String> renamed = new HashMap<>();
        outline.owners().stream()
                .filter(part -> part.at().equals(at))
                .forEach(part -> renamed.put(part.path(), FlowPaths.join(part.group(), name)));
        for (Input input : outline.inputs()) {
            String group = moved(input.taker().group(), renamed);
            String feeder = moved(input.feeder().path(), renamed);
            if (!FlowPaths.resolve(group, input.name()).equals(Optional.of(feeder))) {
                TextNode reference = new TextNode(FlowPaths.refer(group, feeder) + input.suffix());
                JsonNode entry = input.entry() instanceof ObjectNode form
                        ? form.deepCopy().set("processor", reference)
                        : reference;
                Edits.changeList(
                        flow,
                        input.taker(),
                        "from",
                        entries -> entries.replaceAll(each -> each.equals(input.entry()) ? entry : each));
            }
        }
        renamed.keySet().forEach(path -> forgetWithin(path, outline, flow));
        if (!renamed.isEmpty() && Trees.get(flow, at) instanceof ObjectNode body) {
            setWas(body, old);
        }
        renameKeys(flow.path("layout").path("positions"), path -> moved(path, renamed));
        for (JsonNode label : flow.path("layout").path("labels")) {
            if (label instanceof ObjectNode body && body.has("group")) {
                body.put("group", moved(body.get("group").asText(), renamed));
            }
        }
        renameKeys(Trees.get(flow, at.subList(0, at.size() - 1)), key -> key.equals(old) ? name : key);
    }

    /** In a group it goes first, where it is seen. */
    private static void setWas(ObjectNode body, String former) {
        ObjectNode others = Trees.mapping().setAll(body);
        if (!body.has("type")) {
            body.removeAll();
        }
        body.put("was", former).setAll(others.<ObjectNode>without("was"));
    }

    /** A part's own {@code was} would win over its group's, and the running flow has long acted on it. */
    private static void forgetWithin(String path, Outline outline, JsonNode flow) {
        for (Part part : outline.owners()) {
            if (Plan.isWithin(part.path(), path) && Trees.get(flow, part.at()) instanceof ObjectNode body) {
                body.remove("was");
            }
        }
    }

    /** What a path becomes, given the new paths of some processors and groups. */
    public static String moved(String path, Map<String, String> renamed) {
        return renamed.entrySet().stream()
                .filter(rename -> Plan.isWithin(path, rename.getKey()))
                .map(rename ->
                        rename.getValue() + path.substring(rename.getKey().length()))
                .findFirst()
                .orElse(path);
    }

    private static void renameKeys(JsonNode node, UnaryOperator<String> change) {
        if (node instanceof ObjectNode mapping) {
            ObjectNode renamed = Trees.mapping();
            mapping.properties().forEach(entry -> renamed.set(change.apply(entry.getKey()), entry.getValue()));
            mapping.removeAll().setAll(renamed);
        }
    }

    /** Frees a former name that is in use again. */
    static void dropStale(JsonNode before, JsonNode after) {
        Outline outline = new Outline(after);
        for (Part part : outline.owners()) {
            if (outline.formerPath(part)
                            .flatMap(former -> outline.like(part, former))
                            .isPresent()
                    && Trees.get(after, part.at()) instanceof ObjectNode body
                    && body.path("was").equals(Trees.get(before, part.at()).path("was"))) {
                body.remove("was");
            }
        }
    }

    /** An earlier definition, in which what has been renamed since says what it is called in the running one. */
    public static JsonNode followBack(JsonNode running, JsonNode earlier) {
        JsonNode result = earlier.deepCopy();
        Outline now = new Outline(running);
        Outline then = new Outline(result);
        for (Part part : now.owners()) {
            Optional<Part> former = now.formerPath(part)
                    .filter(path -> now.like(part, path).isEmpty()
                            && then.like(part, part.path()).isEmpty())
                    .flatMap(path -> then.like(part, path));
            if (former.isPresent() && Trees.get(result, former.get().at()) instanceof ObjectNode body) {
                forgetWithin(former.get().path(), then, result);
                setWas(body, FlowPaths.refer(former.get().group(), part.path()));
            }
        }
        return result;
    }
}
