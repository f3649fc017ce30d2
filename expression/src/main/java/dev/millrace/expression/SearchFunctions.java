package dev.millrace.expression;

import static dev.millrace.expression.Definition.MANY;
import static dev.millrace.expression.Definition.onText;

import dev.millrace.api.GuardedMatcher;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Functions that look for text or a regular expression. */
final class SearchFunctions {
    static final List<Definition> ALL = List.of(
            plain("startsWith", String::startsWith),
            plain("endsWith", String::endsWith),
            plain("contains", String::contains),
            onText("in", 1, MANY, false, SearchFunctions::in),
            onText("indexOf", 1, 1, -1L, (text, arguments) -> (long) text.indexOf(arguments.requiredText(0))),
            onText("lastIndexOf", 1, 1, -1L, (text, arguments) -> (long) text.lastIndexOf(arguments.requiredText(0))),
            matching("find", GuardedMatcher::find),
            matching("matches", GuardedMatcher::matches),
            replacing("replaceFirst", GuardedMatcher::replaceFirst),
            replacing("replaceAll", GuardedMatcher::replaceAll),
            onText("replaceByPattern", 1, 1, null, SearchFunctions::replaceByPattern)
                    .checking(0, SearchFunctions::choices));

    private record Choice(Pattern pattern, String result) {}

    private SearchFunctions() {}

    private static boolean in(String text, Arguments arguments) {
        return IntStream.range(0, arguments.count()).anyMatch(index -> text.equals(arguments.text(index)));
    }

    private static String replaceByPattern(String text, Arguments arguments) {
        return arguments.parsed(0, Objects.requireNonNullElse(arguments.text(0), ""), SearchFunctions::choices).stream()
                .filter(choice ->
                        new GuardedMatcher(choice.pattern()).reset(text).matches())
                .map(Choice::result)
                .findFirst()
                .orElse(text);
    }

    private static List<Choice> choices(String list) {
        return Pattern.compile(",")
                .splitAsStream(list)
                .map(String::trim)
                .filter(pair -> !pair.isEmpty())
                .map(SearchFunctions::choice)
                .toList();
    }

    private static Choice choice(String pair) {
        String[] parts = pair.split(":", -1);
        if (parts.length != 2 || parts[0].isBlank() || parts[1].isBlank()) {
            throw new IllegalArgumentException(
                    "'" + pair + "' should be a regular expression, one colon and its result.");
        }
        return new Choice(Pattern.compile(parts[0]), parts[1]);
    }

    private static Definition plain(String name, BiPredicate<String, String> test) {
        return onText(name, 1, 1, false, (text, arguments) -> {
            String wanted = arguments.text(0);
            return wanted != null && test.test(text, wanted);
        });
    }

    private static Definition matching(String name, Predicate<GuardedMatcher> test) {
        return onText(name, 1, 1, false, (text, arguments) -> {
                    String pattern = arguments.text(0);
                    return pattern != null
                            && test.test(
                                    new GuardedMatcher(arguments.parsed(0, pattern, Pattern::compile)).reset(text));
                })
                .checking(0, Pattern::compile);
    }

    private static Definition replacing(String name, BiFunction<GuardedMatcher, String, String> replace) {
        return onText(name, 2, 2, null, (text, arguments) -> {
                    GuardedMatcher matcher = new GuardedMatcher(arguments.parsed(0, Pattern::compile));
                    return replace.apply(matcher.reset(text), arguments.requiredText(1));
                })
                .checking(0, Pattern::compile);
    }
}
