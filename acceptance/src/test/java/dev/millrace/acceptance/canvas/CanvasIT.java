package dev.millrace.acceptance.canvas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.acceptance.Millrace;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Runs the Playwright stories of {@code ui/src/test/stories}, which need the whole distribution. */
final class CanvasIT {
    private static final Path UI = Millrace.CHECKOUT.resolve("ui");

    @Test
    void theStoriesPassInChromium() throws Exception {
        assumeFalse(Boolean.getBoolean("canvas.skip"), "canvas.skip is set");
        assumeTrue(Files.exists(UI.resolve("target/bundle.done")), "The canvas was not built, which needs Node");
        assumeTrue(
                new ProcessBuilder("sh", "-c", "command -v chromium").start().waitFor() == 0,
                "chromium is not on the PATH");

        Process stories = new ProcessBuilder("npm", "run", "--silent", "stories")
                .directory(UI.toFile())
                .redirectErrorStream(true)
                .start();
        String report = new String(stories.getInputStream().readAllBytes(), UTF_8);

        assertThat(stories.waitFor()).as(report).isZero();
        assertThat(report).contains("passed").doesNotContain("skipped");
    }
}
