package dev.millrace.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.millrace.expression.path.RecordPaths;

final class RecordPathTest {
    @FuzzTest
    void parsesOrSaysWhyNot(byte[] input) {
        String text = new String(input, UTF_8);
        try {
            assertThat(new RecordPaths().parse(text).source()).isEqualTo(text);
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal)
                    .isExactlyInstanceOf(IllegalArgumentException.class)
                    .message()
                    .isNotBlank();
        }
    }
}
