package dev.millrace.server.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Describes routes and their records as an OpenAPI 3.1 document. */
public final class OpenApi {
    private static final String JSON = "application/json";

    private final Map<String, Class<?>> types = new TreeMap<>();
    private final Map<String, ObjectNode> schemas = new TreeMap<>();

    private OpenApi() {}

    /** The document of a server that is reached under a path prefix, or under "". */
    public static String document(List<Route<?, ?>> routes, String prefix) throws JsonProcessingException {
        return Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(new OpenApi().describe(routes, prefix))
                + "\n";
    }

    static Route<None, Raw> route(List<Route<?, ?>> routes, Gate gate) {
        return Route.get(
                "/openapi.json",
                Role.VIEWER,
                "Gives this document.",
                None.class,
                Raw.class,
                (none, call) -> Raw.text(JSON, document(routes, gate.prefixSeenBy(call.http()))));
    }

    private ObjectNode describe(List<Route<?, ?>> routes, String prefix) {
        ObjectNode document = object().put("openapi", "3.1.0");
        document.putObject("info").put("title", "Millrace").put("version", "1");
        document.putArray("servers").addObject().put("url", prefix + Route.API);
        document.putArray("security").addObject().putArray("token");
        // Responses go first, as a record that is also a request is described by what a response always has.
        reference(ApiError.class, false);
        routes.stream()
                .filter(route -> route.response() != None.class && route.response() != Raw.class)
                .forEach(route -> reference(route.response(), false));
        ObjectNode paths = document.putObject("paths");
        Set<String> seen = new HashSet<>();
        for (Route<?, ?> route : routes.stream()
                .sorted(Comparator.<Route<?, ?>, String>comparing(Route::path).thenComparing(Route::method))
                .toList()) {
            boolean atRoot = !route.path().startsWith(Route.API);
            String path = atRoot ? route.path() : route.path().substring(Route.API.length());
            if (!seen.add(route.method() + path)) {
                throw new IllegalStateException("There are two routes " + route + ".");
            }
            ObjectNode item = paths.withObjectProperty(path);
            if (atRoot) {
                item.putArray("servers").addObject().put("url", prefix.isEmpty() ? "/" : prefix);
            }
            item.set(route.method().name().toLowerCase(Locale.ROOT), operation(route));
        }
        ObjectNode components = document.putObject("components");
        components
                .putObject("securitySchemes")
                .putObject("token")
                .put("type", "http")
                .put("scheme", "bearer");
        content(
                components.putObject("responses").putObject("Refusal").put("description", "A fault."),
                JSON,
                reference(ApiError.class, false));
        components.putObject("schemas").setAll(schemas);
        return document;
    }

    private ObjectNode operation(Route<?, ?> route) {
        ObjectNode operation = object().put("summary", route.summary())
                .put("x-role", route.role().name().toLowerCase(Locale.ROOT));
        if (route.role() == Role.ANYONE) {
            operation.putArray("security");
        }
        List<Wire.Field> fields = new Wire.Fields(route.request()).fields();
        List<Wire.Field> inBody = fields.stream()
                .filter(field -> route.method().hasBody() && !route.hasInPath(field.name()))
                .toList();
        for (Wire.Field field : fields) {
            if (!inBody.contains(field)) {
                operation.withArrayProperty("parameters").add(parameter(field, route.hasInPath(field.name())));
            }
        }
        if (!inBody.isEmpty()) {
            content(
                    operation
                            .putObject("requestBody")
                            .put("required", inBody.stream().anyMatch(Wire.Field::isRequiredInRequest)),
                    JSON,
                    inBody.size() == fields.size() ? reference(route.request(), true) : fields(inBody, true));
        }
        ObjectNode responses = operation.putObject("responses");
        ObjectNode done = responses
                .putObject(route.response() == None.class ? "204" : "200")
                .put("description", "Done.");
        if (route.response() == Raw.class) {
            content(done, "*/*", object().put("type", "string").put("format", "binary"));
        } else if (route.response() != None.class) {
            content(done, JSON, reference(route.response(), false));
        }
        responses.putObject("default").put("$ref", "#/components/responses/Refusal");
        return operation;
    }

    private ObjectNode parameter(Wire.Field field, boolean inPath) {
        ObjectNode parameter = object().put("name", field.name())
                .put("in", inPath ? "path" : "query")
                .put("required", inPath || field.isRequiredInRequest());
        field.doc().ifPresent(doc -> parameter.put("description", doc));
        return parameter.set("schema", bounded(field, true));
    }

    private static void content(ObjectNode owner, String type, ObjectNode schema) {
        owner.putObject("content").putObject(type).set("schema", schema);
    }

    private ObjectNode reference(Class<?> type, boolean request) {
        String name = type.getSimpleName();
        Class<?> known = types.putIfAbsent(name, type);
        if (known == null) {
            schemas.put(name, fields(new Wire.Fields(type).fields(), request));
        } else if (!known.equals(type)) {
            throw new IllegalStateException(
                    known.getName() + " and " + type.getName() + " have one name in the API. Rename one of them.");
        }
        return object().put("$ref", "#/components/schemas/" + name);
    }

    private ObjectNode fields(List<Wire.Field> fields, boolean request) {
        ObjectNode schema = object().put("type", "object");
        ObjectNode properties = schema.putObject("properties");
        for (Wire.Field field : fields) {
            ObjectNode property = bounded(field, request);
            field.doc().ifPresent(doc -> property.put("description", doc));
            properties.set(field.name(), property);
            if (request ? field.isRequiredInRequest() : !field.optional()) {
                schema.withArrayProperty("required").add(field.name());
            }
        }
        return schema;
    }

    private ObjectNode bounded(Wire.Field field, boolean request) {
        ObjectNode schema = schema(field.wire(), request);
        if (field.takesNullValues()) {
            String values = field.wire() instanceof Wire.ListOf ? "items" : "additionalProperties";
            ArrayNode either = schema.arrayNode().add(schema.get(values));
            either.addObject().put("type", "null");
            schema.putObject(values).set("anyOf", either);
        }
        field.min().ifPresent(min -> schema.put("minimum", min));
        field.max().ifPresent(max -> schema.put("maximum", max));
        if (request) {
            field.defaultValue().ifPresent(text -> schema.set("default", Values.parse(field.wire(), text)));
        }
        return schema;
    }

    private ObjectNode schema(Wire wire, boolean request) {
        ObjectNode schema = object();
        if (wire instanceof Wire.Fields record) {
            return reference(record.type(), request);
        } else if (wire instanceof Wire.ListOf list) {
            schema.put("type", "array").set("items", schema(list.item(), request));
        } else if (wire instanceof Wire.MapOf map) {
            schema.put("type", "object").set("additionalProperties", schema(map.value(), request));
        } else if (wire instanceof Wire.Choice choice) {
            ArrayNode names = schema.put("type", "string").putArray("enum");
            choice.names().forEach(names::add);
        } else if (wire instanceof Wire.Scalar scalar && scalar != Wire.Scalar.ANY) {
            schema.put("type", scalar.jsonType);
            if (!scalar.format.isEmpty()) {
                schema.put("format", scalar.format);
            }
        }
        return schema;
    }

    private static ObjectNode object() {
        return Json.MAPPER.createObjectNode();
    }
}
