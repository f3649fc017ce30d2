package dev.millrace.processors.net.syslog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.time.Clock;
import java.util.Set;

final class SyslogTest {
    @FuzzTest
    void takesAnyMessageAndCutsOnlyItsHeader(byte[] input) {
        String text = new String(input, UTF_8);

        SyslogMessage message = SyslogMessage.parse(text, Set.of(), Clock.systemUTC());

        assertThat(message.attributes()).containsKeys("Facility", "Severity");
        assertThat(text).endsWith(message.body());
    }
}
