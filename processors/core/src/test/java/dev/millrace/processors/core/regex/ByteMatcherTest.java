package dev.millrace.processors.core.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.junit.jupiter.api.Test;

final class ByteMatcherTest {
    private static final int PATTERNS = Boolean.getBoolean("millrace.long") ? 200_000 : 4_000;
    private static final String[] CHARACTERS = {
        "a", "a", "b", "b", "1", " ", ",", "]", ".", "\n", "\r", "é", "©", "한", "€", "😀", "\u0085", "\u2028"
    };
    private static final String[] ATOMS = {
        "a", "b", "ab", "1", " ", ",", "]", "}", "한", "😀", "é", ".", ".", "\\.", "\\]", "\\d", "\\D", "\\w", "\\W",
        "\\s", "\\S", "\\n", "\\r", "[ab]", "[^a]", "[^,\\s]", "[a-z1]", "[\\S]", "[^\\W]", "[\\]a-]", "^", "$"
    };
    private static final String[] RARE_ATOMS = {
        "\\b", "[한a]", "\\p{L}", "(?=(.))", "(?<=(한))", "\\1", "(?i)A", "[]a]", "[^]a]", "[a&&b]", "\\Qa.\\E", "(?m)$"
    };
    private static final String[] REPEATS = {
        "", "", "", "", "*", "+", "+", "?", "*?", "+?", "??", "*+", "++", "{2}", "{0}", "{1,3}", "{2,}", "{0,2}?"
    };

    private final Random random = new Random(20_160_101);

    @Test
    void findsTheMatchesAndGroupsOfJavaUtilRegex() {
        int compiled = 0;
        for (int i = 0; i < PATTERNS; i++) {
            Pattern pattern = pattern();
            BytePattern bytePattern = new BytePattern(pattern);
            compiled += bytePattern.isCompiled() ? 1 : 0;
            ByteMatcher matcher = bytePattern.matcher();
            for (int j = 0; j < 20; j++) {
                String text = text();
                assertThat(matches(matcher, text.getBytes(UTF_8)))
                        .as("/%s/ on %s", pattern, text.codePoints().boxed().toList())
                        .isEqualTo(expected(pattern, text));
            }
        }
        assertThat(compiled).isGreaterThan(PATTERNS / 2);
    }

    @Test
    void bothWaysAgreeOnMalformedText() {
        for (int i = 0; i < PATTERNS; i++) {
            Pattern pattern = pattern();
            ByteMatcher fast = new BytePattern(pattern).matcher();
            ByteMatcher general = new ByteMatcher(pattern, null);
            for (int j = 0; j < 10; j++) {
                byte[] text = (text() + "한").getBytes(UTF_8);
                text[random.nextInt(text.length)] = (byte) random.nextInt(256);
                assertThat(matches(fast, text)).as("/%s/", pattern).isEqualTo(matches(general, text));
            }
        }
    }

    @Test
    void handsHeavyBacktrackingOverBetweenTwoMatches() {
        Pattern pattern = Pattern.compile("(\\S*)(\\S*)(\\S*),");
        String text = "한, " + "글".repeat(40) + " b,";

        assertThat(matches(new BytePattern(pattern).matcher(), text.getBytes(UTF_8)))
                .hasSize(16)
                .isEqualTo(expected(pattern, text));
    }

    @Test
    void anEmptyMatchBeforeASurrogatePairHidesNoMatchAfterIt() {
        ByteMatcher general = new ByteMatcher(Pattern.compile("^|.."), null);

        assertThat(matches(general, "😀ab".getBytes(UTF_8))).containsExactly(0, 0, 4, 6);
    }

    private Pattern pattern() {
        while (true) {
            try {
                return Pattern.compile((random.nextInt(8) == 0 ? "(?s)" : "") + sequence(2));
            } catch (PatternSyntaxException invalid) {
                continue;
            }
        }
    }

    private String sequence(int depth) {
        StringBuilder pattern = new StringBuilder();
        for (int count = random.nextInt(5); count > 0; count--) {
            if (depth > 0 && random.nextInt(4) == 0) {
                pattern.append(pick("(", "(", "(?:", "(?<n" + random.nextInt(999) + ">"))
                        .append(sequence(depth - 1))
                        .append(random.nextInt(20) == 0 ? ")" + pick(REPEATS) : pick(")", ")", ")?"));
            } else {
                pattern.append(pick(random.nextInt(40) == 0 ? RARE_ATOMS : ATOMS))
                        .append(pick(REPEATS));
            }
        }
        return random.nextInt(6) == 0 ? pattern + "|" + sequence(depth) : pattern.toString();
    }

    private String text() {
        StringBuilder text = new StringBuilder();
        for (int count = random.nextInt(10); count > 0; count--) {
            text.append(pick(CHARACTERS));
        }
        return text.toString();
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** The text sits between other bytes, as a line does in its buffer. */
    private static List<Integer> matches(ByteMatcher matcher, byte[] text) {
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        buffer.write('\r');
        buffer.writeBytes(text);
        buffer.write(0x85);
        matcher.reset(buffer.toByteArray(), 1, 1 + text.length);
        List<Integer> positions = new ArrayList<>();
        while (matcher.find()) {
            for (int group = 0; group <= matcher.groupCount(); group++) {
                positions.add(Math.max(-1, matcher.start(group) - 1));
                positions.add(Math.max(-1, matcher.end(group) - 1));
            }
        }
        return positions;
    }

    private static List<Integer> expected(Pattern pattern, String text) {
        List<Integer> positions = new ArrayList<>();
        Matcher matcher = pattern.matcher(text);
        while (matcher.find()) {
            if (splitsPair(text, matcher.start()) && !findAfterThePair(matcher, text)) {
                break;
            }
            for (int group = 0; group <= matcher.groupCount(); group++) {
                positions.add(byteIndex(text, matcher.start(group)));
                positions.add(byteIndex(text, matcher.end(group)));
            }
        }
        return positions;
    }

    private static boolean findAfterThePair(Matcher matcher, String text) {
        return matcher.find(matcher.start() + 1)
                && (!splitsPair(text, matcher.start()) || findAfterThePair(matcher, text));
    }

    private static boolean splitsPair(String text, int index) {
        return index < text.length() && Character.isLowSurrogate(text.charAt(index));
    }

    private static int byteIndex(String text, int index) {
        return index < 0
                ? -1
                : text.substring(0, splitsPair(text, index) ? index + 1 : index).getBytes(UTF_8).length;
    }
}
