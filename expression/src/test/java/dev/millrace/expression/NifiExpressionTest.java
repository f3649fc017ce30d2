package dev.millrace.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.DataException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.nifi.attribute.expression.language.Query;
import org.apache.nifi.attribute.expression.language.StandardEvaluationContext;
import org.junit.jupiter.api.Test;

/** Random expressions must give NiFi's result wherever NiFi gives one, and otherwise a result or a clear refusal. */
final class NifiExpressionTest {
    private static final int EXPRESSIONS = Boolean.getBoolean("millrace.long") ? 400_000 : 20_000;
    private static final Map<String, String> ATTRIBUTES = Map.ofEntries(
            Map.entry("t1", "Hello, wörld.한글.txt"),
            Map.entry("t2", "  a,\"b,c\",d\\,e,, "),
            Map.entry("t3", "<a href='x?y=1&amp;z'>%41+\\n\t</a>"),
            Map.entry("t4", "aGVsbG8="),
            Map.entry("my name", "t1"),
            Map.entry("empty", ""),
            Map.entry("n1", "42"),
            Map.entry("n2", " -7 "),
            Map.entry("n3", "2.50"),
            Map.entry("n4", "0x1F"),
            Map.entry("yes", "TRUE"),
            Map.entry("el", "${t1:length()}$${x}"),
            Map.entry("millis", "1451606400123"),
            Map.entry("day", "2016-02-30 10:11:12.123456"),
            Map.entry("slashed", "2016/01/02 03:04:05.678"),
            Map.entry("iso", "2016-01-02T03:04:05.123456789+09:00"),
            Map.entry("json", "{\"a\":[1,2.5,{\"b\":\"x\"}],\"c\":{\"d\":null},\"e\":[\"한\"]}"));

    /** Signatures by the kind of subject that suits them. A capital letter stands for a kind of argument. */
    private static final Map<Character, String> SIGNATURES = Map.of(
            'S', """
            isNull()B notNull()B isEmpty()B equals(S)B equalsIgnoreCase(S)B toString()S toUpper()S toLower()S trim()S
            length()N substring(I)S substring(I,I)S substringBefore(S)S substringBeforeLast(S)S substringAfter(S)S
            substringAfterLast(S)S append(S)S prepend(S)S replace(S,S)S replaceNull(S)S replaceEmpty(S)S padLeft(I)S
            padLeft(I,S)S padRight(I,S)S repeat(I)S getDelimitedField(I)S getDelimitedField(I,C)S
            getDelimitedField(I,C,C,C,B)S getDelimitedField(I,',','"','\\\\',true)S evaluateELString()S startsWith(S)B
            endsWith(S)B contains(S)B in(S,S,S)B indexOf(S)N lastIndexOf(S)N find(R)B matches(R)B replaceFirst(R,S)S
            replaceAll(R,'<$0>')S escapeJson()S escapeXml()S escapeCsv()S escapeHtml3()S escapeHtml4()S unescapeJson()S
            unescapeXml()S unescapeCsv()S unescapeHtml3()S unescapeHtml4()S urlEncode()S urlDecode()S base64Encode()S
            base64Decode()S hash('md5')S hash('SHA-256')S UUID3(U)S UUID5(U)S isJson()B""", 'N', """
            toNumber()N toDecimal()N plus(N)N minus(N)N multiply(N)N divide(N)N mod(N)N gt(N)B ge(N)B lt(N)B le(N)B
            equals(N)B toRadix(16)S toRadix(2,I)S fromRadix(16)N math('abs')N math('sqrt')N math('round')N
            math('max',N)N math('pow',N)N math('scalb',I)N toDate()D toInstant()T format(F)S""", 'B', "and(B)B or(B)B not()B ifElse(S,N)S equals(B)B", 'D', """
            format(F)S format(F,Z)S toNumber()N toDate(F)D toDate(F,Z)D toString()D gt(D)B equals(D)B minus(N)D
            toInstant('yyyy-MM-dd\\tHH','UTC')T toInstant()T""", 'T', """
            formatInstant(F,Z)S toMicros()N toNanos()N toNumber()N toString()T
            toInstant("yyyy-MM-dd'T'HH:mm:ss.SSSSSSSSSXXX",Z)T""", 'J', """
            jsonPath(P)S jsonPathDelete(P)J jsonPathSet('$.c.d',N)J jsonPathSet('$.a[*]',B)J jsonPathSet('$.no',S)J
            jsonPathAdd('$.e',S)J jsonPathPut('$.c','k',N)J isJson()B""");

    private static final Pattern KIND = Pattern.compile("(?<=[(,])[A-Z](?=[,)])");

    private final Random random = new Random(1_28_1);
    private final Set<String> compared = new TreeSet<>();

    @Test
    void givesWhatNifiGives() {
        List<String> differences = new ArrayList<>();
        int answered = 0;
        for (int i = 0; i < EXPRESSIONS && differences.size() < 15; i++) {
            String text =
                    pick("", "", "", "a$ {b} ", "${n1}-") + (i % 8 == 0 ? multiValue() : expression(anyKind(), 2));
            String expected = nifi(text);
            String actual = ours(text);
            if (expected != null) {
                answered++;
                Pattern.compile("(\\w+)\\(").matcher(text).results().forEach(call -> compared.add(call.group(1)));
                if (!expected.equals(actual) && !differsAsDocumented(text, actual)) {
                    differences.add(text + " gives <" + actual + "> and not <" + expected + ">\n");
                }
            }
        }
        assertThat(differences).isEmpty();
        assertThat(answered).isGreaterThan(EXPRESSIONS / 2);
        assertThat(Functions.CHAINED.keySet())
                .filteredOn(name -> !compared.contains(name))
                .as("the functions that only NiFi 2 has")
                .containsExactly("replaceByPattern");
    }

    @Test
    void readsTheSyntaxAsNifiDoes() {
        for (String text : List.of(
                "$${t1}",
                "$$${t1}",
                "$$$${t1}",
                "$ $$ {t1} $",
                "${ t1 : toUpper ( ) # why\n :trim() }",
                "${${'my name'}:length()}",
                "${\"t${n1:minus(41)}\"}",
                "${literal('a\\'b\\\"c\\\\d\\n\\t\\d')}",
                "${literal('$${t1}')}",
                "${literal(\"${t1:replaceAll('\\\\.', '\\\\\\\\')}!\")}",
                "${literal('${none}'):isNull()}",
                "${literal(1.e2):append(.5):append(-3):append(+4)}",
                "${getUri('https', 'me', 'example.org', 8443, '/a b', 'q=1', null)}",
                "${none:count()}${t1:join('-')}",
                "${hostname()} ${ip()} ${thread()}")) {
            assertThat(ours(text)).as(text).isNotNull().isEqualTo(nifi(text));
        }
    }

    /** NiFi passes over what follows a JSON value, and over a dollar and brace that nothing closes. */
    private static boolean differsAsDocumented(String text, String actual) {
        return text.matches("(?s).*json:repeat\\(.*isJson\\(.*")
                || String.valueOf(actual).matches("(?s)a fault: The function evaluateELString.*but the text ends.*");
    }

    private static String nifi(String text) {
        try {
            return Query.prepare(text).evaluateExpressions(new StandardEvaluationContext(ATTRIBUTES), null);
        } catch (RuntimeException e) {
            return null;
        }
    }

    private static String ours(String text) {
        try {
            return Expressions.parse(text, Clock.systemDefaultZone()).evaluate(ATTRIBUTES);
        } catch (DataException e) {
            return "a fault: " + e.getMessage();
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageStartingWith("has a fault in its expression at character ");
            return null;
        }
    }

    private char anyKind() {
        return "SSSNNBDTJ".charAt(random.nextInt(9));
    }

    private String expression(char kind, int depth) {
        String subject =
                switch (kind) {
                    case 'N' -> pick("n1", "n2", "n3", "n4", "none", "t1", "literal(3)", "literal(0.5)");
                    case 'B' -> pick("yes", "empty", "t1:isEmpty()", "n1:gt(2)");
                    case 'D' -> pick("millis", "day", "slashed", "none", "millis:toDate()");
                    case 'T' -> pick("iso", "millis", "millis:toInstant()", "none");
                    case 'J' -> pick("json", "json", "json", "none", "t1");
                    default -> pick("t1", "t2", "t3", "t4", "'my name'", "empty", "none", "el", "n3", "literal('x')");
                };
        return "${" + subject + calls(kind, depth, random.nextInt(4)) + "}";
    }

    private String calls(char first, int depth, int count) {
        StringBuilder calls = new StringBuilder();
        char kind = first;
        for (int i = 0; i < count; i++) {
            String signature =
                    pick(SIGNATURES.get(random.nextInt(8) == 0 ? 'S' : kind).split("\\s+"));
            kind = signature.charAt(signature.length() - 1);
            calls.append(':')
                    .append(KIND.matcher(signature.substring(0, signature.length() - 1))
                            .replaceAll(hole -> Matcher.quoteReplacement(
                                    argument(hole.group().charAt(0), depth))));
        }
        return calls.toString();
    }

    private String multiValue() {
        String test = pick(":contains('a')", ":isEmpty()", ":gt(0)", ":notNull():not()", ":length():lt(5):or(false)");
        String values = pick(
                "Attributes('t1','n1','none')",
                "Attributes('n1','n3')",
                "MatchingAttributes('n\\d')",
                "MatchingAttributes('x','t1')",
                "MatchingAttributes('x')",
                "DelineatedValues(${t2},',')",
                "DelineatedValues(" + argument('S', 1) + "," + argument('R', 0) + ")");
        String each = pick("", ":trim()", ":toUpper():append('a')");
        return switch (random.nextInt(4)) {
            case 0 -> "${any" + values.replaceFirst("s\\(", "(") + each + test + "}";
            case 1 -> "${all" + values + each + test + "}";
            case 2 -> "${all" + values + each + pick("", test) + ":count()}";
            default -> "${all" + values + each + ":join('|')}";
        };
    }

    private String argument(char kind, int depth) {
        if (depth > 0 && "SNBD".indexOf(kind) >= 0 && random.nextInt(3) == 0) {
            return expression(kind, depth - 1);
        }
        return switch (kind) {
            case 'I' -> pick("0", "1", "2", "3", "5", "30", "-1", "'2'", "${none}");
            case 'N' -> pick("0", "1", "42", "-7", "2.5", "'3'", "1000", "'x'", "9223372036854775807");
            case 'B' -> pick("true", "false", "'true'", "'no'");
            case 'C' -> pick("','", "'\"'", "'\\\\'", "'.'", "' '", "'ab'");
            case 'D' -> pick("${millis:toDate()}", "1451606400123");
            case 'R' -> pick("'\\.'", "'\\\\w+'", "'.*l.*'", "'[a-e]'", "''", "',|\\s'", "'^(.)'", "'\\d{1,2}'");
            case 'F' -> pick("'yyyy-MM-dd'", "'yyyy-MM-dd HH:mm:ss.SSS'", "\"EEE MMM d 'at' h a z Z\"", "'YYYYww u D'");
            case 'Z' -> pick("'UTC'", "'Asia/Seoul'", "'America/New_York'", "'GMT+09:00'", "'GMT'");
            case 'U' -> pick("'6ba7b810-9dad-11d1-80b4-00c04fd430c8'", "${none}");
            case 'P' -> pick("'$.a'", "'$.a[1]'", "'$..b'", "'$.c.d'", "'$.e'", "'$.no.x'", "'$.a[?(@.b)]'");
            default ->
                pick("'a'", "'.'", "','", "''", "\"l\"", "'한'", "'42'", "42", "true", "'x${n1}y'", "' '", "'${none}'");
        };
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
