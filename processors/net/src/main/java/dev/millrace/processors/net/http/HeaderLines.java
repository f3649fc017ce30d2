package dev.millrace.processors.net.http;

import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.GuardedMatcher;
import dev.millrace.api.settings.Checked;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Makes HTTP headers of attributes, in such a way that no attribute can add a line or change a message's framing. */
public final class HeaderLines {
    public static final String DOC =
            "Headers by name. A FlowFile fails if one would hold anything but visible ASCII and spaces.";
    public static final String PATTERN_DOC = "Also sends the attributes whose whole names match, as headers.";

    private static final Pattern TOKEN = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
    private static final Pattern VALUE = Pattern.compile("[\\t\\x20-\\x7E]*");
    private static final Pattern FRAMING = Pattern.compile("(?i)content-length|transfer-encoding|connection|upgrade");
    private static final Pattern NEVER_SENT = Pattern.compile("(?i)host|filename|path|invokehttp\\..*");

    private HeaderLines() {}

    /** The headers for a FlowFile. Those that the settings name win over attributes. */
    public static Map<String, String> of(
            Map<String, Expression> named, Optional<Pattern> pattern, Expression.Scope scope) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        pattern.map(GuardedMatcher::new).ifPresent(matcher -> {
            for (String name : scope.names()) {
                if (!name.equals("uuid")
                        && !NEVER_SENT.matcher(name).matches()
                        && matcher.reset(name).matches()) {
                    headers.put(name, String.valueOf(scope.get(name)));
                }
            }
        });
        named.forEach((name, value) -> headers.put(name, value.evaluate(scope)));
        headers.keySet().removeIf(FRAMING.asMatchPredicate());
        headers.replaceAll(HeaderLines::value);
        return headers;
    }

    /** A header's value without the white space around it. A refusal does not show it, as it may be a secret. */
    public static String value(String name, String value) {
        if (!isToken(name)) {
            throw new DataException(notAName(name));
        } else if (!VALUE.matcher(value.strip()).matches()) {
            throw new DataException("The header '" + name + "' would hold a line break or another character that is "
                    + "not visible ASCII. Pass the value through urlEncode() or base64Encode().");
        }
        return value.strip();
    }

    /** Whether a text can be the name of a header or a method. */
    public static boolean isToken(String text) {
        return TOKEN.matcher(text).matches();
    }

    public static void check(String setting, Set<String> names, Checked.Findings findings) {
        for (String name : names) {
            if (!isToken(name)) {
                findings.error(setting, notAName(name));
            } else if (FRAMING.matcher(name).matches()) {
                findings.warning(setting, "The header '" + name + "' is left out, as it follows from the message.");
            }
        }
    }

    private static String notAName(String name) {
        return "'" + name.replaceAll("\\p{Cntrl}", "?")
                + "' cannot be the name of a header. Use letters, digits and hyphens.";
    }
}
