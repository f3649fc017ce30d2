package dev.millrace.server.access;

import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.flow.settings.Durations;
import dev.millrace.server.access.Accounts.TokenInfo;
import dev.millrace.server.access.Accounts.UserInfo;
import dev.millrace.server.access.AuditTrail.AuditEntry;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.None;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Users, tokens and the audit trail. */
public final class AccountRoutes {
    private final Accounts accounts;
    private final Sessions sessions;
    private final AuditTrail trail;

    /** The local users. */
    public record UserList(List<UserInfo> users) {}

    /** A new user needs both a role and a password. */
    public record UserChange(String name, Optional<Role> role, Optional<String> password) {}

    /** A user or a token. */
    public record AccountName(String name) {}

    /** The API tokens. */
    public record TokenList(List<TokenInfo> tokens) {}

    /** A token to make. */
    public record NewToken(
            String name,
            Role role,

            @Doc("A length of time, such as `90d`. Without one, the token never expires.")
            Optional<String> validFor) {
        /** How long the token lasts. */
        public Optional<Duration> length() {
            try {
                return validFor.map(Durations::parse);
            } catch (IllegalArgumentException e) {
                throw ApiException.badField("validFor", "A token's lifetime " + e.getMessage());
            }
        }
    }

    /** Which entries of the audit trail to list. */
    public record AuditQuery(
            @Default("100") @Min("1") @Max("10000") int limit,
            Optional<String> user,

            @Doc("Lists only earlier entries, for the next page.")
            Optional<Instant> before) {}

    /** Entries, newest first. */
    public record AuditPage(List<AuditEntry> entries) {}

    AccountRoutes(Accounts accounts, Sessions sessions, AuditTrail trail) {
        this.accounts = accounts;
        this.sessions = sessions;
        this.trail = trail;
    }

    List<Route<?, ?>> routes() {
        return List.of(
                Route.get(
                        "/users",
                        Role.ADMIN,
                        "Lists the local users.",
                        None.class,
                        UserList.class,
                        (none, call) -> new UserList(accounts.users())),
                Route.put(
                        "/users/{name}",
                        Role.ADMIN,
                        "Adds a local user, or changes one's role or password.",
                        UserChange.class,
                        UserInfo.class,
                        (user, call) -> accounts.putUser(user.name(), user.role(), user.password())),
                removal("/users/{name}", "Removes a local user, and ends their sessions.", accounts::removeUser),
                Route.delete("/sessions", Role.ADMIN, "Logs everyone out.", None.class, None.class, (none, call) -> {
                    sessions.endAll();
                    return None.NONE;
                }),
                Route.get(
                        "/tokens",
                        Role.ADMIN,
                        "Lists the API tokens.",
                        None.class,
                        TokenList.class,
                        (none, call) -> new TokenList(accounts.tokens())),
                Route.post(
                        "/tokens",
                        Role.ADMIN,
                        "Makes an API token, which is shown this once.",
                        NewToken.class,
                        TokenInfo.class,
                        (token, call) -> {
                            Auditor.detail("name=" + token.name() + ", role=" + token.role(), call.http());
                            return accounts.addToken(
                                    token.name(),
                                    token.role(),
                                    token.length(),
                                    call.caller().name());
                        }),
                removal("/tokens/{name}", "Revokes an API token.", accounts::removeToken),
                audit(trail));
    }

    /** The route that lists one node's audit trail. */
    public static Route<AuditQuery, AuditPage> audit(AuditTrail trail) {
        return Route.get(
                "/audit",
                Role.ADMIN,
                "Lists the audit trail, newest first.",
                AuditQuery.class,
                AuditPage.class,
                (query, call) -> new AuditPage(trail.newest(
                        query.limit(),
                        entry -> query.user().map(entry.user()::equals).orElse(true)
                                && query.before().map(entry.time()::isBefore).orElse(true))));
    }

    private static Route<AccountName, None> removal(String path, String summary, Consumer<String> remove) {
        return Route.delete(path, Role.ADMIN, summary, AccountName.class, None.class, (account, call) -> {
            remove.accept(account.name());
            return None.NONE;
        });
    }
}
