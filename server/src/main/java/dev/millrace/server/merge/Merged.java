package dev.millrace.server.merge;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;

/** The two ways in which nodes' lists become one. */
public final class Merged {
    private Merged() {}

    /** One item for each key, in the order of first appearance. */
    public static <R, T> List<T> byKey(
            List<R> answers, Function<R, List<T>> items, Function<T, Object> key, BinaryOperator<T> combine) {
        Map<Object, T> merged = new LinkedHashMap<>();
        answers.forEach(answer -> items.apply(answer).forEach(item -> merged.merge(key.apply(item), item, combine)));
        return List.copyOf(merged.values());
    }

    public static <R, T> Stream<T> all(List<R> answers, Function<R, List<T>> items) {
        return answers.stream().flatMap(answer -> items.apply(answer).stream());
    }
}
