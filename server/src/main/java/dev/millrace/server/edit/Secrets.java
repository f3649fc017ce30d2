package dev.millrace.server.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.millrace.api.settings.Secret;
import dev.millrace.flow.Catalog;
import dev.millrace.flow.settings.Setting;
import dev.millrace.flow.settings.Shape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the secrets that are written in a definition. They are: a setting of the type secret; a value under a key of the
 * author's choice that sounds like one; a password in a URL or a command; and a parameter that is marked secret, or that
 * any of those uses.
 */
public final class Secrets {
    public static final String MASK = "********";

    private static final String WORDS = "password|passwd|passphrase|pwd|secret|token|credential|api[._-]?key";
    private static final Pattern SECRET_KEY =
            Pattern.compile("(?i)" + WORDS + "|authorization|jaas|(access|account|private)[._-]?key");
    private static final Pattern INSIDE = Pattern.compile("(?i)(?:" + WORDS + ")\\w{0,20}"
            + "(?:=(?![=$])(\\{[^}]*}|\"[^\"\\n]*\"|'[^'\\n]*'|[^&;\\s\"']+)|[\"']?\\s{0,3}[:=]\\s{0,3}(\"[^\"\\n]+\"|'[^'\\n]+'))"
            + "|://[^/:@;?\\s]*:([^/;?\\s]+)@|:(?:thin|oci):\\w+/([^/;?\\s]+)@");
    private static final Pattern IN_COMMENT = Pattern.compile("(?i)((?:" + WORDS + ")[\"']?\\s?[:=]\\s*)\\S.*");
    private static final Pattern REFERENCE = Pattern.compile("#\\{\\s*['\"]?([^}]*?)['\"]?\\s*}");

    private final Catalog catalog;
    private final IdentityHashMap<JsonNode, JsonNode> masks = new IdentityHashMap<>();
    private final Map<String, List<JsonNode>> parameters = new HashMap<>();
    private final Deque<String> secretParameters = new ArrayDeque<>();
    private final JsonNode flow;

    /**
     * Searches a definition.
     *
     * @param earlier the masked definition before it; a parameter stays secret after its last use is gone
     */
    public Secrets(JsonNode flow, JsonNode earlier, Catalog catalog) {
        this.flow = flow;
        this.catalog = catalog;
        group(flow, earlier);
        Set<String> seen = new HashSet<>();
        while (!secretParameters.isEmpty()) {
            String name = secretParameters.remove();
            if (seen.add(name)) {
                parameters.getOrDefault(name, List.of()).forEach(this::hide);
            }
        }
    }

    /** The definition as it may be shown and kept. */
    public JsonNode masked() {
        return Trees.mapValues(flow, List.of(), (at, value) -> masks.getOrDefault(value, value));
    }

    /** The places that hold a mask where a secret belongs. */
    public List<List<String>> lost() {
        List<List<String>> places = new ArrayList<>();
        Trees.mapValues(flow, List.of(), (at, value) -> {
            if (masks.containsKey(value) && value.asText().contains(MASK)) {
                places.add(at);
            }
            return value;
        });
        return places;
    }

    /** A setting that was commented out still holds its password. */
    static String maskComment(String comment) {
        return maskInside(IN_COMMENT.matcher(comment).replaceFirst("$1" + MASK), new ArrayList<>());
    }

    private void group(JsonNode group, JsonNode earlier) {
        for (Map.Entry<String, JsonNode> section : group.properties()) {
            String key = section.getKey();
            if (!section.getValue().isObject()) {
                unknown(key, section.getValue());
            }
            for (Map.Entry<String, JsonNode> part : section.getValue().properties()) {
                JsonNode before = earlier.path(key).path(part.getKey());
                switch (key) {
                    case "groups", "templates" -> group(part.getValue(), before);
                    case "processors", "services" -> component(part.getValue());
                    case "parameters" -> parameter(part.getKey(), part.getValue(), before);
                    default -> unknown(part.getKey(), part.getValue());
                }
            }
        }
    }

    private void parameter(String name, JsonNode declared, JsonNode earlier) {
        JsonNode value = valueOf(declared);
        parameters.computeIfAbsent(name, key -> new ArrayList<>()).add(value);
        if (declared.has("file") || declared.path("secret").asText().equals("true")) {
            secretParameters.add(name);
        } else if (valueOf(earlier).asText().equals(MASK)) {
            hide(value);
        }
        unknown(name, value);
    }

    private static JsonNode valueOf(JsonNode parameter) {
        return parameter.isObject() ? parameter.path("default") : parameter;
    }

    private void component(JsonNode body) {
        record(
                catalog.find(body.path("type").asText())
                        .map(type -> Setting.allOf(type.settings()))
                        .orElse(List.of()),
                body);
    }

    private void record(List<Setting> settings, JsonNode body) {
        for (Map.Entry<String, JsonNode> field : body.properties()) {
            Optional<Setting> setting = settings.stream()
                    .filter(each -> each.name().equals(field.getKey()))
                    .findFirst();
            setting.ifPresentOrElse(
                    known -> value(known.shape(), field.getValue()), () -> unknown(field.getKey(), field.getValue()));
        }
    }

    private void value(Shape shape, JsonNode value) {
        if (shape instanceof Shape.OptionalOf optional) {
            value(optional.value(), value);
        } else if (shape instanceof Shape.ListOf list) {
            Trees.items(value).forEach(item -> value(list.item(), item));
        } else if (shape instanceof Shape.MapOf map) {
            value.forEach(entry -> value(map.value(), entry));
            value.properties().stream()
                    .filter(entry -> entry.getValue().isTextual())
                    .forEach(entry -> unknown(entry.getKey(), entry.getValue()));
        } else if (shape instanceof Shape.Nested nested) {
            record(Setting.allOf(nested.type()), value);
        } else if (shape instanceof Shape.ServiceOf) {
            component(value);
        } else if (shape instanceof Shape.Scalar scalar && scalar.type() == Secret.class) {
            hide(value);
        } else {
            unknown("", value);
        }
    }

    private void unknown(String key, JsonNode value) {
        if (value.isObject()) {
            value.properties().forEach(entry -> unknown(entry.getKey(), entry.getValue()));
        } else if (value.isArray()) {
            value.forEach(item -> unknown(key, item));
        } else if (SECRET_KEY.matcher(key).find() && !value.asText().matches("true|false|\\$\\{[\\w.]+}")) {
            hide(value);
        } else {
            String shown = maskInside(value.asText(), secretParameters);
            if (!shown.equals(value.asText())
                    || (shown.contains(MASK) && INSIDE.matcher(shown).find())) {
                masks.putIfAbsent(value, new TextNode(shown));
            }
        }
    }

    private void hide(JsonNode value) {
        value.forEach(this::hide);
        if (value.isTextual() && !isOnlyParameters(value.asText(), secretParameters)) {
            masks.put(value, new TextNode(MASK));
        }
    }

    private static String maskInside(String text, Collection<String> used) {
        return INSIDE.matcher(text).replaceAll(found -> {
            int group = 1;
            while (found.group(group) == null) {
                group++;
            }
            return Matcher.quoteReplacement(
                    isOnlyParameters(found.group(group).replaceAll("^[\"']|[\"']$", ""), used)
                            ? found.group()
                            : around(found, group));
        });
    }

    private static String around(MatchResult found, int group) {
        return found.group().substring(0, found.start(group) - found.start())
                + MASK
                + found.group().substring(found.end(group) - found.start());
    }

    /** Also notes the parameters that it uses. */
    private static boolean isOnlyParameters(String text, Collection<String> used) {
        REFERENCE.matcher(text).results().forEach(reference -> used.add(reference.group(1)));
        return REFERENCE.matcher(text).replaceAll("").isEmpty();
    }
}
