package dev.millrace.server.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Chunk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Two people's changes to one definition, put together field by field.
 *
 * @param conflicts the places that both have changed, to different values; the tree has theirs there
 */
public record Merge(JsonNode tree, List<List<String>> conflicts) {
    public static Merge of(JsonNode base, JsonNode yours, JsonNode theirs) {
        List<List<String>> conflicts = new ArrayList<>();
        return new Merge(merge(base, yours, theirs, List.of(), conflicts), conflicts);
    }

    private static JsonNode merge(
            JsonNode base, JsonNode yours, JsonNode theirs, List<String> at, List<List<String>> conflicts) {
        if (Trees.identical(base, theirs)) {
            return yours;
        }
        if (Trees.identical(base, yours) || yours.equals(theirs)) {
            return theirs;
        }
        if (!yours.isObject() || !theirs.isObject()) {
            if (withoutWas(base).equals(withoutWas(theirs))) {
                return yours;
            }
            if (!base.equals(yours)) {
                conflicts.add(at);
            }
            return theirs;
        }
        List<String> keys = new ArrayList<>(Trees.keys(theirs));
        String previous = "";
        for (String key : Trees.keys(yours)) {
            if (!theirs.has(key)) {
                keys.add(keys.indexOf(previous) + 1, key);
            }
            previous = key;
        }
        ObjectNode merged = Trees.mapping();
        for (String key : keys) {
            JsonNode value = merge(base.path(key), yours.path(key), theirs.path(key), Trees.inside(at, key), conflicts);
            if (!value.isMissingNode()) {
                merged.set(key, value);
            }
        }
        return merged;
    }

    /** A rename that was taken back leaves only this key behind, which is no reason to keep a processor. */
    private static JsonNode withoutWas(JsonNode node) {
        return node instanceof ObjectNode part ? part.deepCopy().without("was") : node;
    }

    /**
     * Merges the same by lines, for the sake of both sides' comments. Where both have changed a line, theirs wins, so the
     * result still has to be patched to the merged tree.
     */
    public static String lines(String base, String yours, String theirs) {
        List<String> lines = new ArrayList<>(base.lines().toList());
        List<AbstractDelta<String>> others =
                DiffUtils.diff(lines, theirs.lines().toList()).getDeltas();
        List<AbstractDelta<String>> all = new ArrayList<>(others);
        DiffUtils.diff(lines, yours.lines().toList()).getDeltas().stream()
                .filter(mine -> others.stream().noneMatch(other -> overlap(mine.getSource(), other.getSource())))
                .forEach(all::add);
        all.sort(Comparator.comparingInt(
                        (AbstractDelta<String> delta) -> -delta.getSource().getPosition())
                .thenComparingInt(delta -> -delta.getSource().size()));
        for (AbstractDelta<String> delta : all) {
            int position = delta.getSource().getPosition();
            lines.subList(position, position + delta.getSource().size()).clear();
            lines.addAll(position, delta.getTarget().getLines());
        }
        return String.join("\n", lines) + "\n";
    }

    private static boolean overlap(Chunk<String> one, Chunk<String> other) {
        return one.getPosition() < other.getPosition() + other.size()
                && other.getPosition() < one.getPosition() + one.size();
    }
}
