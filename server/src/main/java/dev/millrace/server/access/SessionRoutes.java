package dev.millrace.server.access;

import dev.millrace.api.settings.Doc;
import dev.millrace.server.http.None;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Logging in and out. */
public final class SessionRoutes {
    private static final int LONGEST_BODY = 4096;

    private final Logins logins;

    /** A way to log in. */
    public enum LoginMethod {
        PASSWORD,
        OIDC
    }

    /** Who the caller is. Both the user and the role are left out before a login. */
    public record SessionInfo(
            @Nullable String user,
            @Nullable Role role,

            @Doc("Whether this node asks for logins at all.")
            boolean loginRequired,

            List<LoginMethod> methods) {}

    /** The name and password of a local user, or of the directory's. */
    public record Login(String user, String password) {}

    /** A user's change of their own password. */
    public record PasswordChange(String current, String password) {}

    /** What a provider sends the browser back with. */
    public record OidcAnswer(Optional<String> state, Optional<String> code) {}

    SessionRoutes(Logins logins) {
        this.logins = logins;
    }

    List<Route<?, ?>> routes() {
        return List.of(
                Route.get(
                        "/session",
                        Role.ANYONE,
                        "Says who the caller is, and how one logs in.",
                        None.class,
                        SessionInfo.class,
                        (none, call) -> logins.describe(call.caller())),
                Route.post(
                                "/session",
                                Role.ANYONE,
                                "Logs in with a password, and sets the session's cookie.",
                                Login.class,
                                SessionInfo.class,
                                (login, call) -> logins.describe(
                                        logins.withPassword(login.user(), login.password(), call.http())))
                        .withBodyUpTo(LONGEST_BODY),
                Route.delete("/session", Role.ANYONE, "Logs out.", None.class, None.class, (none, call) -> {
                    logins.logOut(call.http());
                    return None.NONE;
                }),
                Route.put(
                                "/session/password",
                                Role.VIEWER,
                                "Changes the caller's password, and ends their other sessions.",
                                PasswordChange.class,
                                None.class,
                                (change, call) -> {
                                    logins.changePassword(
                                            call.caller().name(), change.current(), change.password(), call.http());
                                    return None.NONE;
                                })
                        .withBodyUpTo(LONGEST_BODY),
                Route.get(
                        "/session/oidc",
                        Role.ANYONE,
                        "Sends the browser to the OpenID Connect provider.",
                        None.class,
                        None.class,
                        (none, call) -> {
                            logins.beginOidc(call.http());
                            return None.NONE;
                        }),
                Route.get(
                        Logins.CALLBACK,
                        Role.ANYONE,
                        "Takes the provider's answer, and sends the browser to the canvas.",
                        OidcAnswer.class,
                        None.class,
                        (answer, call) -> {
                            logins.finishOidc(answer.state(), answer.code(), call.http());
                            return None.NONE;
                        }));
    }
}
