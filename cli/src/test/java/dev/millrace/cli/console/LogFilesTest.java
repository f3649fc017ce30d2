package dev.millrace.cli.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.millrace.api.Log;
import dev.millrace.api.settings.DataSize;
import dev.millrace.cli.settings.LogSettings;
import dev.millrace.engine.storage.RefusedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class LogFilesTest {
    @TempDir
    Path data;

    @Test
    void rotatesBySizeDeletesByAgeAndMovesWhileRunning() throws IOException {
        Path first = Files.createDirectory(data.resolve("a (1)"));
        Path old = Files.writeString(first.resolve("millrace-" + LocalDate.now().minusDays(4) + ".0.log.gz"), "old");
        Path recent =
                Files.writeString(first.resolve("millrace-" + LocalDate.now().minusDays(1) + ".0.log.gz"), "recent");
        Log log = Logging.of("billing/load");

        try (LogFiles files = new LogFiles(data, in(Optional.of(first)))) {
            await().atMost(Duration.ofMinutes(1)).until(() -> {
                log.info("x".repeat(600));
                return Files.exists(first.resolve("millrace-" + LocalDate.now() + ".0.log.gz")) && !Files.exists(old);
            });
            assertThat(recent).exists();

            assertThatThrownBy(() -> files.configure(in(Optional.of(recent))))
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContaining("'logs.folder'");
            assertThatThrownBy(() -> files.configure(in(Optional.of(data.resolve("100%")))))
                    .hasMessageContaining("holds '%'");
            files.configure(in(Optional.empty()));
            log.warn("One\n2026-01-01 00:00:00.000 ERROR forged");
        }

        assertThat(Files.readString(data.resolve("logs/millrace.log")))
                .contains("WARN  billing/load: One\n    2026-01-01")
                .doesNotContain("xxx");
    }

    private static LogSettings in(Optional<Path> folder) {
        return new LogSettings(true, folder, DataSize.parse("1 KB"), Duration.ofDays(2), DataSize.parse("1 MB"));
    }
}
