package dev.millrace.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Log;
import dev.millrace.flow.node.NodeSettings;
import dev.millrace.server.access.AccountStore.User;
import dev.millrace.server.access.SessionRoutes.LoginMethod;
import dev.millrace.server.access.SessionRoutes.SessionInfo;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.Caller;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;
import io.javalin.http.Context;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The ways to log in, each of which ends in a session cookie. */
final class Logins {
    static final String CALLBACK = "/session/oidc/callback";
    private static final String ATTEMPT_COOKIE = "millrace-oidc";
    private static final Duration ATTEMPT_LENGTH = Duration.ofMinutes(10);
    private static final int LONGEST_NAME = 256;

    private final NodeSettings settings;
    private final Accounts accounts;
    private final Sessions sessions;
    private final LoginLimit limit;
    private final Log log;
    private volatile @Nullable OidcProvider provider;

    Logins(NodeSettings settings, Accounts accounts, Sessions sessions, LoginLimit limit, Log log) {
        this.settings = settings;
        this.accounts = accounts;
        this.sessions = sessions;
        this.limit = limit;
        this.log = log;
    }

    SessionInfo describe(Caller caller) {
        boolean needed = AccessGate.needsLogin(settings);
        List<LoginMethod> methods = new ArrayList<>();
        if (needed
                && (auth().oidc().isEmpty()
                        || auth().ldap().isPresent()
                        || !accounts.users().isEmpty())) {
            methods.add(LoginMethod.PASSWORD);
        }
        if (needed && auth().oidc().isPresent()) {
            methods.add(LoginMethod.OIDC);
        }
        return caller.role() == Role.ANYONE
                ? new SessionInfo(null, null, needed, methods)
                : new SessionInfo(caller.name(), caller.role(), needed, methods);
    }

    /** A local user hides the directory's user of the same name, and can log in while the directory is down. */
    Caller withPassword(String name, String password, Context http) {
        if (name.length() > LONGEST_NAME) {
            throw ApiException.badField("user", "A name has at most " + LONGEST_NAME + " characters.");
        }
        count(name, http);
        Optional<AuthSettings.Ldap> ldap = auth().ldap().filter(each -> !accounts.isUser(name));
        // What is typed as an unknown name is often a password.
        Auditor.loginOf(accounts.isUser(name) ? name : AccessGate.STRANGER.name(), http);
        Caller caller;
        if (ldap.isPresent()) {
            // A directory ignores case, and the audit trail should know a user by one name.
            caller = admit(
                    Sessions.LDAP + name.strip().toLowerCase(Locale.ROOT),
                    ldap.get().groups().roleOf(groupsOf(name, password, ldap.get())),
                    http);
        } else {
            User user = accounts.check(name, password).orElseThrow(Logins::wrong);
            begin(sessions.ofLocal(name, user, auth().sessionLength()), http);
            caller = new Caller(name, user.role());
        }
        limit.succeeded(name, visit(http).address());
        return caller;
    }

    void changePassword(String name, String current, String password, Context http) {
        if (!accounts.isUser(name)) {
            throw ApiException.refused("'" + name + "' is not a local user, and has no password here.");
        }
        count(name, http);
        if (accounts.check(name, current).isEmpty()) {
            throw ApiException.badField("current", "The current password is wrong.");
        }
        limit.succeeded(name, visit(http).address());
        accounts.putUser(name, Optional.empty(), Optional.of(password));
        Optional.ofNullable(accounts.store().read().users().get(name))
                .ifPresent(user -> begin(sessions.ofLocal(name, user, auth().sessionLength()), http));
    }

    void logOut(Context http) {
        Optional.ofNullable(http.cookie(AccessGate.COOKIE)).ifPresent(sessions::end);
        setCookie(AccessGate.COOKIE, "", Duration.ZERO, http);
    }

    void beginOidc(Context http) {
        AuthSettings.Oidc oidc = oidc();
        OidcProvider.Attempt attempt = OidcProvider.Attempt.to(visit(http).base() + Route.API + CALLBACK);
        try {
            String page = provider(oidc).loginPage(attempt).toString();
            setCookie(ATTEMPT_COOKIE, sessions.seal(attempt, ATTEMPT_LENGTH), ATTEMPT_LENGTH, http);
            http.redirect(page);
        } catch (IOException e) {
            showFailure(unavailable("provider", e), http);
        }
    }

    void finishOidc(Optional<String> state, Optional<String> code, Context http) {
        AuthSettings.Oidc oidc = oidc();
        setCookie(ATTEMPT_COOKIE, "", Duration.ZERO, http);
        try {
            OidcProvider.Attempt attempt = Optional.ofNullable(http.cookie(ATTEMPT_COOKIE))
                    .flatMap(sessions::unseal)
                    .filter(begun -> Secrets.same(begun.state(), state.orElse("")))
                    .orElseThrow(() -> ApiException.unauthorized(
                            "This login was begun in another browser, or too long ago. Try again."));
            count(attempt.state(), http);
            Auditor.loginOf(AccessGate.STRANGER.name(), http);
            OidcProvider.Identity identity = provider(oidc)
                    .redeem(
                            attempt,
                            code.filter(each -> !each.isBlank())
                                    .orElseThrow(() -> ApiException.unauthorized("The provider refused the login.")));
            admit(Sessions.OIDC + identity.name(), oidc.groups().roleOf(identity.groups()), http);
            limit.succeeded(attempt.state(), visit(http).address());
            http.redirect(visit(http).prefix() + "/");
        } catch (ApiException refusal) {
            showFailure(refusal, http);
        } catch (IOException e) {
            provider = null;
            showFailure(unavailable("provider", e), http);
        }
    }

    private Set<String> groupsOf(String name, String password, AuthSettings.Ldap ldap) {
        try {
            Set<String> groups = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            groups.addAll(Directory.logIn(ldap, name, password).orElseThrow(Logins::wrong));
            return groups;
        } catch (IOException e) {
            throw unavailable("directory", e);
        }
    }

    private Caller admit(String name, Optional<Role> role, Context http) {
        Auditor.loginOf(name, http);
        Caller caller = new Caller(
                name,
                role.orElseThrow(() -> ApiException.forbidden(
                        "None of your groups has a role on this node. Ask an admin to give it one.")));
        begin(sessions.ofExternal(caller, auth().sessionLength()), http);
        return caller;
    }

    private void count(String name, Context http) {
        Optional<Duration> wait = limit.attempt(name, visit(http).address());
        if (wait.isPresent()) {
            long seconds = wait.get().toSeconds() + 1;
            http.header("Retry-After", Long.toString(seconds));
            throw new ApiException(429, "too-many-logins", "Too many logins have failed. Wait " + seconds + " s.");
        }
    }

    private OidcProvider provider(AuthSettings.Oidc oidc) throws IOException {
        OidcProvider known = provider;
        if (known == null || !known.settings().equals(oidc)) {
            known = new OidcProvider(oidc);
            provider = known;
        }
        return known;
    }

    private void showFailure(ApiException failure, Context http) {
        Auditor.detail(failure.error().message(), http);
        http.redirect(visit(http).prefix() + "/#/login?error="
                + URLEncoder.encode(failure.error().message(), UTF_8).replace("+", "%20"));
    }

    /** The reason may describe the inside of a network, so a stranger does not get it. */
    private ApiException unavailable(String what, IOException reason) {
        log.warn("A login through the " + what + " failed: " + reason);
        return new ApiException(503, "unavailable", "The " + what + " cannot confirm logins. The node's log says why.");
    }

    private void begin(String session, Context http) {
        setCookie(AccessGate.COOKIE, session, auth().sessionLength(), http);
    }

    /** Lax, since a strict cookie is withheld on the way back from a provider. */
    private void setCookie(String name, String value, Duration length, Context http) {
        Visit visit = visit(http);
        http.res()
                .addHeader(
                        "Set-Cookie",
                        name + "=" + value + "; Path=" + visit.prefix() + "/; Max-Age=" + length.toSeconds()
                                + "; HttpOnly; SameSite=Lax" + (visit.isSecure() ? "; Secure" : ""));
    }

    private AuthSettings.Oidc oidc() {
        return auth().oidc().orElseThrow(() -> ApiException.notFound("This node has no settings under 'auth.oidc'."));
    }

    private AuthSettings auth() {
        return settings.get(AuthSettings.class);
    }

    private Visit visit(Context http) {
        return new Visit(Arrival.of(http), settings.get(WebSettings.class));
    }

    private static ApiException wrong() {
        return ApiException.unauthorized("The name or the password is wrong.");
    }
}
