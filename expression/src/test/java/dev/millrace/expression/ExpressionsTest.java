package dev.millrace.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ExpressionsTest {
    private static final Clock CLOCK = Clock.fixed(Instant.parse("2016-01-01T20:00:00Z"), ZoneId.of("Asia/Seoul"));
    private static final Map<String, String> ATTRIBUTES =
            Map.of("a", "x", "self", "${self:evaluateELString()}", "nosy", "${java.version}", "long", "a".repeat(60));

    private static Expression parse(String text) {
        return Expressions.parse(text, CLOCK);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ${now():format('yyyyMMdd HH')}                       | 20160102 05
            ${now():format('HH', '+01:00')}                      | 21
            ${now():toNumber()}                                  | 1451678400000
            ${now()}                                             | Sat Jan 02 05:00:00 KST 2016
            ${literal(2):math('pow', 3)}                         | 8.0
            ${literal('1e3'):plus(1)}                            | 1001.0
            ${allAttributes('a', 'b'):count():gt(0)}             | true
            ${random():ge(0):and(${math('random'):lt(1)})}       | true
            ${nextInt():minus(${nextInt()}):lt(0)}               | true
            ${a:repeat(2, 3):matches('xxx?')}                    | true
            ${a:replaceByPattern('xx:no, [w-y]:yes, .*:rest')}   | yes
            ${a:replaceByPattern('b:no')}${a:replaceByPattern(${b})} | xx
            ${java.version:isEmpty()}                            | false
            [${nosy:evaluateELString()}${${literal('java.version')}}] | []
            """)
    void evaluates(String text, String expected) {
        assertThat(parse(text).evaluate(ATTRIBUTES)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ab ${a:toUper()}          | 8: there is no function 'toUper'. Did you mean 'toUpper'?
            ${a:toUpperCase()}        | 5: there is no function 'toUpperCase'. Did you mean 'toUpper'?
            ${uuid()}                 | 3: there is no function 'uuid'. Did you mean 'UUID'?
            ${a                       | 4: '}' should come here, but the text ends. Close the expression
            ${my name}                | 6: '}' should come here, but there is 'n'.
            ${}                       | 3: an attribute's name should come here
            ${a:trim}                 | 9: '(' should come here, but there is '}'. Write trim()
            ${a:equals(b)}            | 12: write 'b' in quotes for text, or ${b} for an attribute.
            ${a:equals('b)}           | 12: this quote is never closed.
            ${a:substring()}          | 5: substring() takes 1 to 2 arguments, but has 0.
            ${trim()}                 | 3: trim() needs a subject.
            ${a:now()}                | 5: now() takes no subject.
            ${a:find('(')}            | 10: '(' is not a regular expression: Unclosed group.
            ${a:format('qq')}         | 12: 'qq' is not a date format
            ${a:format('y', 'Seoul')} | 17: 'Seoul' is not a time zone.
            ${a:replaceByPattern('x')} | 22: 'x' should be a regular expression, one colon and its result.
            ${a:hash('x')}            | 10: 'x' is not a hash algorithm.
            ${a:jsonPath('$[')}       | 14: '$[' is not a JsonPath
            ${a:append('${b:no()}')}  | 17: there is no function 'no'.
            ${allAttributes('a')}     | 3: allAttributes() gives several values.
            ${getStateValue('n')}     | 3: expressions keep no state
            """)
    void refusesWithThePlaceAndARemedy(String text, String message) {
        assertThatThrownBy(() -> parse(text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("has a fault in its expression at character " + message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ${a:toDate('yyyy')}          | The function toDate() failed on 'x': it is not a date in the format 'yyyy'.
            ${literal(1):divide(0)}      | cannot be divided by zero
            ${a:replace(${b}, '')}       | argument 1 has no value
            ${a:repeat(999999999999)}    | more than 16777216 characters
            ${a:padLeft(2000000000)}     | more than 16777216 characters
            ${a:jsonPath('$.a')}         | it is not JSON
            ${self:evaluateELString()}   | nests more than 4 deep
            ${long:find('(.*a){20}b')}   | '(.*a){20}b' was stopped
            """)
    void failsOnValuesThatDoNotSuit(String text, String message) {
        Expression expression = parse(text);

        assertThatThrownBy(() -> expression.evaluate(ATTRIBUTES))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(message);
    }

    @Test
    void limitsNestingButNotTheLengthOfAChain() {
        assertThatThrownBy(() -> parse("${".repeat(100_000))).hasMessageContaining("nests more than 64 deep");
        assertThat(parse("${a" + ":trim()".repeat(20_000) + "}").evaluate(ATTRIBUTES))
                .isEqualTo("x");
    }

    @Test
    void escapesResultsAndNotTheTextAroundThem() {
        assertThat(parse("/${a}/${b}").evaluate(Expression.Scope.of(ATTRIBUTES), value -> "<" + value + ">"))
                .isEqualTo("/<x>/<>");
    }

    @Test
    void knowsWhatItDependsOn() {
        assertThat(parse("$${a}").constant()).contains("${a}");
        assertThat(parse("${a}").constant()).isEmpty();
        assertThat(parse("${a:append('${b}')}")).matches(it -> it.reads("b") && !it.reads("c") && it.isDeterministic());
        assertThat(parse("${anyAttribute('a'):isNull()}")).matches(it -> it.reads("a") && !it.reads("c"));
        assertThat(parse("${${a}}").reads("c")).isTrue();
        assertThat(parse("${UUID()}").isDeterministic()).isFalse();
        assertThat(UUID.fromString(parse("${UUID()}").evaluate(ATTRIBUTES)).version())
                .isEqualTo(4);
    }

    @Test
    void escapedTextParsesToItselfAndNoTextBreaksTheParser() {
        Random random = new Random(7);
        String[] pieces = {
            "$", "${", "{", "}", "a", ":", "'", "\"", "\\", "(", ")", "append(", "literal(", ",", "1", "#", "\n"
        };
        for (int i = 0; i < 20_000; i++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(10), 0, pieces.length).forEach(piece -> text.append(pieces[piece]));

            assertThat(parse(Expressions.escape(text.toString())).constant()).contains(text.toString());
            try {
                parse(text.toString()).evaluate(ATTRIBUTES);
            } catch (IllegalArgumentException e) {
                assertThat(e).hasMessageStartingWith("has a fault in its expression at character ");
            }
        }
    }
}
