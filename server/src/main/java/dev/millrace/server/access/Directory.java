package dev.millrace.server.access;

import com.unboundid.ldap.sdk.DN;
import com.unboundid.ldap.sdk.Filter;
import com.unboundid.ldap.sdk.LDAPConnection;
import com.unboundid.ldap.sdk.LDAPConnectionOptions;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.LDAPURL;
import com.unboundid.ldap.sdk.ResultCode;
import com.unboundid.ldap.sdk.SearchResultEntry;
import com.unboundid.ldap.sdk.SearchScope;
import com.unboundid.ldap.sdk.extensions.StartTLSExtendedRequest;
import com.unboundid.util.ssl.HostNameSSLSocketVerifier;
import dev.millrace.api.settings.Checked;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks a password against an LDAP directory: finds the user, reads their groups, and binds as them. */
final class Directory {
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(user|dn)}");

    private Directory() {}

    /** The user's groups, or nothing if the name or the password is wrong. */
    static Optional<List<String>> logIn(AuthSettings.Ldap settings, String user, String password) throws IOException {
        // A directory takes a bind with no password for an anonymous one, and reports success.
        if (password.isEmpty()) {
            return Optional.empty();
        }
        try (LDAPConnection connection = connect(settings)) {
            if (settings.bindDn().isPresent()) {
                connection.bind(
                        settings.bindDn().get(),
                        settings.bindPassword().orElseThrow().reveal());
            }
            List<SearchResultEntry> users =
                    search(connection, settings.userBase(), filter(settings.userFilter(), user, ""));
            if (users.size() != 1) {
                return Optional.empty();
            }
            String dn = users.get(0).getDN();
            List<String> groups =
                    search(connection, settings.groupBase(), filter(settings.groupFilter(), user, dn)).stream()
                            .filter(group -> group.hasAttribute("cn"))
                            .flatMap(group -> Stream.of(group.getAttributeValues("cn")))
                            .toList();
            return bind(connection, dn, password) ? Optional.of(groups) : Optional.empty();
        } catch (LDAPException e) {
            throw new IOException(settings.url() + ": " + e.getResultCode().getName() + ": " + e.getMessage(), e);
        }
    }

    static void checkSyntax(AuthSettings.Ldap settings, Checked.Findings findings) {
        Map.of("user-base", settings.userBase(), "group-base", settings.groupBase())
                .forEach((name, dn) -> {
                    if (!DN.isValidDN(dn)) {
                        findings.error(
                                name, "'" + name + "' needs a DN such as 'dc=example,dc=com', but is '" + dn + "'.");
                    }
                });
        Map.of("user-filter", settings.userFilter(), "group-filter", settings.groupFilter())
                .forEach((name, text) -> {
                    try {
                        filter(text, "user", "cn=user");
                    } catch (LDAPException e) {
                        findings.error(name, "'" + name + "' is not an LDAP filter: " + e.getMessage());
                    }
                });
    }

    private static boolean bind(LDAPConnection connection, String dn, String password) throws LDAPException {
        try {
            connection.bind(dn, password);
            return true;
        } catch (LDAPException e) {
            if (ResultCode.isClientSideResultCode(e.getResultCode())) {
                throw e;
            }
            return false;
        }
    }

    private static List<SearchResultEntry> search(LDAPConnection connection, String base, Filter filter)
            throws LDAPException {
        return connection.search(base, SearchScope.SUB, filter, "cn").getSearchEntries();
    }

    private static Filter filter(String template, String user, String dn) throws LDAPException {
        return Filter.create(PLACEHOLDER
                .matcher(template)
                .replaceAll(found -> Matcher.quoteReplacement(
                        Filter.encodeValue(found.group(1).equals("dn") ? dn : user))));
    }

    private static LDAPConnection connect(AuthSettings.Ldap settings) throws LDAPException, IOException {
        LDAPURL url = new LDAPURL(settings.url());
        LDAPConnectionOptions options = new LDAPConnectionOptions();
        options.setConnectTimeoutMillis(TIMEOUT_MILLIS);
        options.setResponseTimeoutMillis(TIMEOUT_MILLIS);
        options.setUseSynchronousMode(true);
        options.setSSLSocketVerifier(new HostNameSSLSocketVerifier(true));
        if (url.getScheme().equals("ldaps")) {
            return new LDAPConnection(
                    Trust.of(settings.caFile()).getSocketFactory(), options, url.getHost(), url.getPort());
        }
        LDAPConnection connection = new LDAPConnection(options, url.getHost(), url.getPort());
        try {
            if (settings.caFile().isPresent() || !Authority.isLoopback(url.getHost())) {
                ResultCode result = connection
                        .processExtendedOperation(new StartTLSExtendedRequest(Trust.of(settings.caFile())))
                        .getResultCode();
                if (!result.equals(ResultCode.SUCCESS)) {
                    throw new LDAPException(result, "The server refused StartTLS. Use ldaps://.");
                }
            }
            return connection;
        } catch (LDAPException | IOException e) {
            connection.close();
            throw e;
        }
    }
}
