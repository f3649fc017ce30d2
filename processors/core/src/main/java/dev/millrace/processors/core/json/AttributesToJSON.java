package dev.millrace.processors.core.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.GuardedMatcher;
import dev.millrace.api.Outputs;
import dev.millrace.api.Processor;
import dev.millrace.api.Step;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Processor
@Doc("""
        Writes attributes as a JSON object, to the attribute `JSONAttributes` or in place of the content. The listed \
        ones come first, in their order, and the others by name.

        A crash loses and repeats nothing.""")
@Example(title = "Make a notice of a file", yaml = "{attributes: [filename, fileSize], destination: content}")
public final class AttributesToJSON implements Step {
    private static final Set<String> CORE = Set.of(
            "uuid",
            "filename",
            "path",
            "absolute.path",
            "priority",
            "mime.type",
            "discard.reason",
            "alternate.identifier");

    public record Settings(
            @Doc("The attributes to write. With neither this nor `pattern`, all are written.")
            List<String> attributes,

            @Doc("Also writes the attributes whose whole names match.")
            Optional<Pattern> pattern,

            @Doc("Whether writing all attributes includes `uuid`, `filename`, `path`, `mime.type` and their like.")
            @Default("true")
            boolean core,

            @Doc("Whether a listed attribute that is missing is written as `null`, and not as empty text.")
            @Default("false")
            boolean missingAsNull,

            @Doc(
                    "Whether a value in `{…}` or `[…]` is written as JSON and not as text. If it is no JSON, the FlowFile fails.")
            @Default("false")
            boolean nested,

            @Doc("Where the JSON goes.") @Default("attribute")
            Destination destination,

            @Doc("Indents the content for people to read.") @Default("false")
            boolean pretty) {}

    private final Settings settings;

    public AttributesToJSON(Settings settings) {
        this.settings = settings;
    }

    @Override
    public void apply(FlowFile input, Outputs outputs) throws IOException {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (String name : names(input)) {
            String value = input.attribute(name);
            object.put(name, value != null ? value(name, value) : settings.missingAsNull() ? null : "");
        }
        outputs.route(
                settings.destination() == Destination.CONTENT
                        ? Json.replace(input, object, settings.pretty(), outputs)
                        : input.with("JSONAttributes", Json.text(object, "")),
                "success");
    }

    private List<String> names(FlowFile input) {
        List<String> names = new ArrayList<>(settings.attributes());
        Optional<GuardedMatcher> matcher = settings.pattern().map(GuardedMatcher::new);
        if (matcher.isPresent() || names.isEmpty()) {
            for (String name : Expression.Scope.of(input).names()) {
                if (matcher.isPresent()
                        ? matcher.get().reset(name).matches()
                        : settings.core() || !CORE.contains(name)) {
                    names.add(name);
                }
            }
        }
        return names;
    }

    private Object value(String name, String value) {
        String text = value.strip();
        boolean enclosed = (text.startsWith("{") && text.endsWith("}")) || (text.startsWith("[") && text.endsWith("]"));
        if (!settings.nested() || !enclosed) {
            return value;
        }
        try {
            return Json.MAPPER
                    .readerFor(Object.class)
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readValue(text);
        } catch (JsonProcessingException e) {
            throw new DataException("The attribute '" + name + "' cannot be read as JSON" + Json.fault(e), e);
        }
    }
}
