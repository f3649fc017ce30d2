package dev.millrace.server.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.sandbox.Child;
import dev.millrace.sandbox.Site;
import dev.millrace.server.http.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A node behind real nginx, which does TLS. One of the locations is the one in docs/access.md. */
final class NginxIT {
    private static final String NGINX = "/usr/sbin/nginx";
    private static final String CONFIGURATION = """
            daemon off; master_process off; pid nginx.pid;
            events {}
            http {
              access_log off;
              client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
              server {
                listen 127.0.0.1:%d ssl;
                ssl_certificate %s;
                ssl_certificate_key %s;
                %s
              }
            }
            """;

    @TempDir
    Path folder;

    private GuardedNode node;
    private Certificate certificate;
    private Child nginx;
    private int port;

    @BeforeEach
    void start() throws IOException {
        assumeTrue(Files.isExecutable(Path.of(NGINX)), "nginx is not installed");
        certificate = Certificate.make(folder, "IP:127.0.0.1");
        node = new GuardedNode(folder.resolve("data"), Map.of("web.proxy.prefix", "/millrace"));
        port = Site.freePort();
    }

    @AfterEach
    void stop() {
        Optional.ofNullable(nginx).ifPresent(Child::close);
        Optional.ofNullable(node).ifPresent(GuardedNode::close);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void loginsWorkUnderAPrefixWhetherNginxStripsItOrNot(boolean stripped) throws IOException {
        serve(documentedLocation().replace("http://127.0.0.1:6455", node.url() + (stripped ? "/" : "")));
        String site = "https://flows.test:" + port;
        Browser browser = browser("flows.test").with("Origin", site);
        assertThat(browser.get("/users").verdict()).startsWith("403 This request came through a proxy");

        node.set(Map.of("web.proxy.hosts", "flows.test:" + port));
        node.accounts().putUser("ada", Optional.of(Role.ADMIN), Optional.of(GuardedNode.PASSWORD));
        assertThat(browser.get("/users").status()).isEqualTo(401);
        assertThat(browser.logIn("ada", GuardedNode.PASSWORD).header("Set-Cookie"))
                .contains("; Path=/millrace/;")
                .endsWith("; Secure");
        assertThat(browser.send("DELETE", "/users/nobody", null).verdict()).isEqualTo("404 There is no user 'nobody'.");
        assertThat(browser("other.test").withCookiesOf(browser).get("/users").verdict())
                .startsWith("403 This node does not answer to the name 'other.test'.");
        assertThat(browser.with("Origin", "https://other.test").get("/users").status())
                .isEqualTo(403);

        try (TestProvider provider = new TestProvider()) {
            node.set(provider.settings());
            Browser other = browser("flows.test");
            String back = provider.logInAt(other.get("/session/oidc").header("Location"));
            assertThat(back).startsWith(site + "/millrace/api/v1/session/oidc/callback?");
            assertThat(other.open("GET", back.replace("flows.test", "127.0.0.1"), null)
                            .header("Location"))
                    .isEqualTo("/millrace/");
            assertThat(other.identity()).isEqualTo("oidc:ada operator");
        }
    }

    @Test
    void aProxyThatAddsNoHeaderDoesNotPassForThisMachinesUser() throws IOException {
        serve("location /millrace/ { proxy_pass " + node.url() + "/; proxy_http_version 1.0; }");

        assertThat(browser("flows.test").get("/users").verdict()).startsWith("403 This request came through a proxy");
    }

    private static String documentedLocation() throws IOException {
        String page = Files.readString(Path.of(System.getProperty("millrace.checkout"), "docs/access.md"));
        return page.split("```nginx")[1].split("```")[0];
    }

    private Browser browser(String name) throws IOException {
        return new Browser("https://127.0.0.1:" + port + "/millrace")
                .trusting(certificate.pem())
                .with("Host", name + ":" + port);
    }

    private void serve(String location) throws IOException {
        Files.writeString(
                folder.resolve("nginx.conf"),
                CONFIGURATION.formatted(port, certificate.pem(), certificate.key(), location));
        nginx = Child.start(
                        List.of(NGINX, "-p", folder.toString(), "-c", "nginx.conf", "-e", "stderr"),
                        Map.of(),
                        folder.resolve("nginx.log"))
                .awaitPort(port);
    }
}
