package dev.millrace.server.edit;

import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The comments of YAML text: what follows a {@code #} that is in no key and no value. */
final class Comments {
    private static final Pattern COMMENT = Pattern.compile("#.*");

    private Comments() {}

    /** Replaces each comment in turn, from its {@code #} to the end of its line. */
    static String map(String yaml, UnaryOperator<String> change) {
        StringBuilder result = new StringBuilder();
        int from = 0;
        for (Span scalar : Span.of(yaml).stream().flatMap(Span::scalars).toList()) {
            result.append(replace(yaml.substring(from, scalar.start()), change))
                    .append(yaml, scalar.start(), scalar.end());
            from = scalar.end();
        }
        return result.append(replace(yaml.substring(from), change)).toString();
    }

    private static String replace(String gap, UnaryOperator<String> change) {
        return COMMENT.matcher(gap).replaceAll(comment -> Matcher.quoteReplacement(change.apply(comment.group())));
    }
}
