package dev.millrace.flow.tidy;

import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds groups side by side that differ only in values, and writes each such set once. */
final class Templates {
    /** Keys whose values are the shape of a group. */
    private static final Set<String> SHAPING = Set.of("type", "from", "drop");

    private static final Pattern PARAMETER = Pattern.compile("(?<!#)#++\\{[^#{}]*+}");

    private final Nodes.Builder templates;
    private final Set<String> parameterNames = new HashSet<>();
    private final List<String> repeats = new ArrayList<>();

    private Templates(Location location) {
        this.templates = Nodes.fields(location);
    }

    static Node.Fields extract(Node.Fields flow) {
        if (Nodes.find(flow.fields(), "templates").isPresent()) {
            return flow;
        }
        Templates finder = new Templates(flow.location());
        finder.collectParameters(flow);
        Nodes.Builder result = Nodes.fields(flow.location());
        Node.Fields merged = Tidy.change(
                finder.inside(flow, ""), "layout", layout -> Tidy.change(layout, "positions", finder::withoutRepeats));
        for (Node.Field section : merged.fields()) {
            if (section.key().equals("groups")) {
                result.putUnlessEmpty("templates", finder.templates);
            }
            result.put(section.key(), section.value());
        }
        return result.build();
    }

    /** The first use of a template shows how its parts lie. */
    private Node.Fields withoutRepeats(Node.Fields positions) {
        return new Node.Fields(
                positions.fields().stream()
                        .filter(position -> repeats.stream().noneMatch(position.key()::startsWith))
                        .toList(),
                positions.location());
    }

    private void collectParameters(Node.Fields group) {
        Tidy.section(group, "parameters").forEach(parameter -> parameterNames.add(parameter.key()));
        for (Node.Field inner : Tidy.section(group, "groups")) {
            if (inner.value() instanceof Node.Fields body) {
                collectParameters(body);
            }
        }
    }

    private Node.Fields inside(Node.Fields group, String path) {
        Map<Object, Map<String, Node.Fields>> alike = new LinkedHashMap<>();
        for (Node.Field inner : Tidy.section(group, "groups")) {
            if (inner.value() instanceof Node.Fields body) {
                alike.computeIfAbsent(shape(withoutParameters(body), false), key -> new LinkedHashMap<>())
                        .put(inner.key(), body);
            }
        }
        Map<String, Node> replaced = new LinkedHashMap<>();
        for (Map<String, Node.Fields> copies : alike.values()) {
            if (copies.size() > 1) {
                replaced.putAll(template(copies));
                copies.keySet().stream().skip(1).forEach(name -> repeats.add(path + name + "/"));
            } else {
                copies.forEach((name, body) -> replaced.put(name, inside(body, path + name + "/")));
            }
        }
        return Tidy.change(
                group,
                "groups",
                groups -> Tidy.each(groups, inner -> replaced.getOrDefault(inner.key(), inner.value())));
    }

    /** Equal for two nodes that differ only in plain text. A parameter means what its own group makes of it. */
    private static Object shape(Node node, boolean exact) {
        if (node instanceof Node.Fields mapping) {
            List<Map.Entry<String, Object>> entries = mapping.fields().stream()
                    .map(field -> Map.entry(field.key(), shape(field.value(), exact || SHAPING.contains(field.key()))))
                    .toList();
            // The order of a component's settings means nothing, whereas that of its rules may.
            return Nodes.find(mapping.fields(), "type").isPresent() ? Set.copyOf(entries) : entries;
        }
        if (node instanceof Node.Items list) {
            return List.of(list.items().stream().map(item -> shape(item, exact)).toList());
        }
        String text = ((Node.Text) node).value();
        boolean unclosed = Stream.of(PARAMETER.split(text, -1)).anyMatch(plain -> plain.contains("#{"));
        return exact || unclosed ? text : parameters(text);
    }

    private static List<String> parameters(String text) {
        return PARAMETER.matcher(text).results().map(MatchResult::group).toList();
    }

    private Map<String, Node> template(Map<String, Node.Fields> copies) {
        List<Node.Fields> bodies = List.copyOf(copies.values());
        Location place = bodies.get(0).location();
        Map<List<String>, String> differences = new LinkedHashMap<>();
        Node merged =
                merge(bodies.stream().<Node>map(Templates::withoutParameters).toList(), "value", differences);
        String name = unused(templateName(List.copyOf(copies.keySet())), templates::has);
        templates.put(name, merged);

        Map<String, Node> uses = new LinkedHashMap<>();
        copies.forEach((group, body) -> {
            Nodes.Builder parameters = Nodes.fields(place);
            Tidy.section(body, "parameters").forEach(own -> parameters.put(own.key(), own.value()));
            differences.forEach((values, parameter) -> parameters.put(parameter, values.get(uses.size())));
            uses.put(
                    group,
                    Nodes.fields(place)
                            .put("template", new Node.Text(name, place))
                            .putUnlessEmpty("parameters", parameters)
                            .build());
        });
        return uses;
    }

    /** Makes one node of several of one shape, with a parameter wherever they differ. */
    private Node merge(List<Node> copies, String key, Map<List<String>, String> differences) {
        Node first = copies.get(0);
        if (first instanceof Node.Fields mapping) {
            List<Node.Field> fields = new ArrayList<>();
            for (Node.Field field : mapping.fields()) {
                List<Node> values = copies.stream()
                        .map(copy -> Nodes.find(((Node.Fields) copy).fields(), field.key())
                                .orElseThrow()
                                .value())
                        .toList();
                fields.add(new Node.Field(field.key(), field.location(), merge(values, field.key(), differences)));
            }
            return new Node.Fields(fields, first.location());
        }
        if (first instanceof Node.Items list) {
            List<Node> items = new ArrayList<>();
            while (items.size() < list.items().size()) {
                List<Node> values = copies.stream()
                        .map(copy -> ((Node.Items) copy).items().get(items.size()))
                        .toList();
                items.add(merge(values, key, differences));
            }
            return new Node.Items(items, first.location());
        }
        List<String> texts =
                copies.stream().map(copy -> ((Node.Text) copy).value()).toList();
        List<String> parameters = parameters(texts.get(0));
        StringBuilder merged = new StringBuilder();
        for (int gap = 0; gap <= parameters.size(); gap++) {
            int index = gap;
            merged.append(mergePlain(
                    texts.stream().map(text -> PARAMETER.split(text, -1)[index]).toList(), key, differences));
            merged.append(gap < parameters.size() ? parameters.get(gap) : "");
        }
        return new Node.Text(merged.toString(), first.location());
    }

    private String mergePlain(List<String> texts, String key, Map<List<String>, String> differences) {
        if (Set.copyOf(texts).size() == 1) {
            return texts.get(0);
        }
        Common common = Common.of(texts);
        String parameter =
                differences.computeIfAbsent(texts.stream().map(common::middle).toList(), values -> {
                    String name = unused(key.replaceAll("[^\\w.-]+", "-"), parameterNames::contains);
                    parameterNames.add(name);
                    return name;
                });
        return common.start() + "#{" + parameter + "}" + common.end();
    }

    private static Node.Fields withoutParameters(Node.Fields group) {
        return new Node.Fields(
                group.fields().stream()
                        .filter(field -> !field.key().equals("parameters"))
                        .toList(),
                group.location());
    }

    private static String templateName(List<String> groups) {
        Common common = Common.of(groups);
        String shared = (common.start() + common.end())
                .replaceAll("[^\\p{L}\\p{N}]+", " ")
                .strip();
        return shared.isEmpty() ? "like " + groups.get(0).replace("{", "") : shared;
    }

    private static String unused(String wanted, Predicate<String> taken) {
        return Stream.concat(Stream.of(wanted), IntStream.iterate(2, n -> n + 1).mapToObj(n -> wanted + "-" + n))
                .filter(taken.negate())
                .findFirst()
                .orElseThrow();
    }

    /** The whole words with which several texts all start, and those with which they all end. */
    private record Common(String start, String end) {
        static Common of(List<String> texts) {
            String first = texts.get(0);
            int shortest = texts.stream().mapToInt(String::length).min().orElse(0);
            int start = 0;
            for (int i = 0; i < shortest && allHave(texts, first.charAt(i), i); i++) {
                start = isBreak(first.charAt(i)) ? i + 1 : start;
            }
            int end = 0;
            for (int i = 1; i <= shortest - start && allHave(texts, first.charAt(first.length() - i), -i); i++) {
                end = isBreak(first.charAt(first.length() - i)) ? i : end;
            }
            return new Common(first.substring(0, start), first.substring(first.length() - end));
        }

        String middle(String text) {
            return text.substring(start.length(), text.length() - end.length());
        }

        /** @param index counts from the end if it is negative */
        private static boolean allHave(List<String> texts, char c, int index) {
            return texts.stream().allMatch(text -> text.charAt(index < 0 ? text.length() + index : index) == c);
        }

        /** A {@code #} before a parameter would escape it. */
        private static boolean isBreak(char c) {
            return !Character.isLetterOrDigit(c) && !Character.isSurrogate(c) && c != '#';
        }
    }
}
