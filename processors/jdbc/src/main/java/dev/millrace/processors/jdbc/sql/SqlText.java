package dev.millrace.processors.jdbc.sql;

import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.Conversions;
import dev.millrace.api.record.Type;
import dev.millrace.api.settings.Checked;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The little that must be known about the text of a user's statement. */
public final class SqlText {
    private static final int MAX_BYTES = 16 << 20;
    private static final String COMMENT = "--[^\\n]*+|/\\*.*?\\*/";
    private static final Pattern FIRST_WORD =
            Pattern.compile("(?:[\\s(]++|" + COMMENT + ")*+(\\p{Alpha}+)", Pattern.DOTALL);
    private static final Pattern TOKEN =
            Pattern.compile("'[^']*+'|\"[^\"]*+\"|(\\$\\w*\\$).*?\\1|" + COMMENT + "|\\\\;|;", Pattern.DOTALL);
    private static final Pattern QUOTED_EXPRESSION = Pattern.compile("'\\$\\{\\s*[\\w.]+\\s*}'");

    private SqlText() {}

    /** The statement that a FlowFile holds as UTF-8. */
    public static String of(FlowFile flowFile) throws IOException {
        if (flowFile.content().size() > MAX_BYTES) {
            throw new DataException("A statement may have 16 MB, but the content has "
                    + flowFile.content().size() + " bytes. Split it, or load records with PutDatabaseRecord.");
        }
        try (InputStream in = flowFile.content().open()) {
            String text = String.valueOf(Conversions.STANDARD.convert(in.readAllBytes(), Type.STRING, "content"));
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        }
    }

    /** The first keyword, in capitals. */
    public static String verb(String sql) {
        Matcher word = FIRST_WORD.matcher(sql);
        return word.lookingAt() ? word.group(1).toUpperCase(Locale.ROOT) : "";
    }

    /** Splits at semicolons outside quotes and comments. As in NiFi, {@code \;} is a semicolon that does not split. */
    public static List<String> split(String script) {
        List<String> statements = new ArrayList<>();
        Matcher token = TOKEN.matcher(script);
        int start = 0;
        while (token.find()) {
            if (token.group().equals(";")) {
                statements.add(script.substring(start, token.start()));
                start = token.end();
            }
        }
        statements.add(script.substring(start));
        return statements.stream()
                .map(statement -> statement.replace("\\;", ";").strip())
                .filter(statement -> !verb(statement).isEmpty())
                .toList();
    }

    /** How many {@code ?} a statement has outside quotes and comments. */
    public static int countMarks(String sql) {
        return (int)
                TOKEN.matcher(sql).replaceAll("").chars().filter(c -> c == '?').count();
    }

    /** Warns of {@code '${name}'}, where a quote in the attribute would change the statement. */
    public static void checkPasting(String setting, Expression sql, Checked.Findings findings) {
        Matcher pasted = QUOTED_EXPRESSION.matcher(sql.source());
        if (pasted.find()) {
            findings.warning(
                    setting,
                    "'" + setting + "' pastes " + pasted.group() + " into SQL, so a quote in that attribute would"
                            + " change the statement. Write ? there, and give the value in 'arguments'.");
        }
    }
}
