package dev.millrace.server.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.unboundid.ldap.listener.InMemoryDirectoryServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServerConfig;
import com.unboundid.ldap.listener.InMemoryListenerConfig;
import com.unboundid.ldap.sdk.OperationType;
import dev.millrace.server.http.Role;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logins against a directory that speaks LDAP on loopback: plain, with StartTLS, and over TLS. */
final class LdapTest {
    @TempDir
    static Path folder;

    private static InMemoryDirectoryServer directory;
    private static Certificate certificate;
    private static Certificate misnamed;
    private static GuardedNode node;

    @BeforeAll
    static void start() throws Exception {
        certificate = Certificate.make(folder, "DNS:localhost");
        misnamed = Certificate.make(folder, "DNS:other.test");
        SSLContext tls = certificate.forServer();
        InetAddress loopback = InetAddress.getLoopbackAddress();
        InMemoryDirectoryServerConfig config = new InMemoryDirectoryServerConfig("dc=test");
        config.setSchema(null);
        config.addAdditionalBindCredentials("cn=search", "search-password");
        config.setAuthenticationRequiredOperationTypes(OperationType.SEARCH);
        config.setListenerConfigs(
                InMemoryListenerConfig.createLDAPConfig("plain", loopback, 0, null),
                InMemoryListenerConfig.createLDAPConfig("starttls", loopback, 0, tls.getSocketFactory()),
                InMemoryListenerConfig.createLDAPSConfig("tls", loopback, 0, tls.getServerSocketFactory(), null),
                InMemoryListenerConfig.createLDAPSConfig(
                        "misnamed", loopback, 0, misnamed.forServer().getServerSocketFactory(), null));
        directory = new InMemoryDirectoryServer(config);
        directory.add("dn: dc=test", "objectClass: domain");
        for (String user : new String[] {"ada", "bob", "eve", "kim (ops)"}) {
            directory.add("dn: uid=" + user + ",dc=test", "uid: " + user, "userPassword: password of " + user);
        }
        directory.add("dn: cn=admins,dc=test", "cn: admins", "member: uid=ada,dc=test");
        directory.add("dn: cn=staff,dc=test", "cn: staff", "memberUid: ada", "memberUid: bob", "memberUid: kim (ops)");
        directory.startListening();
        node = new GuardedNode(folder.resolve("data"), Map.of("auth.always", "true"));
    }

    @AfterAll
    static void stop() {
        node.close();
        directory.shutDown(true);
    }

    @BeforeEach
    void reset() throws IOException {
        node.pass(Duration.ofMinutes(1));
        use("ldap", "plain", null, "search-password");
    }

    @ParameterizedTest
    @CsvSource({
        "ada,       password of ada,       200, ldap:ada admin",
        "ADA,       password of ada,       200, ldap:ada admin",
        "bob,       password of bob,       200, ldap:bob viewer",
        "kim (ops), password of kim (ops), 200, ldap:kim (ops) viewer",
        "eve,       password of eve,       403, nobody",
        "eve,       wrong,                 401, nobody",
        "ada,       '',                    401, nobody",
        "a*,        password of ada,       401, nobody",
        "zoe,       password of ada,       401, nobody",
    })
    void groupsGiveTheRole(String user, String password, int status, String identity) {
        Browser browser = node.browser();

        assertThat(browser.logIn(user, password).status()).isEqualTo(status);
        assertThat(browser.identity()).isEqualTo(identity);
    }

    @ParameterizedTest
    @CsvSource({"ldap, starttls", "ldaps, tls"})
    void worksOverTlsWithTheGivenAuthorityOnly(String scheme, String listener) throws IOException {
        use(scheme, listener, certificate, "search-password");
        assertThat(logInAda()).isEqualTo("200");

        use(scheme, listener, misnamed, "search-password");
        assertThat(logInAda()).startsWith("503");
    }

    @Test
    void neverGoesOnWithoutTlsOrWithAnotherHostsCertificate() throws IOException {
        use("ldap", "plain", certificate, "search-password");
        assertThat(logInAda()).startsWith("503");

        use("ldaps", "misnamed", misnamed, "search-password");
        assertThat(logInAda()).startsWith("503");
    }

    @Test
    void aLocalUserGetsInWhileTheDirectoryFailsAndOnlyTheLogSaysWhy() throws IOException {
        use("ldap", "plain", null, "outdated-password");

        assertThat(logInAda()).isEqualTo("503 The directory cannot confirm logins. The node's log says why.");
        assertThat(node.log()).contains("invalid credentials").doesNotContain("outdated-password", "password of ada");
        assertThat(node.loggedIn("root", Role.ADMIN).identity()).isEqualTo("root admin");
    }

    private static String logInAda() {
        return node.browser().logIn("ada", "password of ada").verdict();
    }

    private static void use(String scheme, String listener, Certificate trusted, String password) throws IOException {
        Map<String, String> settings = new HashMap<>();
        settings.put("auth.ldap.url", scheme + "://localhost:" + directory.getListenPort(listener));
        settings.put("auth.ldap.ca-file", trusted == null ? null : trusted.pem().toString());
        settings.put("auth.ldap.bind-dn", "cn=search");
        settings.put("auth.ldap.bind-password", password);
        settings.put("auth.ldap.user-base", "dc=test");
        settings.put("auth.ldap.group-base", "dc=test");
        settings.put("auth.ldap.groups.admin", "admins");
        settings.put("auth.ldap.groups.viewer", "Staff");
        node.set(settings);
    }
}
