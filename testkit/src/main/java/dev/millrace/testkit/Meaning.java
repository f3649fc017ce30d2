package dev.millrace.testkit;

import dev.millrace.api.Expression;
import dev.millrace.flow.plan.Definition;
import dev.millrace.flow.plan.Factory;
import dev.millrace.flow.plan.Plan;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spells out what a plan does, with every default and parameter filled in, so that two ways to write it compare equal. */
public final class Meaning {
    private Meaning() {}

    /** A line for each processor, service and connection, in sorted order. */
    public static List<String> of(Plan plan) {
        return Stream.of(plan.processors(), plan.services(), plan.connections())
                .flatMap(List::stream)
                .map(Meaning::spell)
                .sorted()
                .toList();
    }

    private static String spell(@Nullable Object value) {
        if (value instanceof Definition definition) {
            return spell(definition.settingsAs(Object.class)) + definition.faults();
        } else if (value instanceof Optional<?> optional) {
            return optional.map(Meaning::spell).orElse("none");
        } else if (value instanceof Map<?, ?> map) {
            return spell(map.entrySet().stream()
                    .map(entry -> List.of(entry.getKey(), entry.getValue()))
                    .toList());
        } else if (value instanceof Collection<?> items) {
            Stream<String> each = items.stream().map(Meaning::spell);
            return (items instanceof Set ? each.sorted() : each).toList().toString();
        } else if (value instanceof Expression expression) {
            return expression.source();
        } else if (value == null || !(value instanceof Record || printsOnlyItsIdentity(value))) {
            // The text of a date format names one of its parts by identity.
            return String.valueOf(value).replaceAll("(?<=Parser)@\\p{XDigit}+", "");
        }
        return value instanceof Factory || value.getClass().isHidden() ? "code" : parts(value);
    }

    private static boolean printsOnlyItsIdentity(Object value) {
        return value.toString().equals(value.getClass().getName() + "@" + Integer.toHexString(value.hashCode()));
    }

    /** All of a record. Of a service or the like, the settings and texts that it was made from. */
    private static String parts(Object value) {
        List<String> parts = new ArrayList<>();
        for (Field field : value.getClass().getDeclaredFields()) {
            boolean wanted = value instanceof Record || field.getType().isRecord() || field.getType() == String.class;
            if (wanted && !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                try {
                    parts.add(field.getName() + "=" + spell(field.get(value)));
                } catch (IllegalAccessException e) {
                    throw new IllegalStateException(e);
                }
            }
        }
        return value.getClass().getSimpleName() + parts;
    }
}
