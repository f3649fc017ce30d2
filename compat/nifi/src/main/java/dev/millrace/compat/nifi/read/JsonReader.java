package dev.millrace.compat.nifi.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import java.io.CharConversionException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads JSON into a tree in which every value knows its line. */
final class JsonReader {
    /** These objects are most of a file. All that is kept of one is the list of its sensitive properties. */
    private static final String DESCRIPTORS = "propertyDescriptors";

    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final String file;
    private final JsonParser parser;

    private JsonReader(String file, JsonParser parser) {
        this.file = file;
        this.parser = parser;
    }

    static Node read(String file, byte[] bytes) throws IOException {
        try (JsonParser parser = JSON.createParser(bytes)) {
            return new JsonReader(file, parser).document();
        }
    }

    private Node document() throws IOException {
        try {
            if (parser.nextToken() == null) {
                throw new MalformedException(new Location(file, 1, 1), "The file holds no flow: it is empty.");
            }
            Node root = value(0);
            if (parser.nextToken() != null) {
                throw new MalformedException(here(), "More text follows the end of the flow. A file holds one flow.");
            }
            return root;
        } catch (CharConversionException e) {
            throw new MalformedException(reached(), "The file is not UTF-8 text. Save it as UTF-8.");
        } catch (JsonProcessingException e) {
            throw new MalformedException(reached(), explain(e.getOriginalMessage()));
        }
    }

    private static String explain(String message) {
        if (message.startsWith("Unexpected end-of-input")) {
            return "The file ends in the middle of the flow. Export it again.";
        }
        if (message.contains("UTF-8")) {
            return "The file is not UTF-8 text. Save it as UTF-8.";
        }
        if (message.startsWith("Unrecognized token")) {
            // The parser's words would quote the token, which may be a password.
            return "This is not valid JSON: text needs double quotes around it.";
        }
        return "This is not valid JSON: "
                + message.replaceAll("(?s)( \\((for \\w+ starting|start marker|not rec)|: enable ).*", "") + ".";
    }

    private Node value(int depth) throws IOException {
        Location start = here();
        if (depth > NifiFile.MAX_DEPTH) {
            throw NifiFile.tooDeep(start);
        }
        if (parser.hasToken(JsonToken.START_ARRAY)) {
            List<Node> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                if (!parser.hasToken(JsonToken.VALUE_NULL)) {
                    items.add(value(depth + 1));
                }
            }
            return new Node.Items(items, start);
        }
        if (parser.hasToken(JsonToken.START_OBJECT)) {
            List<Node.Field> fields = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                String key = parser.currentName();
                Location place = here();
                JsonToken first = parser.nextToken();
                if (first == JsonToken.START_OBJECT && key.equals(DESCRIPTORS) && !isInParameterContexts()) {
                    fields.add(new Node.Field("sensitiveProperties", place, sensitive(value(depth + 1))));
                } else if (first != JsonToken.VALUE_NULL) {
                    fields.add(new Node.Field(key, place, value(depth + 1)));
                }
            }
            return new Node.Fields(fields, start);
        }
        return new Node.Text(parser.getText(), start);
    }

    private static Node sensitive(Node descriptors) {
        Element all = new Element((Node.Fields) descriptors);
        List<Node> names = all.keys().stream()
                .filter(name -> all.object(name).text("sensitive", "").equals("true"))
                .<Node>map(name -> new Node.Text(name, all.placeOf(name)))
                .toList();
        return new Node.Items(names, descriptors.location());
    }

    /** There the keys are names that users chose. */
    private boolean isInParameterContexts() {
        return "parameterContexts"
                .equals(parser.getParsingContext().getParent().getParent().getCurrentName());
    }

    private Location here() {
        return place(parser.currentTokenLocation());
    }

    private Location reached() {
        return place(parser.currentLocation());
    }

    private Location place(JsonLocation at) {
        return new Location(file, Math.max(1, at.getLineNr()), Math.max(1, at.getColumnNr()));
    }
}
