package dev.millrace.processors.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.api.DataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Fragments;
import dev.millrace.api.Outputs;
import dev.millrace.api.Processor;
import dev.millrace.api.Step;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Min;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Processor(relationships = {"split", "original"})
@Doc("""
        Makes a FlowFile of each element of a JSON list. Each has `fragment.identifier`, `fragment.index` (from 0), \
        `fragment.count` and `segment.original.filename`. A text is written without its quotes. A list that a path \
        of plain names leads to, such as `$` or `$.result.items[*]`, is streamed and may have any size. JSON may be \
        nested 500 levels deep.

        A crash loses and repeats nothing: all splits of one input commit together.""")
@Example(title = "One FlowFile for each item", yaml = "path: $.items")
@Example(title = "Only the large orders", yaml = "path: '$.orders[?(@.total > 1000)]'")
public final class SplitJson implements Step {
    private static final Pattern PLAIN = Pattern.compile("\\$((?:\\.\\w+)*+)(?:\\.?\\[\\*]|\\.\\*)?");

    public record Settings(
            @Doc("A JsonPath that gives a list.") @Default("$")
            JsonQuery path,

            @Doc(Json.NULL_DOC) @Default("") String nullText,

            @Doc("Where the list cannot be streamed, a larger input fails.") @Default("32 MB") @Min("1 B")
            DataSize maxSize,

            @Doc(Fragments.MAX_DOC) @Default("100000") @Min("1")
            int maxSplits) {}

    private final Settings settings;
    private final Optional<List<String>> names;

    public SplitJson(Settings settings) {
        this.settings = settings;
        Matcher plain = PLAIN.matcher(settings.path().toString());
        this.names = plain.matches()
                ? Optional.of(Stream.of(plain.group(1).split("\\.", -1)).skip(1).toList())
                : Optional.empty();
    }

    @Override
    public void apply(FlowFile input, Outputs outputs) throws IOException {
        Optional<Fragments> streamed = names.isEmpty()
                ? Optional.empty()
                : Json.only(input.content(), parser -> stream(parser, names.get(), input, outputs));
        Fragments splits = streamed.isPresent() ? streamed.get() : select(input, outputs);
        outputs.route(splits.route("split", 0), "original");
    }

    @Override
    public boolean splits() {
        return true;
    }

    /** Reads one value to its end, and gives the elements of the list that the names lead to, if they lead to one. */
    private Optional<Fragments> stream(JsonParser parser, List<String> path, FlowFile input, Outputs outputs)
            throws IOException {
        Optional<Fragments> found = Optional.empty();
        if (path.isEmpty() && parser.isExpectedStartArrayToken()) {
            found = Optional.of(fragments(input, outputs));
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                add(Json.value(parser), found.get(), outputs);
            }
        } else if (!path.isEmpty() && parser.isExpectedStartObjectToken()) {
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                if (name.equals(path.get(0))) {
                    found = stream(parser, path.subList(1, path.size()), input, outputs);
                } else {
                    parser.skipChildren();
                }
            }
        } else {
            parser.skipChildren();
        }
        return found;
    }

    private Fragments select(FlowFile input, Outputs outputs) throws IOException {
        Object result = settings.path().read(Json.only(input.content(), settings.maxSize()));
        if (!(result instanceof List<?> list)) {
            throw new DataException("The path " + settings.path()
                    + (JsonQuery.MISSING.equals(result) ? " leads nowhere" : " gives no list") + " in this document.");
        }
        Fragments splits = fragments(input, outputs);
        for (Object element : list) {
            add(element, splits, outputs);
        }
        return splits;
    }

    private Fragments fragments(FlowFile input, Outputs outputs) {
        return new Fragments(input, outputs, settings.maxSplits(), "max-splits");
    }

    private void add(@Nullable Object element, Fragments splits, Outputs outputs) throws IOException {
        splits.add(outputs.content(Json.text(element, settings.nullText()).getBytes(UTF_8)), Map.of());
    }
}
