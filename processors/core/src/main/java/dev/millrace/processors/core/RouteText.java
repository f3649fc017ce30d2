package dev.millrace.processors.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Fragments;
import dev.millrace.api.GuardedMatcher;
import dev.millrace.api.Outputs;
import dev.millrace.api.Processor;
import dev.millrace.api.Step;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.api.settings.Routed;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

@Processor(relationships = {RouteOnAttribute.UNMATCHED, RouteText.ORIGINAL})
@Doc("""
        Sorts the lines of a text by rules, into one FlowFile for each relationship and group. Those have the \
        attributes `RouteText.Route` and `RouteText.Group`. LF, CRLF and CR all end a line. For one regular \
        expression, `MatchLines` is faster. An expression that runs away is stopped, and fails its FlowFile.

        A crash loses and repeats nothing.""")
@Example(title = "Errors and warnings apart", yaml = "rules: {errors: ERROR, warnings: WARN}")
@Example(title = "One FlowFile for each day", yaml = """
        match: contains-regex
        rules: {dated: '^\\d{4}-'}
        group-by: '(\\d{4}-\\d\\d-\\d\\d).*'""")
public final class RouteText implements Step {
    static final String ORIGINAL = "original";
    private static final String ROUTE = "RouteText.Route";
    private static final String MATCHED = "matched";

    /** How a line is compared with a rule. */
    public enum Match {
        CONTAINS,
        STARTS_WITH,
        ENDS_WITH,
        EQUALS,
        CONTAINS_REGEX,
        MATCHES_REGEX,
        EXPRESSION
    }

    public record Settings(
            @Doc("What to compare each line with, by name.") Map<String, Expression> rules,

            @Doc("How a rule is applied. An `expression` holds when it gives `true`, and can use `line`, which has its "
                    + "ending, and `lineNo`.")
            @Default("contains")
            Match match,

            @Doc("`each` sends a line to the relationship named after each rule that holds. `all` and `any` send it to "
                    + "`matched` when all rules hold, or any does.")
            @Default("each")
            RouteOnAttribute.Strategy strategy,

            @Doc("Whether white space at both ends of a line is left out of the comparison.") @Default("true")
            boolean trim,

            @Doc("Whether upper and lower case count as the same.") @Default("false")
            boolean ignoreCase,

            @Doc("Lines stay together only if this matches them whole with the same groups, or matches none of them.")
            Optional<Pattern> groupBy,

            @Doc(Fragments.MAX_DOC) @Default("10000") @Min("1")
            int maxGroups,

            @Doc("A text with a longer line fails.") @Default("16 MB") @Min("1 B") @Max("512 MB")
            DataSize maxLineSize,

            @Doc(Head.CHARSET_DOC) @Default("UTF-8") Charset charset)
            implements Routed, Checked {
        @Override
        public List<String> relationships() {
            return strategy == RouteOnAttribute.Strategy.EACH ? List.copyOf(rules.keySet()) : List.of(MATCHED);
        }

        @Override
        public void check(Findings findings) {
            if (match == Match.CONTAINS_REGEX || match == Match.MATCHES_REGEX) {
                RulePattern.check(rules, findings);
            }
            if (relationships().contains(ORIGINAL) || relationships().contains(RouteOnAttribute.UNMATCHED)) {
                findings.error("rules", "'original' and 'unmatched' are taken. Give the rule another name.");
            }
        }
    }

    private record Output(String relationship, List<String> group) {}

    /** A line, as rules see it. */
    private record Line(String compared, String whole, long number) {}

    private final Settings settings;
    private final Map<String, RulePattern> patterns = new HashMap<>();

    public RouteText(Settings settings) {
        this.settings = settings;
        int flags = settings.ignoreCase() ? Pattern.CASE_INSENSITIVE : 0;
        settings.rules().forEach((name, rule) -> patterns.put(name, new RulePattern(rule, flags, text -> text)));
    }

    @Override
    public void apply(FlowFile input, Outputs outputs) throws IOException {
        for (Map.Entry<Output, ContentWriter> sorted : sort(input, outputs).entrySet()) {
            Output output = sorted.getKey();
            Content content = Transcoding.convert(sorted.getValue().finish(), UTF_8, settings.charset(), outputs);
            Map<String, String> attributes =
                    Map.of(ROUTE, output.relationship(), "RouteText.Group", String.join(", ", output.group()));
            outputs.route(outputs.fork(input, content).with(attributes), output.relationship());
        }
        outputs.route(input.with(ROUTE, ORIGINAL), ORIGINAL);
    }

    private Map<Output, ContentWriter> sort(FlowFile input, Outputs outputs) throws IOException {
        Map<String, Predicate<Line>> rules = new LinkedHashMap<>();
        settings.rules().forEach((name, rule) -> rules.put(name, test(name, rule, input)));
        Optional<GuardedMatcher> grouping = settings.groupBy().map(GuardedMatcher::new);
        Map<Output, ContentWriter> sorted = new LinkedHashMap<>();
        Content text = Transcoding.convert(input.content(), settings.charset(), UTF_8, outputs);
        try (InputStream in = text.open()) {
            LineScanner lines = new LineScanner(
                    in, text.size(), (int) settings.maxLineSize().bytes());
            for (long number = 1; lines.next(); number++) {
                Line line = line(lines, number);
                List<String> group =
                        grouping.map(matcher -> group(matcher, line)).orElse(List.of());
                for (String relationship : routes(rules, line)) {
                    sorted.computeIfAbsent(new Output(relationship, group), key -> outputs.write())
                            .write(lines.buffer(), lines.start(), lines.end() - lines.start());
                }
                if (sorted.size() > settings.maxGroups()) {
                    throw new DataException("The lines fall into more than " + settings.maxGroups()
                            + " groups. Raise 'max-groups', or check 'group-by'.");
                }
            }
        }
        return sorted;
    }

    private Line line(LineScanner lines, long number) {
        if (lines.length() > settings.maxLineSize().bytes()) {
            throw new DataException(
                    "Line " + number + " is longer than " + settings.maxLineSize() + ". Raise 'max-line-size'.");
        }
        int start = number == 1 ? Transcoding.afterBom(lines.buffer(), lines.start(), lines.bodyEnd()) : lines.start();
        String whole = new String(lines.buffer(), start, lines.end() - start, UTF_8);
        int ending = lines.end() - lines.bodyEnd();
        return new Line(settings.trim() ? whole.trim() : whole.substring(0, whole.length() - ending), whole, number);
    }

    private List<String> routes(Map<String, Predicate<Line>> rules, Line line) {
        List<String> holding = new ArrayList<>();
        rules.forEach((name, rule) -> {
            if (rule.test(line)) {
                holding.add(name);
            }
        });
        return settings.strategy().routes(holding, rules.size());
    }

    private Predicate<Line> test(String name, Expression rule, FlowFile input) {
        return switch (settings.match()) {
            case CONTAINS -> plain(rule, input, String::contains);
            case STARTS_WITH -> plain(rule, input, String::startsWith);
            case ENDS_WITH -> plain(rule, input, String::endsWith);
            case EQUALS -> plain(rule, input, String::equals);
            case CONTAINS_REGEX -> regex(name, input, GuardedMatcher::find);
            case MATCHES_REGEX -> regex(name, input, GuardedMatcher::matches);
            case EXPRESSION ->
                line -> {
                    Map<String, String> variables =
                            Map.of("line", line.whole(), "lineNo", Long.toString(line.number()));
                    return Boolean.parseBoolean(
                            rule.evaluate(Expression.Scope.of(input, variables)).trim());
                };
        };
    }

    private Predicate<Line> plain(Expression rule, FlowFile input, BiPredicate<String, String> comparison) {
        String text = folded(rule.evaluate(input));
        return line -> comparison.test(folded(line.compared()), text);
    }

    private Predicate<Line> regex(String name, FlowFile input, Predicate<GuardedMatcher> search) {
        GuardedMatcher matcher = Objects.requireNonNull(patterns.get(name)).matcher(input);
        return line -> search.test(matcher.reset(line.compared()));
    }

    private String folded(String text) {
        return settings.ignoreCase() ? text.toLowerCase(Locale.ROOT) : text;
    }

    private static List<String> group(GuardedMatcher matcher, Line line) {
        if (!matcher.reset(line.compared()).matches()) {
            return List.of();
        }
        return IntStream.rangeClosed(1, matcher.result().groupCount())
                .mapToObj(group -> Objects.requireNonNullElse(matcher.result().group(group), ""))
                .toList();
    }
}
