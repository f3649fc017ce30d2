package dev.millrace.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

final class OidcTest {
    @TempDir
    static Path data;

    private static TestProvider provider;
    private static GuardedNode node;
    private Browser browser;

    @BeforeAll
    static void start() throws IOException {
        provider = new TestProvider();
        node = new GuardedNode(data, Map.of("auth.always", "true"));
    }

    @AfterAll
    static void stop() {
        node.close();
        provider.close();
    }

    @BeforeEach
    void reset() throws IOException {
        provider.claims.clear();
        provider.signature = TestProvider.Signature.GOOD;
        node.set(provider.settings());
        node.set(Map.of("auth.oidc.groups-claim", "groups"));
        node.pass(Duration.ofMinutes(1));
        browser = node.browser();
    }

    @Test
    void aLoginMayBeginAtOneNodeAndEndAtAnother() throws IOException {
        try (GuardedNode twin = new GuardedNode(data, provider.settings())) {
            assertThat(browser.get("/session").text()).contains("\"methods\":[\"oidc\"]");

            assertThat(comeBack(begin().replace(node.url(), twin.url()))).isEqualTo("/");

            assertThat(browser.identity()).isEqualTo("oidc:ada operator");
            assertThat(browser.cookies).containsOnlyKeys(AccessGate.COOKIE);
        }
    }

    @Test
    void anAnswerCountsOnlyInTheBrowserThatAskedAndOnlyForAWhile() {
        String foreign = provider.logInAt(node.browser().get("/session/oidc").header("Location"));
        begin();
        assertRefused(foreign, "begun in another browser");

        String late = begin();
        node.pass(Duration.ofMinutes(10));
        assertRefused(late, "too long ago");
    }

    @Test
    void theCookieOfAnAttemptIsNoSession() {
        begin();
        browser.cookies.put(AccessGate.COOKIE, browser.cookies.get("millrace-oidc"));

        assertThat(browser.identity()).isEqualTo("nobody");
    }

    @Test
    void saysWhenTheProviderOrTheGroupsRefuse() {
        assertRefused(begin().replaceFirst("code=.*", "error=access_denied"), "The provider refused the login.");

        provider.claims.put("groups", List.of("all"));
        assertRefused(begin(), "None of your groups has a role");
    }

    @ParameterizedTest
    @CsvSource({"iss, issuer", "aud, audience", "nonce, nonce", "exp, Expired"})
    void refusesATokenThatIsNotForThisLogin(String claim, String logged) {
        provider.claims.put(claim, claim.equals("exp") ? new Date(0) : "another");

        assertRefused(begin(), "cannot confirm logins");
        assertThat(node.log().lines()).last().asString().contains(logged);
    }

    @ParameterizedTest
    @EnumSource(names = {"UNKNOWN_KEY", "NONE"})
    void refusesATokenThatTheProviderDidNotSign(TestProvider.Signature signature) {
        provider.signature = signature;

        assertRefused(begin(), "cannot confirm logins");
    }

    @Test
    void anAddressGivesARoleOnlyOnceItIsVerified() throws IOException {
        node.set(Map.of("auth.oidc.groups-claim", "email", "auth.oidc.groups.operator", "ada@flows.test"));
        provider.claims.put("email", "ada@flows.test");
        assertRefused(begin(), "None of your groups");

        provider.claims.put("email_verified", true);
        comeBack(begin());
        assertThat(browser.identity()).isEqualTo("oidc:ada operator");
    }

    @Test
    void theLogNamesAWrongSecretOrIssuer() throws IOException {
        node.set(Map.of("auth.oidc.client-secret", "outdated-secret"));
        assertRefused(begin(), "cannot confirm logins");

        node.set(Map.of("auth.oidc.issuer", provider.issuer() + "/"));
        assertThat(browser.get("/session/oidc").header("Location")).startsWith("/#/login?error=");

        assertThat(node.log())
                .contains("refused the code: invalid_grant", "but the provider calls itself")
                .doesNotContain("outdated-secret");
    }

    private String begin() {
        return provider.logInAt(browser.get("/session/oidc").header("Location"));
    }

    private String comeBack(String url) {
        return URLDecoder.decode(browser.open("GET", url, null).header("Location"), UTF_8);
    }

    private void assertRefused(String url, String reason) {
        assertThat(comeBack(url)).startsWith("/#/login?error=").contains(reason);
        assertThat(browser.identity()).isEqualTo("nobody");
    }
}
