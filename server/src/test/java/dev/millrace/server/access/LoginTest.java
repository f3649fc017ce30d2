package dev.millrace.server.access;

import static dev.millrace.server.access.GuardedNode.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.server.Client.Reply;
import dev.millrace.server.http.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.text.Normalizer;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Local users, their sessions, and API tokens. */
final class LoginTest {
    @TempDir
    Path data;

    private GuardedNode node;
    private Browser ada;

    @BeforeEach
    void start() throws IOException {
        node = new GuardedNode(data, Map.of("auth.always", "true"));
        ada = node.loggedIn("ada", Role.ADMIN);
    }

    @AfterEach
    void stop() {
        node.close();
    }

    @Test
    void aLoginLastsUntilItsTimeIsUp() {
        Browser browser = node.browser();
        assertThat(browser.get("/session").text()).isEqualTo("{\"loginRequired\":true,\"methods\":[\"password\"]}");

        assertThat(browser.logIn("ada", PASSWORD).header("Set-Cookie"))
                .endsWith("; Path=/; Max-Age=43200; HttpOnly; SameSite=Lax");

        node.pass(Duration.ofHours(11));
        assertThat(browser.identity()).isEqualTo("ada admin");
        node.pass(Duration.ofHours(1));
        assertThat(browser.get("/users").status()).isEqualTo(401);
    }

    @Test
    void anyNodeWithTheSameStoreKnowsALoginAndItsEnd() throws IOException {
        try (GuardedNode twin = new GuardedNode(data, Map.of("auth.always", "true"));
                GuardedNode stranger = new GuardedNode(data.resolve("other"), Map.of("auth.always", "true"))) {
            stranger.loggedIn("ada", Role.ADMIN);
            Browser copy = node.browser().withCookiesOf(ada);
            Browser atTwin = twin.browser().withCookiesOf(ada);
            assertThat(atTwin.identity()).isEqualTo("ada admin");
            assertThat(stranger.browser().withCookiesOf(ada).identity()).isEqualTo("nobody");

            atTwin.send("DELETE", "/session", null);

            assertThat(atTwin.cookies).isEmpty();
            assertThat(copy.identity()).isEqualTo("nobody");
        }
    }

    @Test
    void aChangeToAUserHoldsAtOnce() {
        Browser bob = node.loggedIn("bob", Role.OPERATOR);
        Browser elsewhere = node.browser().withCookiesOf(bob);

        ada.send("PUT", "/users/bob", Map.of("role", "viewer"));
        assertThat(bob.identity()).isEqualTo("bob viewer");

        assertThat(bob.send("PUT", "/session/password", Map.of("current", "wrong", "password", "a new password"))
                        .verdict())
                .isEqualTo("400 The current password is wrong.");
        bob.send("PUT", "/session/password", Map.of("current", PASSWORD, "password", "a new password"));
        assertThat(bob.identity()).isEqualTo("bob viewer");
        assertThat(elsewhere.identity()).isEqualTo("nobody");

        ada.send("DELETE", "/users/bob", null);
        assertThat(bob.identity()).isEqualTo("nobody");
        ada.send("DELETE", "/sessions", null);
        assertThat(ada.identity()).isEqualTo("nobody");
    }

    @Test
    void aDamagedCookieIsNoLogin() {
        String good = ada.cookies.get(AccessGate.COOKIE);
        String viewers = node.loggedIn("bob", Role.VIEWER).cookies.get(AccessGate.COOKIE);
        String unsigned = good.substring(0, good.lastIndexOf('.'));

        for (String cookie : new String[] {
            "x", "a.b.c", unsigned + ".", unsigned + viewers.substring(viewers.lastIndexOf('.')),
        }) {
            ada.cookies.put(AccessGate.COOKIE, cookie);
            assertThat(ada.get("/users").status()).as(cookie).isEqualTo(401);
        }
    }

    @Test
    void failedLoginsAreLimited() {
        for (int i = 0; i < LoginLimit.PER_NAME_AT_ADDRESS; i++) {
            assertThat(node.browser().logIn("ada", "wrong").verdict())
                    .isEqualTo("401 The name or the password is wrong.");
        }
        Reply refused = node.browser().logIn("ada", PASSWORD);
        assertThat(refused.verdict()).startsWith("429 Too many logins have failed.");
        assertThat(refused.header("Retry-After")).isEqualTo("61");

        node.pass(Duration.ofMinutes(1));
        assertThat(node.browser().logIn("ada", PASSWORD).status()).isEqualTo(200);

        for (int i = 0; i < LoginLimit.PER_ADDRESS; i++) {
            assertThat(node.browser().logIn("user" + i, "wrong").verdict())
                    .isEqualTo("401 The name or the password is wrong.");
        }
        assertThat(node.browser().logIn("another", "wrong").status()).isEqualTo(429);
    }

    @Test
    void oneAddressCannotLockAUserOutButManyAreLimitedTogether() {
        LoginLimit limit = new LoginLimit(node.clock());
        for (int i = 0; i < 100; i++) {
            limit.attempt("ada", "first");
        }
        for (int i = LoginLimit.PER_NAME_AT_ADDRESS; i < LoginLimit.PER_NAME; i++) {
            assertThat(limit.attempt(" ADA", "address " + i)).isEmpty();
        }
        assertThat(limit.attempt("ada", "last")).contains(Duration.ofMinutes(1));
    }

    @Test
    void aTokenWorksUntilItExpiresOrIsRevoked() throws IOException {
        String daily = token(Map.of("name", "daily", "role", "operator", "validFor", "1d"));
        String lasting = token(Map.of("name", "lasting", "role", "viewer"));
        assertThat(node.browser().withToken(daily).identity()).isEqualTo("token:daily operator");
        assertThat(ada.get("/tokens").text()).contains("\"createdBy\":\"ada\"").doesNotContain(daily, "hash");

        ada.send("DELETE", "/tokens/lasting", null);
        assertThat(node.browser().withToken(lasting).get("/session").status()).isEqualTo(401);
        node.pass(Duration.ofDays(1));
        assertThat(node.browser().withToken(daily).get("/session").status()).isEqualTo(401);

        assertThat(node.browser().withToken(OwnerKey.read(data).token()).identity())
                .isEqualTo("owner admin");
    }

    @Test
    void refusesAccountsThatBreakTheRules() {
        assertThat(putUser("bob", "viewer", "short")).startsWith("400 A password needs at least 12 characters");
        assertThat(putUser("bob", "viewer", "가".repeat(25))).contains("at most 72 bytes");
        assertThat(putUser("bob", "anyone", PASSWORD)).startsWith("400 The role must be");
        assertThat(putUser("ldap:bob", "viewer", PASSWORD)).startsWith("400 A name has up to 64");
        assertThat(putUser("Owner", "viewer", PASSWORD)).startsWith("400 'Owner' is how the audit trail calls");
        assertThat(ada.send("POST", "/tokens", Map.of("name", "t", "role", "admin", "validFor", "90"))
                        .verdict())
                .startsWith("400 A token's lifetime needs a unit");

        assertThat(ada.get("/users").json().findValuesAsText("name")).containsExactly("ada");
        assertThat(node.accounts().tokens()).isEmpty();
    }

    @Test
    void aPasswordIsTheSameHoweverItsLettersAreComposed() {
        String password = "비밀번호는 길어야 한다";
        node.accounts().putUser("지은", Optional.of(Role.VIEWER), Optional.of(password));

        assertThat(node.browser()
                        .logIn("지은", Normalizer.normalize(password, Normalizer.Form.NFD))
                        .status())
                .isEqualTo(200);
    }

    @Test
    void theTrailSaysWhoDidWhatAndNoFileHoldsASecret() throws IOException {
        String token = token(Map.of("name", "ci", "role", "viewer"));
        node.browser().logIn(PASSWORD, "typed in the wrong field");
        node.browser().get("/users");
        node.browser().withToken(token).send("DELETE", "/users/ada", null);
        node.browser().withToken(token).send("DELETE", "/users/ada", null);
        putUser("bob", "operator", PASSWORD);
        ada.send("PATCH", "/settings", Map.of("changes", Map.of("auth.session-length", "1h")));

        assertThat(ada.get("/audit").json().path("entries"))
                .map(LoginTest::line)
                .containsExactly(
                        "ada PATCH /api/v1/settings 200 auth.session-length",
                        "ada PUT /api/v1/users/bob 200 role=OPERATOR",
                        "token:ci DELETE /api/v1/users/ada 403 ",
                        "anonymous POST /api/v1/session 401 ",
                        "ada POST /api/v1/tokens 200 name=ci, role=VIEWER",
                        "ada POST /api/v1/session 200 ");
        assertThat(ada.get("/audit?user=token:ci").json().findValuesAsText("address"))
                .containsExactly("127.0.0.1");
        try (Stream<Path> files = Files.list(data.resolve("access"))) {
            assertThat(files.filter(file -> !file.endsWith("lock"))).hasSize(3).allSatisfy(file -> {
                assertThat(file).content().doesNotContain(PASSWORD, token);
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .isEqualTo("rw-------");
            });
        }
    }

    @Test
    void settingsChangeWholeAndShowNoSecret() {
        Map<String, Object> oidc = Map.of(
                "auth.oidc.issuer", "https://127.0.0.1:1",
                "auth.oidc.client-id", "millrace",
                "auth.oidc.client-secret", "the client's secret",
                "auth.oidc.groups.admin", new String[] {"ops"});
        assertThat(ada.send("PATCH", "/settings", Map.of("changes", Map.of("auth.always", false, "web.host", "::")))
                        .verdict())
                .startsWith("422 ")
                .contains("passwords would cross the network");
        assertThat(ada.send("PATCH", "/settings", Map.of("changes", oidc)).status())
                .isEqualTo(200);

        assertThat(node.browser().get("/session").text())
                .isEqualTo("{\"loginRequired\":true,\"methods\":[\"password\",\"oidc\"]}");
        assertThat(ada.get("/settings").text()).contains("\"value\":\"[ops]\"").doesNotContain("the client's secret");
    }

    @Test
    void aNodeThatOthersCanReachNeedsSomeoneWhoCanLogIn() {
        Map<String, String> exposed = Map.of("web.proxy.hosts", "flows.test");

        assertThatThrownBy(
                        () -> GuardedNode.access(data.resolve("empty"), exposed).checkLogins())
                .hasMessageContaining("millrace user add NAME --role admin");
        GuardedNode.access(data, exposed).checkLogins();
    }

    @Test
    void aDamagedStoreLetsNobodyInAndIsNotQuoted() throws IOException {
        Files.writeString(data.resolve("access/accounts.json"), "{\"keys\": {\"sessions\": hunter2");

        assertThat(ada.get("/users").verdict()).contains("is damaged").doesNotContain("hunter2");
    }

    private String token(Map<String, String> request) {
        return ada.send("POST", "/tokens", request).json().path("token").asText();
    }

    private String putUser(String name, String role, String password) {
        return ada.send("PUT", "/users/" + name, Map.of("role", role, "password", password))
                .verdict();
    }

    private static String line(JsonNode entry) {
        return String.join(
                " ",
                Stream.of("user", "method", "path", "status", "detail")
                        .map(field -> entry.path(field).asText())
                        .toList());
    }
}
