package dev.millrace.fuzz;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Path;

final class FlumeFileTest {
    @FuzzTest
    void passesOrHasReasons(byte[] input) throws IOException {
        FlowFiles.assertPassesOrHasReasons(Path.of("target", "agent.conf"), input);
    }
}
