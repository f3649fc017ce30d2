package dev.millrace.processors.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.millrace.api.Content;
import dev.millrace.api.DataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Workspace;
import dev.millrace.api.settings.DataSize;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** JSON as maps, lists and scalars. It is a class of its own so that Jackson starts only where a flow needs it. */
final class Json {
    static final int MAX_DEPTH = 500;
    static final String MAX_SIZE_DOC = "A larger input fails, since the document is read into memory.";
    static final String NULL_DOC = "The text that stands for a result of `null`.";

    static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .maxStringLength(128 << 20)
                            .build())
                    .build())
            .addModule(new SimpleModule().addDeserializer(Number.class, new ExactNumbers()))
            .build();

    /** Reads from a parser that stands at the first token. */
    @FunctionalInterface
    interface Reading<T> {
        T read(JsonParser parser) throws IOException;
    }

    private Json() {}

    /** The first document of the content. */
    static Object first(Content content, DataSize maxSize) throws IOException {
        requireSize(content, maxSize);
        return parse(content, Json::document);
    }

    /** The document of content that is about to be replaced, so that a second one would be lost. */
    static Object only(Content content, DataSize maxSize) throws IOException {
        requireSize(content, maxSize);
        return only(content, Json::document);
    }

    static <T> T only(Content content, Reading<T> reading) throws IOException {
        return parse(content, parser -> {
            T result = reading.read(parser);
            if (parser.nextToken() != null) {
                throw new DataException("A second JSON document starts" + place(parser.currentTokenLocation())
                        + ". For one on each line, put SplitText first or use a record processor.");
            }
            return result;
        });
    }

    static @Nullable Object value(JsonParser parser) throws IOException {
        return MAPPER.readValue(parser, Object.class);
    }

    static boolean isScalar(@Nullable Object value) {
        return !(value instanceof Map || value instanceof List);
    }

    /** A scalar without quotes, and anything else as JSON. */
    static String text(@Nullable Object value, String nullText) throws IOException {
        return isScalar(value) ? Objects.toString(value, nullText) : MAPPER.writeValueAsString(value);
    }

    static FlowFile replace(FlowFile input, @Nullable Object value, boolean pretty, Workspace workspace)
            throws IOException {
        String text = (pretty ? MAPPER.writerWithDefaultPrettyPrinter() : MAPPER.writer()).writeValueAsString(value);
        return input.withContent(workspace.content(text.getBytes(UTF_8))).with("mime.type", "application/json");
    }

    /** What is wrong, as the end of a sentence. */
    static String fault(JsonProcessingException error) {
        String reason = error instanceof StreamConstraintsException
                        && error.getOriginalMessage().contains("nesting")
                ? "it is nested more than " + MAX_DEPTH + " levels deep"
                : error.getOriginalMessage().replaceAll("(?s) \\((?:start marker|for \\w+ starting) at .*", "");
        return place(error.getLocation()) + ": " + reason + ".";
    }

    private static Object document(JsonParser parser) throws IOException {
        Object document = value(parser);
        if (document == null) {
            throw new DataException("The content is just 'null', and holds no JSON document.");
        }
        return document;
    }

    private static <T> T parse(Content content, Reading<T> reading) throws IOException {
        try (InputStream in = content.open();
                JsonParser parser = MAPPER.createParser(in)) {
            if (parser.nextToken() == null) {
                throw new DataException("The content is empty, and holds no JSON document.");
            }
            return reading.read(parser);
        } catch (JsonProcessingException e) {
            throw new DataException("The content cannot be read as JSON" + fault(e), e);
        } catch (CharConversionException e) {
            throw new DataException("The content is not JSON text: " + e.getMessage() + ". Save it as UTF-8.", e);
        }
    }

    private static void requireSize(Content content, DataSize maxSize) {
        if (content.size() > maxSize.bytes()) {
            throw new DataException("The JSON has " + new DataSize(content.size()).rounded() + ", and 'max-size' is "
                    + maxSize + ". Raise that, or use a record processor, which streams.");
        }
    }

    private static String place(@Nullable JsonLocation location) {
        return location == null || location.getLineNr() < 1
                ? ""
                : " at line " + location.getLineNr() + ", column " + location.getColumnNr();
    }

    /** A fraction is a double, as in NiFi, unless that would round it. */
    private static final class ExactNumbers extends JsonDeserializer<Number> {
        @Override
        public Number deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            if (parser.currentToken() == JsonToken.VALUE_NUMBER_INT) {
                return parser.getNumberValue();
            }
            double near = Double.parseDouble(parser.getText());
            BigDecimal exact = parser.getDecimalValue();
            if (Double.isFinite(near) && BigDecimal.valueOf(near).compareTo(exact) == 0) {
                return near;
            }
            return exact;
        }
    }
}
