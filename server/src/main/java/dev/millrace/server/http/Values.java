package dev.millrace.server.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.millrace.flow.model.Suggestions;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** Checks JSON against a {@link Wire} and fills in defaults. A refusal names the field, and never quotes its value. */
final class Values {
    private Values() {}

    /** What text in a URL or an annotation means. Text that does not fit stays text, for the check to refuse. */
    static JsonNode parse(Wire wire, String text) {
        String type = wire instanceof Wire.Scalar scalar ? scalar.jsonType : "";
        if (type.equals("boolean") && text.matches("true|false")) {
            return BooleanNode.valueOf(text.equals("true"));
        } else if (type.equals("integer")
                && text.matches("-?\\d{1,19}")
                && new BigDecimal(text).toBigInteger().bitLength() < Long.SIZE) {
            return LongNode.valueOf(Long.parseLong(text));
        } else if (type.equals("number") && text.matches("-?\\d{1,18}(\\.\\d{1,18})?")) {
            return DecimalNode.valueOf(new BigDecimal(text));
        }
        return TextNode.valueOf(text);
    }

    static JsonNode checked(Wire wire, JsonNode value, String at) {
        if (wire instanceof Wire.Fields shape) {
            return record(shape, value, at);
        } else if (wire instanceof Wire.MapOf map) {
            return map(map, false, value, at);
        } else if (wire instanceof Wire.ListOf list) {
            expect(value.isArray(), at, "a list");
            ArrayNode items = Json.MAPPER.createArrayNode();
            value.forEach(item -> items.add(checked(list.item(), item, at + "[" + items.size() + "]")));
            return items;
        } else if (wire instanceof Wire.Choice choice) {
            List<String> names = choice.names();
            expect(value.isTextual() && names.contains(value.asText()), at, "one of " + Suggestions.quoted(names));
        } else if (wire instanceof Wire.Scalar scalar) {
            expect(fits(scalar, value), at, scalar.wanted);
        }
        return value;
    }

    private static boolean fits(Wire.Scalar scalar, JsonNode value) {
        return switch (scalar) {
            case TEXT -> value.isTextual();
            case BOOLEAN -> value.isBoolean();
            case INT -> value.isIntegralNumber() && value.canConvertToInt();
            case LONG, DURATION, SIZE -> value.isIntegralNumber() && value.canConvertToLong();
            case NUMBER -> value.isNumber() && Double.isFinite(value.asDouble());
            case ID, INSTANT, DAY, BINARY -> value.isTextual() && converts(value, scalar.classes.get(0));
            case ANY -> true;
        };
    }

    private static boolean converts(JsonNode value, Class<?> type) {
        try {
            return Json.MAPPER.convertValue(value, type) != null;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private static JsonNode map(Wire.MapOf map, boolean takesNull, JsonNode value, String at) {
        expect(value.isObject(), at, "an object");
        ObjectNode entries = Json.MAPPER.createObjectNode();
        for (Map.Entry<String, JsonNode> entry : value.properties()) {
            JsonNode each = entry.getValue();
            entries.set(
                    entry.getKey(),
                    takesNull && each.isNull() ? each : checked(map.value(), each, inside(at, entry.getKey())));
        }
        return entries;
    }

    private static JsonNode record(Wire.Fields shape, JsonNode value, String at) {
        expect(value.isObject(), at, "an object");
        List<Wire.Field> fields = shape.fields();
        List<String> names = fields.stream().map(Wire.Field::name).toList();
        for (Map.Entry<String, JsonNode> entry : value.properties()) {
            if (!names.contains(entry.getKey())) {
                String place = inside(at, entry.getKey());
                throw ApiException.badField(
                        place, "The request takes no '" + place + "'." + Suggestions.hint(entry.getKey(), names));
            }
        }
        ObjectNode filled = Json.MAPPER.createObjectNode();
        for (Wire.Field field : fields) {
            String place = inside(at, field.name());
            if (value.hasNonNull(field.name())) {
                filled.set(field.name(), field(field, value.get(field.name()), place));
            } else if (field.defaultValue().isPresent()) {
                filled.set(
                        field.name(), parse(field.wire(), field.defaultValue().get()));
            } else if (field.isRequiredInRequest()) {
                throw ApiException.badField(place, "The request needs '" + place + "'.");
            } else if (!field.optional()) {
                filled.set(
                        field.name(), field.wire() instanceof Wire.ListOf ? filled.arrayNode() : filled.objectNode());
            }
        }
        return filled;
    }

    private static JsonNode field(Wire.Field field, JsonNode given, String at) {
        if (field.wire() instanceof Wire.MapOf map) {
            return map(map, field.takesNullValues(), given, at);
        }
        JsonNode value = checked(field.wire(), given, at);
        if (value.isNumber()) {
            field.min().ifPresent(min -> expect(value.asDouble() >= (double) min, at, "at least " + min));
            field.max().ifPresent(max -> expect(value.asDouble() <= (double) max, at, "at most " + max));
        }
        return value;
    }

    private static String inside(String at, String key) {
        return at.isEmpty() ? key : at + "." + key;
    }

    private static void expect(boolean met, String at, String wanted) {
        if (!met) {
            throw ApiException.badField(at, "'" + at + "' must be " + wanted + ".");
        }
    }
}
