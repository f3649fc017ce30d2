package dev.millrace.server.http;

import dev.millrace.api.Log;
import io.javalin.Javalin;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.jetty.server.AbstractConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Serves routes, their OpenAPI document and the canvas on one port. */
public final class WebServer implements AutoCloseable {
    private static final int MOST_THREADS = 64;
    private static final int FEWEST_THREADS = 4;
    private static final int LAST_ANSWERS_SECONDS = 3;

    private final Gate gate;
    private final List<Route<?, ?>> routes;
    private final Exchanges exchanges;
    private final Canvas canvas;
    private final GracefulHandler inProgress = new GracefulHandler();
    private final Javalin javalin;

    private WebServer(Port port, Gate gate, List<Route<?, ?>> given, ClassLoader resources, Log log) {
        this.gate = gate;
        this.routes = new ArrayList<>(given);
        this.routes.addAll(gate.routes());
        this.routes.add(OpenApi.route(routes, gate));
        this.exchanges = new Exchanges(gate, log);
        this.canvas = new Canvas(resources);
        this.javalin = Javalin.create(config -> {
            QueuedThreadPool threads = new QueuedThreadPool(MOST_THREADS, FEWEST_THREADS);
            threads.setName("millrace-web");
            threads.setDaemon(true);
            config.jetty.threadPool = threads;
            config.jetty.modifyServer(server -> server.insertHandler(inProgress));
            config.jetty.addConnector((server, http) -> connector(server, http, port));
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            register(config.routes);
        });
    }

    /** Starts to serve. The canvas is what the class loader has of it. */
    public static WebServer start(Port port, Gate gate, List<Route<?, ?>> routes, ClassLoader resources, Log log) {
        WebServer server = new WebServer(port, gate, routes, resources, log);
        server.javalin.start();
        return server;
    }

    /** All that is served, the route of the OpenAPI document included. */
    public List<Route<?, ?>> routes() {
        return List.copyOf(routes);
    }

    /** Gives the requests in progress a moment, since one of them may be the request to stop. */
    @Override
    public void close() {
        inProgress
                .shutdown()
                .copy()
                .completeOnTimeout(null, LAST_ANSWERS_SECONDS, TimeUnit.SECONDS)
                .join();
        javalin.stop();
    }

    private ServerConnector connector(Server server, HttpConfiguration http, Port port) {
        http.setSendServerVersion(false);
        // The gate checks the host's name. Jetty's own check would refuse a command that calls the node by its address.
        gate.tls().ifPresent(keys -> http.addCustomizer(new SecureRequestCustomizer(false)));
        ServerConnector connector = new ServerConnector(
                server,
                1,
                1,
                AbstractConnectionFactory.getFactories(gate.tls().orElse(null), new HttpConnectionFactory(http)));
        try {
            port.channel().configureBlocking(true);
            connector.open(port.channel());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return connector;
    }

    private void register(RoutesConfig router) {
        for (Route<?, ?> route : routes) {
            Handler handler = http -> exchanges.serve(route, http);
            Stream.of("", gate.prefix()).distinct().forEach(prefix -> {
                router.addHttpHandler(HandlerType.findOrCreate(route.method().name()), prefix + route.path(), handler);
                if (route.method() == Route.Method.GET) {
                    router.head(prefix + route.path(), handler);
                }
            });
        }
        for (String method : List.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")) {
            router.addHttpHandler(
                    HandlerType.findOrCreate(method), "*", http -> exchanges.serveOpenly(http, this::serveOther));
        }
    }

    private void serveOther(Context http, Caller caller) throws IOException {
        String prefix = gate.prefix();
        String path = http.path().startsWith(prefix + "/") ? http.path().substring(prefix.length()) : http.path();
        String method = http.method().name();
        if (method.equals("GET") || method.equals("HEAD")) {
            if (path.equals(prefix)) {
                // The canvas's addresses are relative, so its own must end in a slash.
                http.redirect(prefix + "/");
                return;
            }
            if (canvas.serve(path, http, caller)) {
                return;
            }
        }
        List<String> allowed = routes.stream()
                .filter(route -> path.matches(route.path().replaceAll("\\{\\w+}", "[^/]+")))
                .map(route -> route.method().name())
                .toList();
        if (allowed.isEmpty()) {
            throw ApiException.notFound(
                    "There is nothing at " + path + ". " + Route.API + "/openapi.json lists the API's routes.");
        }
        http.header("Allow", String.join(", ", allowed));
        throw new ApiException(
                405, "wrong-method", path + " takes " + String.join(" or ", allowed) + ", and not " + method + ".");
    }
}
