package dev.millrace.server.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.server.access.AuditTrail.AuditEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class AuditTrailTest {
    @TempDir
    Path data;

    @Test
    void theOldestFileGoesWhenThereAreTooMany() throws IOException {
        AuditTrail trail = new AuditTrail(data, 1);
        for (int i = 0; i < 30; i++) {
            trail.add(entry("user" + i));
        }

        assertThat(trail.newest(100, entry -> true))
                .map(AuditEntry::user)
                .hasSize(25)
                .startsWith("user29")
                .endsWith("user5");
    }

    @Test
    void aTornLineLosesNoOtherAndANameMakesNoLine() throws IOException {
        AuditTrail trail = new AuditTrail(data);
        trail.add(entry("first"));
        Files.writeString(data.resolve("access/audit.jsonl"), "{\"time\":\"20", StandardOpenOption.APPEND);
        trail.add(entry("two\n\"lines\""));

        assertThat(trail.newest(100, entry -> true)).containsExactly(entry("two\n\"lines\""), entry("first"));
    }

    private static AuditEntry entry(String user) {
        return new AuditEntry(Instant.EPOCH, user, "127.0.0.1", "POST", "/api/v1/stop", 200, null);
    }
}
