package dev.millrace.server.access;

import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.api.settings.Secret;
import dev.millrace.server.http.Role;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Who must log in, and how. */
public record AuthSettings(
        @Doc("Asks for a login on loopback too, for a machine that others use. A node that other machines can reach"
                + " always asks.")
        @Default("false")
        boolean always,

        @Doc("How long a login lasts.") @Default("12h") @Min("1m") @Max("30d")
        Duration sessionLength,

        @Doc("Serves `/metrics` without a login. It shows the names and figures of processors, and no data.")
        @Default("false")
        boolean openMetrics,

        Optional<Ldap> ldap,
        Optional<Oidc> oidc) {

    /** A directory that checks the passwords of those who are not local users. */
    public record Ldap(
            @Doc("`ldaps://HOST`, or `ldap://HOST` for StartTLS. Only on loopback does `ldap://` go without TLS.")
            String url,

            @Doc("A PEM file of the authorities to trust, in place of the JDK's.")
            Optional<Path> caFile,

            @Doc("The entry that searches for users and groups. Without one, the search is anonymous.")
            Optional<String> bindDn,

            @Doc("That entry's password.") Optional<Secret> bindPassword,
            @Doc("The entry below which users are.") String userBase,

            @Doc("Finds the user whose name is `{user}`. For Active Directory: `(sAMAccountName={user})`.")
            @Default("(uid={user})")
            String userFilter,

            @Doc("The entry below which groups are. A group is known by its `cn`.")
            String groupBase,

            @Doc("Finds the groups of the user whose entry is `{dn}` and whose name is `{user}`.")
            @Default("(|(member={dn})(uniqueMember={dn})(memberUid={user}))")
            String groupFilter,

            @Default("{}") Groups groups)
            implements Checked {
        @Override
        public void check(Findings findings) {
            if (address(url).filter(uri -> uri.getScheme().matches("ldaps?")).isEmpty()) {
                findings.error("url", "'url' needs the form 'ldaps://HOST' or 'ldap://HOST:PORT'.");
            }
            if (bindDn.isPresent() != bindPassword.isPresent()) {
                findings.error("bind-dn", "Give 'bind-dn' and 'bind-password' together.");
            }
            if (!userFilter.contains("{user}")) {
                findings.error("user-filter", "'user-filter' needs '{user}' in it, but is '" + userFilter + "'.");
            }
            if (!groupFilter.contains("{user}") && !groupFilter.contains("{dn}")) {
                findings.error("group-filter", "'group-filter' needs '{dn}' or '{user}' in it, or all get every role.");
            }
            Directory.checkSyntax(this, findings);
        }
    }

    /** An OpenID Connect provider. */
    public record Oidc(
            @Doc("The provider's issuer: the URL before `/.well-known/openid-configuration`.")
            String issuer,

            @Doc("A PEM file of the authorities to trust, in place of the JDK's.")
            Optional<Path> caFile,

            @Doc("The name under which the provider knows this node.")
            String clientId,

            @Doc("Its secret, unless it is a public client.")
            Optional<Secret> clientSecret,

            @Doc("What to ask for besides `openid`.") @Default("[profile, email]")
            List<String> scopes,

            @Doc("The claim of the ID token that names the user. Without it, the subject does.")
            @Default("preferred_username")
            String userClaim,

            @Doc("The claim that lists the user's groups. With `email`, the lists of groups hold addresses.")
            @Default("groups")
            String groupsClaim,

            @Default("{}") Groups groups)
            implements Checked {
        @Override
        public void check(Findings findings) {
            if (address(issuer)
                    .filter(uri -> uri.getScheme().equals("https")
                            || (uri.getScheme().equals("http") && Authority.isLoopback(uri.getHost())))
                    .isEmpty()) {
                findings.error("issuer", "'issuer' needs a URL that starts with 'https://'.");
            }
        }
    }

    /** Which groups have which role. Whoever is in none cannot log in. */
    public record Groups(
            @Doc("The groups whose members are admins.") List<String> admin,
            @Doc("The groups whose members are operators.") List<String> operator,

            @Doc("The groups whose members are viewers. Whoever is in no listed group cannot log in.")
            List<String> viewer)
            implements Checked {
        @Override
        public void check(Findings findings) {
            if (admin.isEmpty() && operator.isEmpty() && viewer.isEmpty()) {
                findings.error(
                        "admin", "Nobody could log in. Give 'groups.admin', 'groups.operator' or 'groups.viewer'.");
            }
        }

        Optional<Role> roleOf(Collection<String> groups) {
            if (admin.stream().anyMatch(groups::contains)) {
                return Optional.of(Role.ADMIN);
            }
            if (operator.stream().anyMatch(groups::contains)) {
                return Optional.of(Role.OPERATOR);
            }
            return viewer.stream().anyMatch(groups::contains) ? Optional.of(Role.VIEWER) : Optional.empty();
        }
    }

    private static Optional<URI> address(String text) {
        try {
            return Optional.of(new URI(text))
                    .filter(uri -> uri.getScheme() != null && uri.getHost() != null && uri.getUserInfo() == null);
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }
}
