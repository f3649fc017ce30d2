package dev.millrace.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class OpenApiTest {
    private static final Path FILE = Path.of(System.getProperty("millrace.checkout"), "docs/reference/openapi.json");

    @Test
    void theDocumentInTheReferenceIsTheOneThatANodeServes(@TempDir Path folder) throws IOException {
        try (TestNode node = TestNode.start(folder, "processors: {idle: {type: GenerateFlowFile, disabled: true}}")) {
            Client.Reply served = node.api().get("/openapi.json");
            assertThat(served.status()).as("%s", node.log()).isEqualTo(200);
            if (Boolean.getBoolean("millrace.regenerate")) {
                Files.write(FILE, served.bytes());
            }

            assertThat(Files.readString(FILE).equals(served.text()))
                    .as("openapi.json is current; CONTRIBUTING.md says how to regenerate it")
                    .isTrue();
            assertThat(node.root().get("/health").ok().get("ok").asBoolean()).isTrue();
        }
    }
}
