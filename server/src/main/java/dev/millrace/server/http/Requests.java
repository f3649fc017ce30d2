package dev.millrace.server.http;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gathers a request's path, query and body into its route's record. */
final class Requests {
    private Requests() {}

    static <Q extends Record> Q bind(Route<Q, ?> route, Context http) throws IOException {
        Wire.Fields shape = new Wire.Fields(route.request());
        ObjectNode given = route.method().hasBody() ? body(route, http) : query(route, shape, http);
        for (Wire.Field field : shape.fields()) {
            if (route.hasInPath(field.name())) {
                given.set(field.name(), Values.parse(field.wire(), http.pathParam(field.name())));
            }
        }
        try {
            return Json.MAPPER.treeToValue(Values.checked(shape, given, ""), route.request());
        } catch (ValueInstantiationException e) {
            if (e.getCause() instanceof IllegalArgumentException refusal) {
                throw ApiException.badRequest(String.valueOf(refusal.getMessage()));
            }
            throw e.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(e);
        }
    }

    private static ObjectNode query(Route<?, ?> route, Wire.Fields shape, Context http) {
        if (http.req().getContentLengthLong() > 0 || http.header("Transfer-Encoding") != null) {
            throw ApiException.badRequest(route + " takes its values in the query, and has no body.");
        }
        ObjectNode given = Json.MAPPER.createObjectNode();
        for (Map.Entry<String, List<String>> parameter : http.queryParamMap().entrySet()) {
            String name = parameter.getKey();
            List<String> values = parameter.getValue();
            Optional<Wire> wire = shape.fields().stream()
                    .filter(field -> field.name().equals(name))
                    .map(Wire.Field::wire)
                    .findFirst();
            if (wire.isEmpty()) {
                // Load balancers and login providers add parameters of their own to the routes that they call.
                if (route.role() != Role.ANYONE && !name.isEmpty()) {
                    given.set(name, TextNode.valueOf(""));
                }
            } else if (wire.get() instanceof Wire.ListOf list) {
                ArrayNode items = given.putArray(name);
                values.forEach(value -> items.add(Values.parse(list.item(), value)));
            } else if (values.size() == 1) {
                given.set(name, Values.parse(wire.get(), values.get(0)));
            } else {
                throw ApiException.badField(name, "The query needs one value for '" + name + "', in URL encoding.");
            }
        }
        return given;
    }

    private static ObjectNode body(Route<?, ?> route, Context http) throws IOException {
        String query = http.queryString();
        if (query != null && !query.isEmpty()) {
            throw ApiException.badRequest(route + " takes its values as a JSON body, and not in the query.");
        }
        byte[] bytes = read(route.maxBodyBytes(), http);
        if (bytes.length == 0) {
            return Json.MAPPER.createObjectNode();
        }
        // Another site's page cannot send this type without asking first.
        if (!String.valueOf(http.contentType()).matches("(?i)application/json\\s*(;.*)?")) {
            throw new ApiException(415, "wrong-type", "Send the body with 'Content-Type: application/json'.");
        }
        if (!(parse(bytes) instanceof ObjectNode object)) {
            throw ApiException.badRequest("The body must be a JSON object.");
        }
        return object;
    }

    private static byte[] read(int limit, Context http) {
        if (http.req().getContentLengthLong() <= limit) {
            try {
                byte[] bytes = http.req().getInputStream().readNBytes(limit + 1);
                if (bytes.length <= limit) {
                    return bytes;
                }
            } catch (IOException e) {
                throw ApiException.badRequest("The body did not arrive whole.");
            }
        }
        throw new ApiException(
                413, "too-large", "The body has more than " + limit + " bytes, which is the limit here.");
    }

    /** The parser's own messages quote the body, which may hold a secret. */
    private static JsonNode parse(byte[] bytes) {
        try {
            return Json.MAPPER.readTree(bytes);
        } catch (StreamConstraintsException e) {
            throw ApiException.badRequest("The body is nested more than " + Json.MAX_DEPTH
                    + " levels deep, or has a key or a number that is far too long.");
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw ApiException.badRequest((e.getOriginalMessage().startsWith("Duplicate")
                            ? "The body has a key twice"
                            : "The body is not JSON")
                    + (at == null ? "." : ": see line " + at.getLineNr() + ", column " + at.getColumnNr() + "."));
        } catch (IOException e) {
            throw ApiException.badRequest("The body is not UTF-8 text.");
        }
    }
}
