package dev.millrace.server.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.millrace.api.Source;
import dev.millrace.api.Step;
import dev.millrace.flow.model.FlowPaths;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ProcessorPlan;
import dev.millrace.server.edit.Outline.Input;
import dev.millrace.server.edit.Outline.Part;
import dev.millrace.server.http.ApiException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes {@link Edit}s to a copy of a definition. */
public final class Edits {
    private static final int MOST_EDITS = 1000;
    private static final int DEEPEST = 100;

    private final ObjectNode flow;
    private final Plan running;
    private final BiFunction<List<String>, JsonNode, JsonNode> unmask;
    private final Set<String> unfed = new HashSet<>();
    private final Set<String> untaken = new HashSet<>();
    private String field = "edits";

    private Edits(JsonNode flow, Plan running, BiFunction<List<String>, JsonNode, JsonNode> unmask) {
        this.flow = flow.deepCopy();
        this.running = running;
        this.unmask = unmask;
    }

    /**
     * Gives the edited definition.
     *
     * @param running tells the relationships and kinds of processors
     * @param unmask gives what a single value that is set at a place stands for
     */
    public static JsonNode apply(
            JsonNode flow, List<Edit> list, Plan running, BiFunction<List<String>, JsonNode, JsonNode> unmask) {
        if (list.size() > MOST_EDITS) {
            throw ApiException.badField("edits", "A request takes " + MOST_EDITS + " edits at most.");
        }
        Edits edits = new Edits(flow, running, unmask);
        for (int i = 0; i < list.size(); i++) {
            edits.field = "edits[" + i + "]";
            edits.apply(list.get(i));
        }
        edits.disableLooseEnds();
        Renames.dropStale(flow, edits.flow);
        return edits.flow;
    }

    private void apply(Edit edit) {
        switch (edit.op()) {
            case SET ->
                set(place(edit), Trees.mapValues(Trees.normal(given(edit.value(), "value")), edit.at(), unmask));
            case REMOVE -> remove(place(edit));
            case RENAME -> rename(place(edit), given(edit.name(), "name"));
            case CONNECT -> connect(edit);
            case DISCONNECT ->
                cut(existing(edit)
                        .orElseThrow(() -> ApiException.notFound(
                                "'" + edit.to() + "' has no such connection from '" + edit.from() + "'.")));
        }
    }

    private void set(List<String> at, JsonNode value) {
        JsonNode parent = flow;
        for (int depth = 1; depth <= at.size(); depth++) {
            String key = at.get(depth - 1);
            JsonNode child = Trees.get(parent, List.of(key));
            if (depth == at.size()) {
                child = value;
            } else if (!child.isContainerNode()) {
                if (!child.asText().isEmpty()) {
                    throw fault(
                            "at",
                            "'" + String.join(".", at.subList(0, depth)) + "' is a single value, and has no keys.");
                }
                child = Trees.mapping();
            }
            put(parent, key, child);
            parent = child;
        }
    }

    private void put(JsonNode parent, String key, JsonNode value) {
        int index = Trees.index(key);
        if (!(parent instanceof ArrayNode list)) {
            ((ObjectNode) parent).set(key, value);
        } else if (index < 0 || index > list.size()) {
            throw fault("at", "'" + key + "' must be from 0 to " + list.size() + ", as it is an index into a list.");
        } else if (index == list.size()) {
            list.add(value);
        } else {
            list.set(index, value);
        }
    }

    private void remove(List<String> at) {
        List<Input> inputs = new Outline(flow).inputs();
        JsonNode parent = Trees.get(flow, at.subList(0, at.size() - 1));
        String key = at.get(at.size() - 1);
        if (parent instanceof ArrayNode list) {
            list.remove(Trees.index(key));
        } else if (parent instanceof ObjectNode mapping) {
            mapping.remove(key);
        }
        Outline left = new Outline(flow);
        for (Input input : inputs) {
            if (left.processor(input.taker().path()).isEmpty()) {
                untaken.add(input.feeder().path());
            } else if (left.processor(input.feeder().path()).isEmpty()) {
                cut(input);
            }
        }
    }

    private void rename(List<String> at, String name) {
        String old = at.get(at.size() - 1);
        if (!(Trees.get(flow, at.subList(0, at.size() - 1)) instanceof ObjectNode parent) || !parent.has(old)) {
            throw fault("at", "The flow has no '" + String.join(".", at) + "'.");
        }
        if (!name.equals(old)) {
            if (parent.has(name)) {
                throw fault("name", "The name '" + name + "' is taken. Choose another.");
            }
            Renames.rename(flow, at, name);
        }
    }

    private void connect(Edit edit) {
        Outline outline = new Outline(flow);
        Part feeder = processor(outline, edit.from(), "from");
        Part taker = processor(outline, edit.to(), "to");
        Optional<Input> old = existing(edit);
        Optional<String> relationship = Optional.ofNullable(edit.relationship());
        String reference = old.map(Input::name).orElseGet(() -> FlowPaths.refer(taker.group(), feeder.path()));
        // The first of the relationships that settings name may change, so only the usual one goes without saying.
        Optional<String> named = old.isPresent()
                ? old.get().relationship()
                : relationship.filter(
                        name -> !name.equals("success") || !first(feeder).equals(relationship));
        JsonNode keys = edit.value() == null ? Trees.mapping() : Trees.normal(edit.value());
        if (!keys.isObject()) {
            throw fault("value", "A connection's keys must be an object.");
        }
        ObjectNode form = Trees.mapping().put("processor", reference);
        named.ifPresent(name -> form.put("relationship", name));
        keys.properties().forEach(key -> form.putIfAbsent(key.getKey(), key.getValue()));
        JsonNode entry = keys.isEmpty()
                ? new TextNode(reference + named.map(name -> "." + name).orElse(""))
                : form;
        changeList(flow, taker, "from", entries -> {
            if (old.isPresent()) {
                entries.set(entries.indexOf(old.get().entry()), entry);
            } else {
                entries.add(entry);
            }
        });
        relationship
                .or(() -> first(feeder))
                .ifPresent(name -> changeList(flow, feeder, "drop", names -> names.remove(new TextNode(name))));
    }

    private Optional<Input> existing(Edit edit) {
        Outline outline = new Outline(flow);
        Part feeder = processor(outline, edit.from(), "from");
        Part taker = processor(outline, edit.to(), "to");
        Optional<String> relationship = Optional.ofNullable(edit.relationship()).or(() -> first(feeder));
        return outline.inputs().stream()
                .filter(input -> input.feeder().equals(feeder) && input.taker().equals(taker))
                .filter(input -> input.relationship().or(() -> first(feeder)).equals(relationship))
                .findFirst();
    }

    private void cut(Input input) {
        changeList(flow, input.taker(), "from", entries -> entries.remove(input.entry()));
        unfed.add(input.taker().path());
        untaken.add(input.feeder().path());
    }

    /** Changes a list of a processor, which is written as its only item unless it was a list before. */
    static void changeList(JsonNode flow, Part processor, String key, Consumer<List<JsonNode>> change) {
        if (Trees.get(flow, processor.at()) instanceof ObjectNode body) {
            List<JsonNode> items = new ArrayList<>(Trees.items(body.path(key)));
            change.accept(items);
            if (items.isEmpty()) {
                body.remove(key);
            } else {
                body.set(
                        key,
                        items.size() == 1 && !body.path(key).isArray()
                                ? items.get(0)
                                : body.arrayNode().addAll(items));
            }
        }
    }

    /** Without this, a query that has lost its trigger would fire by itself, and a source would read into nothing. */
    private void disableLooseEnds() {
        Outline outline = new Outline(flow);
        List<Input> inputs = outline.inputs();
        inputs.forEach(input -> unfed.remove(input.taker().path()));
        for (Input input : inputs) {
            String path = input.feeder().path();
            if (untaken.contains(path)
                    && input.relationship()
                            .flatMap(name -> running.processor(path).filter(plan -> plan.isFailure(name)))
                            .isEmpty()) {
                untaken.remove(path);
            }
        }
        untaken.removeIf(
                path -> running.processor(path).filter(this::onlyProduces).isEmpty());
        for (Part part : outline.owners()) {
            if (outline.processor(part.path()).equals(Optional.of(part))
                    && Trees.get(flow, part.at()) instanceof ObjectNode body
                    && ((unfed.contains(part.path()) && !body.has("from"))
                            || (untaken.contains(part.path()) && !body.has("drop")))) {
                body.put("disabled", "true");
            }
        }
    }

    private boolean onlyProduces(ProcessorPlan processor) {
        return Step.class.isAssignableFrom(processor.type())
                || (Source.class.isAssignableFrom(processor.type())
                        && !running.fed().contains(processor.path()));
    }

    private Optional<String> first(Part processor) {
        return running.processor(processor.path())
                .flatMap(plan -> plan.relationships().stream().findFirst());
    }

    private Part processor(Outline outline, @Nullable String path, String key) {
        return outline.processor(given(path, key))
                .orElseThrow(() -> ApiException.notFound("The flow has no processor '" + path + "'."));
    }

    private List<String> place(Edit edit) {
        if (edit.at().isEmpty() || edit.at().size() > DEEPEST) {
            throw fault("at", "This edit needs 'at', with 1 to " + DEEPEST + " keys.");
        }
        return edit.at();
    }

    private <T> T given(@Nullable T value, String key) {
        if (value == null) {
            throw fault(key, "This edit needs '" + key + "'.");
        }
        return value;
    }

    private ApiException fault(String key, String message) {
        return ApiException.badField(field + "." + key, message);
    }
}
