package dev.millrace.processors.core.json;

import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.PathNotFoundException;
import com.jayway.jsonpath.spi.json.JacksonJsonProvider;
import com.jayway.jsonpath.spi.mapper.JacksonMappingProvider;
import dev.millrace.api.DataException;
import dev.millrace.api.GuardedMatcher;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JsonPath, as a setting. */
public final class JsonQuery {
    /** What a path that leads nowhere gives. It is not the same as {@code null}, which a path may lead to. */
    static final Object MISSING = new Object();

    private static final Pattern FILTER_REGEX = Pattern.compile("=~\\s*/((?:\\\\.|[^/\\\\])*+)/([dixmsuU]*)");

    private final String source;
    private final List<Pattern> patterns;

    /** A compiled path keeps the arguments of its functions while it runs, so threads cannot share one. */
    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<JsonPath> path;

    private JsonQuery(String source) {
        this.source = source;
        this.path = ThreadLocal.withInitial(() -> JsonPath.compile(source));
        this.patterns = FILTER_REGEX
                .matcher(source)
                .results()
                .map(regex -> Pattern.compile("(?" + regex.group(2) + ")" + regex.group(1)))
                .toList();
    }

    public static JsonQuery parse(String text) {
        try {
            JsonPath.compile(text);
            return new JsonQuery(text.strip());
        } catch (JsonPathException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "needs a JsonPath such as $.items[0].sku, but is '" + text + "': " + e.getMessage(), e);
        }
    }

    @Nullable
    Object read(Object document) {
        patterns.forEach(pattern -> rehearse(new GuardedMatcher(pattern), document));
        try {
            return path.get().read(document, Library.JACKSON);
        } catch (PathNotFoundException e) {
            return MISSING;
        } catch (JsonPathException e) {
            throw new DataException("The path " + source + " does not suit the document: " + e.getMessage(), e);
        }
    }

    /** The library cannot be made to stop a filter's regular expression, so the guard tries it on every text first. */
    private static void rehearse(GuardedMatcher matcher, @Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            map.values().forEach(each -> rehearse(matcher, each));
        } else if (value instanceof List<?> list) {
            list.forEach(each -> rehearse(matcher, each));
        } else {
            matcher.reset(String.valueOf(value)).matches();
        }
    }

    @Override
    public String toString() {
        return source;
    }

    /** Starts Jackson on first use, and not when a flow is checked. */
    private static final class Library {
        static final Configuration JACKSON = Configuration.builder()
                .jsonProvider(new JacksonJsonProvider(Json.MAPPER))
                .mappingProvider(new JacksonMappingProvider(Json.MAPPER))
                .build();
    }
}
