package dev.millrace.processors.core;

import dev.millrace.api.DataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.GuardedMatcher;
import dev.millrace.api.Outputs;
import dev.millrace.api.Processor;
import dev.millrace.api.Step;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Processor(relationships = {"matched", "unmatched"})
@Doc("""
        Copies what regular expressions find in the content to attributes. A pattern called `id` sets `id` to its \
        first group, and `id.0`, `id.1` and so on to the whole match and each group. An empty group sets nothing, and \
        a FlowFile that gets no attribute is `unmatched`. An expression that runs away is stopped, and fails its \
        FlowFile.

        A crash loses and repeats nothing.""")
@Example(title = "Read the date from a report's head", yaml = "patterns: {day: '(?m)^Date: (\\d{4}-\\d\\d-\\d\\d)'}")
public final class ExtractText implements Step {
    private static final Pattern GROUP_NAME = Pattern.compile("\\(\\?<([a-zA-Z][a-zA-Z0-9]*)>");
    private static final int MAX_ATTRIBUTES = 100_000;

    public record Settings(
            @Doc("Regular expressions by name. Flags go in front, as in `(?is)`.")
            Map<String, Pattern> patterns,

            @Doc("Whether the whole match is kept too.") @Default("true")
            boolean groupZero,

            @Doc("Whether every match is taken, with its groups numbered on from those before. With more than 100,000 "
                    + "attributes, the FlowFile fails.")
            @Default("false")
            boolean repeat,

            @Doc("Where all groups of a pattern have names, sets `id.NAME`, and `id` to the whole match. Later matches "
                    + "set `id.NAME.1` and so on.")
            @Default("false")
            boolean namedGroups,

            @Doc("A longer group is cut to so many characters.") @Default("1024") @Min("1")
            int maxLength,

            @Doc(Head.MAX_SIZE_DOC) @Default("1 MB") @Max("1 GB")
            DataSize maxSize,

            @Doc(Head.CHARSET_DOC) @Default("UTF-8") Charset charset) {}

    /** The groups are empty where they go by number. */
    private record Search(String name, Pattern pattern, List<String> groups) {}

    private final Settings settings;
    private final List<Search> searches = new ArrayList<>();

    public ExtractText(Settings settings) {
        this.settings = settings;
        settings.patterns().forEach((name, pattern) -> {
            List<String> groups = GROUP_NAME
                    .matcher(pattern.pattern())
                    .results()
                    .map(group -> group.group(1))
                    .toList();
            searches.add(new Search(name, pattern, groups));
        });
    }

    @Override
    public void apply(FlowFile input, Outputs outputs) throws IOException {
        String text = Head.of(input, settings.maxSize(), settings.charset());
        Map<String, String> found = new HashMap<>();
        for (Search search : searches) {
            GuardedMatcher matcher = new GuardedMatcher(search.pattern()).reset(text);
            for (int earlier = 0; (earlier == 0 || settings.repeat()) && matcher.find(); earlier++) {
                Matcher match = matcher.result();
                if (settings.namedGroups() && search.groups().size() == match.groupCount()) {
                    byName(search, match, earlier, found);
                } else {
                    byNumber(search.name(), match, earlier, found);
                }
                if (found.size() > MAX_ATTRIBUTES) {
                    throw new DataException("The pattern '" + search.name() + "' would set more than " + MAX_ATTRIBUTES
                            + " attributes. Lower 'max-size', or split the text first.");
                }
            }
        }
        outputs.route(input.with(found), found.isEmpty() ? "unmatched" : "matched");
    }

    private void byName(Search search, Matcher match, int earlier, Map<String, String> found) {
        for (String group : search.groups()) {
            put(search.name() + "." + group + (earlier == 0 ? "" : "." + earlier), match.group(group), found);
        }
        if (earlier == 0 && settings.groupZero()) {
            found.put(search.name(), match.group());
        }
    }

    private void byNumber(String name, Matcher match, int earlier, Map<String, String> found) {
        boolean isFirst = earlier == 0 || match.groupCount() == 0;
        for (int group = isFirst && settings.groupZero() ? 0 : 1; group <= match.groupCount(); group++) {
            put(name + "." + (earlier * match.groupCount() + group), match.group(group), found);
        }
        if (earlier == 0 && match.groupCount() > 0) {
            put(name, match.group(1), found);
        }
    }

    private void put(String name, @Nullable String value, Map<String, String> found) {
        if (value != null && !value.isEmpty()) {
            found.put(name, value.substring(0, Math.min(value.length(), settings.maxLength())));
        }
    }
}
