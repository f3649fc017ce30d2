package dev.millrace.server.access;

import dev.millrace.api.Log;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.node.NodeSettings;
import dev.millrace.server.http.Gate;
import dev.millrace.server.http.Route;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A node's access control, put together. */
public final class Access {
    private final NodeSettings settings;
    private final Accounts accounts;
    private final Path data;
    private final Clock clock;
    private final Log log;
    private final Optional<ServerTls> tls;
    private final Sessions sessions;
    private final AuditTrail trail;

    /** Refuses a certificate that cannot be used. Without TLS, it touches no file. */
    public Access(NodeSettings settings, Accounts accounts, Path data, Clock clock, Log log) {
        this.settings = settings;
        this.accounts = accounts;
        this.data = data;
        this.clock = clock;
        this.log = log;
        this.tls = settings.get(WebSettings.class).tls().map(ServerTls::load);
        this.sessions = new Sessions(accounts.store(), clock);
        this.trail = new AuditTrail(data);
    }

    /** For a node that keeps its accounts in its own data folder. */
    public static Access inFolder(NodeSettings settings, Path data, Log log) {
        return new Access(settings, Accounts.inFolder(data), data, Clock.systemUTC(), log);
    }

    /** For a node of a cluster. */
    public static Access shared(NodeSettings settings, AccountStore store, Path data, Log log) {
        Clock clock = Clock.systemUTC();
        return new Access(settings, new Accounts(store, clock, Accounts.COST), data, clock, log);
    }

    /** Refuses to open a port to other machines while nobody could log in there. */
    public void checkLogins() {
        if (!settings.get(WebSettings.class).isExposed()) {
            return;
        }
        AuthSettings auth = settings.get(AuthSettings.class);
        if (auth.ldap().isEmpty()
                && auth.oidc().isEmpty()
                && accounts.users().isEmpty()
                && accounts.tokens().isEmpty()) {
            throw new RefusedException("Other machines can reach this node, so it needs a login, and it has no users."
                    + " Run 'millrace user add NAME --role admin --data " + data
                    + "', or give the settings under 'auth.ldap' or 'auth.oidc'.");
        }
    }

    /** Makes the gate of a server, and leaves the key to it in the data folder. */
    public Gate openGate() {
        return openGate(UnaryOperator.identity());
    }

    /** The same, where a function gives each of the gate's routes as it is to be served. */
    public Gate openGate(UnaryOperator<Route<?, ?>> served) {
        OwnerKey key =
                new OwnerKey(Secrets.random(), tls.map(ServerTls::certificates).orElse(List.of()));
        try {
            key.write(data);
        } catch (IOException e) {
            // On a full disk, the canvas is needed more than ever.
            log.warn("Commands will need --url, as the node cannot leave its key in " + data + ": " + e);
        }
        return new AccessGate(
                settings,
                tls,
                key.token(),
                accounts,
                sessions,
                new Auditor(trail, clock, log),
                () -> routes().stream().<Route<?, ?>>map(served).toList());
    }

    private List<Route<?, ?>> routes() {
        Logins logins = new Logins(settings, accounts, sessions, new LoginLimit(clock), log);
        return Stream.concat(
                        new SessionRoutes(logins).routes().stream(),
                        new AccountRoutes(accounts, sessions, trail).routes().stream())
                .toList();
    }
}
