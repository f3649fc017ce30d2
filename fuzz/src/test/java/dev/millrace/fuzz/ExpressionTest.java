package dev.millrace.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.millrace.expression.Expressions;
import java.time.Clock;
import java.util.Map;

final class ExpressionTest {
    @FuzzTest
    void parsesOrSaysWhyNot(byte[] input) {
        String text = new String(input, UTF_8);
        assertThat(Expressions.parse(Expressions.escape(text), Clock.systemUTC())
                        .evaluate(Map.of()))
                .isEqualTo(text);
        try {
            assertThat(Expressions.parse(text, Clock.systemUTC()).source()).isEqualTo(text);
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal)
                    .isExactlyInstanceOf(IllegalArgumentException.class)
                    .message()
                    .isNotBlank();
        }
    }
}
