package dev.millrace.flow.settings;

import dev.millrace.api.Expression;
import dev.millrace.expression.Expressions;
import dev.millrace.flow.model.Suggestions;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Reads the settings that are written as one piece of text. A refusal continues a sentence that names the setting. */
public final class Scalars {
    private static final Map<Class<?>, Function<String, Object>> PLAIN = Map.ofEntries(
            Map.entry(String.class, text -> text),
            Map.entry(boolean.class, Scalars::truth),
            Map.entry(Boolean.class, Scalars::truth),
            Map.entry(int.class, text -> whole(text, Integer.SIZE).intValue()),
            Map.entry(Integer.class, text -> whole(text, Integer.SIZE).intValue()),
            Map.entry(long.class, text -> whole(text, Long.SIZE).longValue()),
            Map.entry(Long.class, text -> whole(text, Long.SIZE).longValue()),
            Map.entry(double.class, Scalars::number),
            Map.entry(Double.class, Scalars::number),
            Map.entry(Duration.class, Durations::parse),
            Map.entry(Pattern.class, Scalars::pattern),
            Map.entry(Path.class, Scalars::path),
            Map.entry(Charset.class, Scalars::charset),
            Map.entry(ZoneId.class, Scalars::zone));

    private Scalars() {}

    /** Makes a value from its text, or throws {@link IllegalArgumentException}. */
    @FunctionalInterface
    public interface Parser {
        Object parse(String text, Clock clock);
    }

    static Optional<Parser> parser(Class<?> type) {
        Function<String, Object> plain = PLAIN.get(type);
        if (plain != null) {
            return Optional.of((text, clock) -> plain.apply(text));
        }
        if (type == Expression.class) {
            return Optional.of(Expressions::parse);
        }
        Optional<Parser> own = Arrays.stream(type.getDeclaredMethods())
                .filter(method -> method.getName().equals("parse")
                        && Modifier.isStatic(method.getModifiers())
                        && Modifier.isPublic(method.getModifiers())
                        && Arrays.equals(method.getParameterTypes(), new Class<?>[] {String.class}))
                .findFirst()
                .map(method -> (text, clock) -> invoke(method, text));
        return own.isEmpty() && type.isEnum() ? Optional.of((text, clock) -> constant(type, text)) : own;
    }

    /** An enum's constants as a flow spells them. */
    public static List<String> choices(Class<?> type) {
        return Arrays.stream(type.getEnumConstants())
                .map(constant -> spell(((Enum<?>) constant).name()))
                .toList();
    }

    private static String spell(String constant) {
        return constant.strip().toLowerCase(Locale.ROOT).replace('_', '-').replace(' ', '-');
    }

    private static Object constant(Class<?> type, String text) {
        List<String> choices = choices(type);
        int index = choices.indexOf(spell(text));
        if (index < 0) {
            String hint =
                    Suggestions.closest(text, choices).map(Suggestions::offer).orElse("");
            throw new IllegalArgumentException(
                    "must be one of " + Suggestions.quoted(choices) + ", but is '" + text + "'." + hint);
        }
        return type.getEnumConstants()[index];
    }

    private static Object invoke(Method parse, String text) {
        try {
            parse.trySetAccessible();
            return parse.invoke(null, text);
        } catch (InvocationTargetException e) {
            throw new IllegalArgumentException(Failures.message(e), e);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(parse + " must be public.", e);
        }
    }

    private static Boolean truth(String text) {
        return switch (spell(text)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new IllegalArgumentException("must be 'true' or 'false', but is '" + text + "'.");
        };
    }

    private static BigInteger whole(String text, int bits) {
        try {
            BigInteger number = new BigInteger(text.strip().replace("_", ""));
            if (number.bitLength() >= bits) {
                throw new IllegalArgumentException("is out of range: '%s'. The most is %s."
                        .formatted(text, BigInteger.ONE.shiftLeft(bits - 1).subtract(BigInteger.ONE)));
            }
            return number;
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("needs a whole number in plain digits, but is '" + text + "'.", e);
        }
    }

    private static Double number(String text) {
        try {
            return new BigDecimal(text.strip()).doubleValue();
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("needs a number such as '0.5', but is '" + text + "'.", e);
        }
    }

    private static Pattern pattern(String text) {
        try {
            return Pattern.compile(text);
        } catch (PatternSyntaxException e) {
            String hint = text.startsWith("*") ? " For any text, write '.*' and not '*'." : "";
            throw new IllegalArgumentException(
                    "needs a regular expression, but is '%s': %s at character %d.%s"
                            .formatted(text, e.getDescription(), Math.max(0, e.getIndex()) + 1, hint),
                    e);
        }
    }

    private static Path path(String text) {
        if (text.isBlank()) {
            throw new IllegalArgumentException("needs a path, but is empty. Write '.' for the working directory.");
        }
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw new IllegalArgumentException("needs a path, but is '" + text + "': " + e.getReason() + ".", e);
        }
    }

    private static Charset charset(String text) {
        try {
            return Charset.forName(text.strip());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "needs a character set such as 'UTF-8', but is '" + text + "'."
                            + Suggestions.hint(text, Charset.availableCharsets().keySet()),
                    e);
        }
    }

    private static ZoneId zone(String text) {
        try {
            return ZoneId.of(text.strip());
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "needs a time zone such as 'UTC' or 'Asia/Seoul', but is '" + text + "'."
                            + Suggestions.hint(text, new TreeSet<>(ZoneId.getAvailableZoneIds())),
                    e);
        }
    }
}
