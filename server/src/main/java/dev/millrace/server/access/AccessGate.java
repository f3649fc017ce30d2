package dev.millrace.server.access;

import dev.millrace.flow.node.NodeSettings;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.Caller;
import dev.millrace.server.http.Gate;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;
import io.javalin.http.Context;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;

/** Checks where each request comes from, and says who made it. It reads the settings anew each time. */
final class AccessGate implements Gate {
    static final String COOKIE = "millrace-session";
    static final Caller LOCAL = new Caller("local", Role.ADMIN);
    static final Caller OWNER = new Caller("owner", Role.ADMIN);
    static final Caller STRANGER = new Caller("anonymous", Role.ANYONE);
    private static final Caller SCRAPER = new Caller(STRANGER.name(), Role.VIEWER);
    private static final String BEARER = "Bearer ";

    private final NodeSettings settings;
    private final Optional<ServerTls> tls;
    private final String ownerToken;
    private final Accounts accounts;
    private final Sessions sessions;
    private final Auditor auditor;
    private final Supplier<List<Route<?, ?>>> routes;

    AccessGate(
            NodeSettings settings,
            Optional<ServerTls> tls,
            String ownerToken,
            Accounts accounts,
            Sessions sessions,
            Auditor auditor,
            Supplier<List<Route<?, ?>>> routes) {
        this.settings = settings;
        this.tls = tls;
        this.ownerToken = ownerToken;
        this.accounts = accounts;
        this.sessions = sessions;
        this.auditor = auditor;
        this.routes = routes;
    }

    static boolean needsLogin(NodeSettings settings) {
        return settings.get(WebSettings.class).isExposed()
                || settings.get(AuthSettings.class).always();
    }

    @Override
    public Caller admit(Context http, Role needed) {
        Visit visit = visit(http);
        try {
            visit.checkRoute();
            visit.checkHost(tls.map(ServerTls::names).orElse(List.of()));
            visit.checkOrigin();
        } catch (ApiException refusal) {
            // A load balancer's probe comes from anywhere, under any name. It learns only whether all is well.
            if (isAt("/health", http)) {
                return STRANGER;
            }
            throw refusal;
        }
        if (http.path().contains(Route.API)) {
            accounts.store().refresh();
        }
        Caller caller = identify(http);
        if (caller.role() != Role.ANYONE || needed == Role.ANYONE) {
            return caller;
        }
        if (isAt("/metrics", http) && settings.get(AuthSettings.class).openMetrics()) {
            return SCRAPER;
        }
        throw unauthorized("Log in, or send an API token as 'Authorization: Bearer TOKEN'.", http);
    }

    /** A wrong token is refused even where none is needed, so that a command never acts on the wrong node. */
    private Caller identify(Context http) {
        String header = http.header("Authorization");
        if (header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            String token = header.substring(BEARER.length()).strip();
            return Secrets.same(token, ownerToken)
                    ? OWNER
                    : accounts.holderOf(token)
                            .orElseThrow(() ->
                                    unauthorized("The token is not one of this node's, or it has expired.", http));
        }
        if (!needsLogin(settings)) {
            return LOCAL;
        }
        return Optional.ofNullable(http.cookie(COOKIE))
                .flatMap(token -> sessions.holderOf(token, settings.get(AuthSettings.class)))
                .orElse(STRANGER);
    }

    @Override
    public Optional<SslContextFactory.Server> tls() {
        return tls.map(keys -> {
            SslContextFactory.Server factory = new SslContextFactory.Server();
            factory.setSslContext(keys.context());
            return factory;
        });
    }

    @Override
    public List<Route<?, ?>> routes() {
        return routes.get();
    }

    @Override
    public String prefix() {
        return settings.get(WebSettings.class).proxy().path();
    }

    @Override
    public String prefixSeenBy(Context http) {
        return visit(http).prefix();
    }

    @Override
    public void answered(Route<?, ?> route, @Nullable Caller caller, @Nullable Record request, Context http) {
        auditor.answered(route, caller, request, http, visit(http).address());
    }

    private boolean isAt(String path, Context http) {
        return http.path().equals(path) || http.path().equals(prefix() + path);
    }

    private Visit visit(Context http) {
        return new Visit(Arrival.of(http), settings.get(WebSettings.class));
    }

    private static ApiException unauthorized(String message, Context http) {
        http.header("WWW-Authenticate", "Bearer");
        return ApiException.unauthorized(message);
    }
}
