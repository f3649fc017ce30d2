package dev.millrace.processors.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Log;
import dev.millrace.api.Outputs;
import dev.millrace.api.Processor;
import dev.millrace.api.Step;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Min;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Processor(relationships = {"matched", "unmatched"})
@Doc("""
        Copies values from a JSON document to attributes, or replaces the document with one of its parts. Only the \
        latter can give `unmatched`, where the path leads nowhere. JSON may be nested 500 levels deep.

        A crash loses and repeats nothing.""")
@Example(title = "Take two attributes from an order", yaml = """
        paths:
          order.id: $.id
          country: $.customer.address.country""")
@Example(title = "Unwrap an API's answer", yaml = "{destination: content, paths: {data: $.result.data}}")
public final class EvaluateJsonPath implements Step {
    /** What a path may lead to. */
    public enum Returns {
        AUTO,
        JSON,
        SCALAR
    }

    /** What becomes of an attribute whose path leads nowhere. */
    public enum Missing {
        EMPTY,
        WARN,
        SKIP
    }

    public record Settings(
            @Doc("JsonPaths, by the name of the attribute. For the content there is one, under any name.")
            Map<String, JsonQuery> paths,

            @Doc("Where the results go.") @Default("attribute")
            Destination destination,

            @Doc("With `scalar`, an object or a list fails the FlowFile. `auto` is `scalar` for attributes and `json` "
                    + "for the content.")
            @Default("auto")
            Returns returns,

            @Doc("Where a path leads nowhere, its attribute is made `empty`, is made so with a warning in the log, or "
                    + "is skipped.")
            @Default("empty")
            Missing missing,

            @Doc(Json.NULL_DOC) @Default("") String nullText,

            @Doc(Json.MAX_SIZE_DOC) @Default("32 MB") @Min("1 B")
            DataSize maxSize)
            implements Checked {
        @Override
        public void check(Findings findings) {
            if (destination == Destination.CONTENT && paths.size() != 1) {
                findings.error("paths", "The content takes exactly one path, but 'paths' has " + paths.size() + ".");
            }
        }
    }

    private final Settings settings;
    private final Log log;

    public EvaluateJsonPath(Settings settings, Context context) {
        this.settings = settings;
        this.log = context.log();
    }

    @Override
    public void apply(FlowFile input, Outputs outputs) throws IOException {
        if (settings.destination() == Destination.CONTENT) {
            Object document = Json.only(input.content(), settings.maxSize());
            String text = text(settings.paths().values().iterator().next(), document, input);
            if (text == null) {
                outputs.route(input, "unmatched");
            } else {
                outputs.route(input.withContent(outputs.content(text.getBytes(UTF_8))), "matched");
            }
            return;
        }
        Object document = Json.first(input.content(), settings.maxSize());
        Map<String, String> attributes = new HashMap<>();
        for (Map.Entry<String, JsonQuery> path : settings.paths().entrySet()) {
            String text = text(path.getValue(), document, input);
            if (text != null || settings.missing() != Missing.SKIP) {
                attributes.put(path.getKey(), text == null ? "" : text);
            }
        }
        outputs.route(input.with(attributes), "matched");
    }

    private @Nullable String text(JsonQuery path, Object document, FlowFile input) throws IOException {
        Object value = path.read(document);
        if (JsonQuery.MISSING.equals(value)) {
            if (settings.missing() == Missing.WARN) {
                log.warn("The path " + path + " leads nowhere in FlowFile " + input.id() + ".");
            }
            return null;
        }
        boolean scalarsOnly = settings.returns() == Returns.SCALAR
                || (settings.returns() == Returns.AUTO && settings.destination() == Destination.ATTRIBUTE);
        if (scalarsOnly && !Json.isScalar(value)) {
            throw new DataException("The path " + path + " gives " + (value instanceof Map ? "an object" : "a list")
                    + ". Set 'returns: json' to take that as it is.");
        }
        return Json.text(value, settings.nullText());
    }
}
