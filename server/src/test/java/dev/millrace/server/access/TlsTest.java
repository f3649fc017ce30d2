package dev.millrace.server.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.server.http.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class TlsTest {
    @TempDir
    static Path folder;

    private static Certificate certificate;

    @BeforeAll
    static void makeCertificate() throws IOException {
        certificate = Certificate.make(folder, "IP:127.0.0.1,DNS:node.test");
    }

    @Test
    void aNodeForAllAddressesAsksForALoginAndAnswersToItsCertificatesNames() throws IOException {
        Map<String, String> settings = Map.of(
                "web.host", "0.0.0.0",
                "web.tls.certificate", certificate.pem().toString(),
                "web.tls.key", certificate.key().toString());
        try (GuardedNode node = new GuardedNode(folder.resolve("data"), settings)) {
            node.accounts().putUser("ada", Optional.of(Role.ADMIN), Optional.of(GuardedNode.PASSWORD));
            Browser browser = node.browser().trusting(certificate.pem());
            assertThat(node.url()).startsWith("https://");
            assertThat(browser.get("/users").status()).isEqualTo(401);

            assertThat(browser.logIn("ada", GuardedNode.PASSWORD).header("Set-Cookie"))
                    .endsWith("; Secure");

            assertThat(browser.with("Host", "node.test").get("/users").status()).isEqualTo(200);
            assertThat(browser.with("Host", "other.test").get("/users").verdict())
                    .startsWith("403 This node does not answer to the name 'other.test'.");
        }
    }

    @Test
    void namesWhatIsWrongWithTheFiles() throws IOException {
        String pem = certificate.pem().toString();
        String keystore = certificate.keystore().toString();
        String otherKey = Certificate.make(folder, "DNS:other.test").key().toString();

        assertRefused(Map.of("web.tls.keystore", keystore, "web.tls.password", "hunter2"), "password was incorrect");
        assertRefused(Map.of("web.tls.keystore", keystore + "x", "web.tls.password", "hunter2"), "node.p12x");
        assertRefused(Map.of("web.tls.certificate", pem, "web.tls.key", pem), "has no 'BEGIN PRIVATE KEY'");
        assertRefused(Map.of("web.tls.certificate", pem, "web.tls.key", otherKey), "is not the certificate's key");
    }

    private static void assertRefused(Map<String, String> settings, String reason) {
        assertThatThrownBy(() -> GuardedNode.access(folder, settings))
                .hasMessageContainingAll(reason, "Mend the settings under 'web.tls'.")
                .hasMessageNotContaining("hunter2");
    }
}
