package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The processors that search text, to route it or to take attributes from it. */
final class SearchTypes {
    static final List<Mapping> ALL = List.of(
            new Mapping("ExtractText", Role.TAKES_INPUT, SearchTypes::extract),
            new Mapping("RouteText", Role.TAKES_INPUT, SearchTypes::routeLines),
            new Mapping("RouteOnContent", Role.TAKES_INPUT, SearchTypes::routeWhole));

    private static final String BY_NAME = "Route to each matching Property Name";

    /** The properties that are flags of a regular expression, by their letters. */
    private static final Map<String, String> FLAGS = new TreeMap<>(Map.of(
            "i", "Enable Case-insensitive Matching",
            "x", "Permit Whitespace and Comments in Pattern",
            "s", "Enable DOTALL Mode",
            "m", "Enable Multiline Mode",
            "u", "Enable Unicode-aware Case Folding",
            "U", "Enable Unicode Predefined Character Classes",
            "d", "Enable Unix Lines Mode"));

    private SearchTypes() {}

    private static void extract(Component c) {
        c.relationships(List.of("matched", "unmatched"));
        c.property("Character Set").to("charset");
        c.property("Maximum Buffer Size").to("max-size");
        c.property("Maximum Capture Group Length").to("max-length");
        c.property("Include Capture Group 0").to("group-zero");
        c.property("Enable Repeating Capture Group", "extract-text-enable-repeating-capture-group")
                .to("repeat");
        c.property("Enable Named Groups", "extract-text-enable-named-groups").to("named-groups");
        c.property("Enable Canonical Equivalence").oneOf("false");
        boolean literal = Boolean.parseBoolean(
                c.property("Enable Literal Parsing of the Pattern").decide());
        String letters = FLAGS.entrySet().stream()
                .filter(flag -> Boolean.parseBoolean(c.property(flag.getValue()).decide()))
                .map(Map.Entry::getKey)
                .collect(Collectors.joining());
        String flags = letters.isEmpty() ? "" : "(?" + letters + ")";
        c.setEach(
                "patterns",
                c.dynamic(""),
                pattern -> pattern.with(flags + (literal ? Pattern.quote(pattern.written()) : pattern.written()))
                        .plain()
                        .constant());
    }

    private static void routeLines(Component c) {
        Property strategy = c.property("Routing Strategy").orElse(BY_NAME);
        strategy.toChoice(
                "strategy",
                Map.of(
                        BY_NAME,
                        "each",
                        "Route to 'matched' if line matches all conditions",
                        "all",
                        "Route to 'matched' if lines matches any condition",
                        "any"));
        c.property("Matching Strategy")
                .required()
                .toChoice(
                        "match",
                        Map.of(
                                "Contains", "contains",
                                "Starts With", "starts-with",
                                "Ends With", "ends-with",
                                "Equals", "equals",
                                "Contains Regular Expression", "contains-regex",
                                "Matches Regular Expression", "matches-regex",
                                "Satisfies Expression", "expression"));
        c.property("Ignore Leading/Trailing Whitespace").to("trim");
        c.property("Ignore Case").to("ignore-case");
        c.property("Grouping Regular Expression").plain().to("group-by");
        c.property("Character Set").to("charset");
        List<String> rules = rules(c);
        c.relationships(Stream.concat(
                        strategy.decide().equals(BY_NAME) ? rules.stream() : Stream.of("matched"),
                        Stream.of("unmatched", "original"))
                .toList());
    }

    private static void routeWhole(Component c) {
        c.property("Match Requirement")
                .orElse("content must match exactly")
                .toChoice("whole", Map.of("content must match exactly", "true", "content must contain match", "false"));
        c.property("Content Buffer Size").to("max-size");
        c.property("Character Set").to("charset");
        c.relationships(Stream.concat(rules(c).stream(), Stream.of("unmatched")).toList());
    }

    private static List<String> rules(Component c) {
        List<Property> rules = c.dynamic("");
        c.setEach("rules", rules, Property::expression);
        return rules.stream().map(Property::name).toList();
    }
}
