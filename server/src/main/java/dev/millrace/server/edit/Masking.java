package dev.millrace.server.edit;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What the masks in one revision stand for. It lives in memory only, and prints nothing. */
public final class Masking {
    private final Map<List<String>, Hidden> values = new HashMap<>();
    private final Map<String, List<String>> comments = new HashMap<>();

    private record Hidden(JsonNode shown, JsonNode real) {}

    /** Masks the text of a definition, given its tree with and without masks, and notes what it took out. */
    public String mask(String yaml, JsonNode real, JsonNode masked) {
        Trees.mapValues(real, List.of(), (at, value) -> {
            JsonNode shown = Trees.get(masked, at);
            if (!shown.equals(value)) {
                values.put(at, new Hidden(shown, value));
            }
            return value;
        });
        String text = YamlPatch.apply(yaml, masked).orElseGet(() -> YamlPatch.write(masked));
        return Comments.map(text, comment -> {
            String shown = Secrets.maskComment(comment);
            if (!shown.equals(comment)) {
                comments.computeIfAbsent(shown, key -> new ArrayList<>()).add(comment);
            }
            return shown;
        });
    }

    /** The secret that a value stands for, if it is just what was shown at its place, and otherwise the value. */
    public JsonNode unmask(List<String> at, JsonNode value) {
        Hidden hidden = values.get(at);
        return hidden != null && hidden.shown().equals(value) ? hidden.real() : value;
    }

    public JsonNode unmask(JsonNode flow) {
        return Trees.mapValues(flow, List.of(), this::unmask);
    }

    public String unmaskComments(String yaml) {
        Map<String, Deque<String>> left = new HashMap<>();
        comments.forEach((shown, real) -> left.put(shown, new ArrayDeque<>(real)));
        return Comments.map(
                yaml,
                comment -> Objects.requireNonNullElse(
                        left.getOrDefault(comment, new ArrayDeque<>()).poll(), comment));
    }
}
