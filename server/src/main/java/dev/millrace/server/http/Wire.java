package dev.millrace.server.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import java.lang.invoke.MethodType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a Java type is in the API's JSON. The binding of requests and the OpenAPI document both go by this.
 *
 * <p>A component that is {@code @Nullable} or {@code Optional} may be left out. In a request, so may a list, a map, and
 * one with a {@link Default}. {@link Min} and {@link Max} bound a number, and {@link Doc} describes a component.
 */
sealed interface Wire {
    /** A single value. */
    enum Scalar implements Wire {
        TEXT("string", "", "text", String.class, Path.class),
        ID("string", "uuid", "an id such as 123e4567-e89b-42d3-a456-426614174000", UUID.class),
        BOOLEAN("boolean", "", "true or false", Boolean.class),
        INT("integer", "int32", "a whole number", Integer.class, OptionalInt.class),
        LONG("integer", "int64", "a whole number", Long.class, OptionalLong.class),
        NUMBER("number", "", "a number", Double.class, Float.class, OptionalDouble.class),
        INSTANT("string", "date-time", "a time such as 2026-01-31T09:30:00Z", Instant.class),
        DAY("string", "date", "a day such as 2026-01-31", LocalDate.class),
        DURATION("integer", "milliseconds", "a whole number of milliseconds", Duration.class),
        SIZE("integer", "bytes", "a whole number of bytes", DataSize.class),
        BINARY("string", "byte", "Base64 text", byte[].class),
        ANY("", "", "any JSON", JsonNode.class, Object.class);

        final String jsonType;
        final String format;
        final String wanted;
        final List<Class<?>> classes;

        Scalar(String jsonType, String format, String wanted, Class<?>... classes) {
            this.jsonType = jsonType;
            this.format = format;
            this.wanted = wanted;
            this.classes = List.of(classes);
        }
    }

    /** An enum, whose constants are spelled in lower case with hyphens. */
    record Choice(Class<?> type) implements Wire {
        List<String> names() {
            return Arrays.stream(type.getEnumConstants())
                    .map(constant -> Json.MAPPER.valueToTree(constant).asText())
                    .toList();
        }
    }

    /** A list or a set. */
    record ListOf(Wire item) implements Wire {}

    /** An object with keys of any name. */
    record MapOf(Wire value) implements Wire {}

    /** A record. */
    record Fields(Class<?> type) implements Wire {
        List<Field> fields() {
            return Arrays.stream(type.getRecordComponents()).map(Field::of).toList();
        }
    }

    /** A component of a record. */
    record Field(String name, Wire wire, boolean optional, RecordComponent component) {
        static Field of(RecordComponent component) {
            boolean wrapped = component.getType().equals(Optional.class);
            Type type = wrapped ? argument(component.getGenericType(), 0) : component.getGenericType();
            boolean nullable = component.getAnnotatedType().isAnnotationPresent(Nullable.class)
                    || List.of(OptionalInt.class, OptionalLong.class, OptionalDouble.class)
                            .contains(component.getType());
            return new Field(component.getName(), Wire.of(type), wrapped || nullable, component);
        }

        /** Whether it is a map or a list whose values are {@code @Nullable}. */
        boolean takesNullValues() {
            return (wire instanceof MapOf || wire instanceof ListOf)
                    && component.getAnnotatedType() instanceof AnnotatedParameterizedType generic
                    && Arrays.stream(generic.getAnnotatedActualTypeArguments())
                            .anyMatch(argument -> argument.isAnnotationPresent(Nullable.class));
        }

        boolean isRequiredInRequest() {
            return !optional && defaultValue().isEmpty() && !(wire instanceof ListOf || wire instanceof MapOf);
        }

        Optional<String> doc() {
            return Optional.ofNullable(component.getAnnotation(Doc.class)).map(Doc::value);
        }

        Optional<String> defaultValue() {
            return Optional.ofNullable(component.getAnnotation(Default.class)).map(Default::value);
        }

        Optional<Long> min() {
            return Optional.ofNullable(component.getAnnotation(Min.class)).flatMap(min -> number(min.value()));
        }

        Optional<Long> max() {
            return Optional.ofNullable(component.getAnnotation(Max.class)).flatMap(max -> number(max.value()));
        }

        /** A record that is also a flow's settings may have bounds with units, which only a flow checks. */
        private static Optional<Long> number(String bound) {
            return bound.matches("-?\\d+") ? Optional.of(Long.parseLong(bound)) : Optional.empty();
        }
    }

    static Wire of(Type type) {
        if (type instanceof ParameterizedType generic && generic.getRawType() instanceof Class<?> raw) {
            if (Collection.class.isAssignableFrom(raw)) {
                return new ListOf(of(argument(type, 0)));
            }
            if (Map.class.isAssignableFrom(raw)) {
                return new MapOf(of(argument(type, 1)));
            }
        } else if (type instanceof Class<?> plain) {
            Class<?> boxed = MethodType.methodType(plain).wrap().returnType();
            for (Scalar scalar : Scalar.values()) {
                if (scalar.classes.contains(boxed)) {
                    return scalar;
                }
            }
            if (plain.isArray()) {
                return new ListOf(of(plain.getComponentType()));
            }
            if (plain.isEnum()) {
                return new Choice(plain);
            }
            if (plain.isRecord()) {
                return new Fields(plain);
            }
        }
        throw new IllegalStateException("The API cannot carry the type " + type.getTypeName() + ".");
    }

    private static Type argument(Type generic, int index) {
        return ((ParameterizedType) generic).getActualTypeArguments()[index];
    }
}
