package dev.millrace.cli;

import dev.millrace.api.Log;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.node.NodeSettings;
import dev.millrace.server.Backend;
import dev.millrace.server.Routes;
import dev.millrace.server.access.Access;
import dev.millrace.server.access.AccountStore;
import dev.millrace.server.access.WebSettings;
import dev.millrace.server.fleet.Fleet;
import dev.millrace.server.http.Canvas;
import dev.millrace.server.http.Gate;
import dev.millrace.server.http.Port;
import dev.millrace.server.http.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A node's web port. The server starts on a thread of its own after the flow does. If nobody asked for a port, it
 * starts only when the first caller comes, so a node that nobody looks at spends no time or memory on it.
 */
final class Web implements AutoCloseable {
    static final int USUAL_PORT = 6455;

    private final Optional<Access> access;
    private final Optional<Port> port;
    private final boolean asked;
    private final Path addressFile;
    private final Log log;
    private @Nullable Thread starter;
    private @Nullable WebServer server;
    private boolean closed;

    /** Takes the port. A batch job has one only if it is asked for. */
    Web(NodeSettings settings, RunOptions options, Path data, Optional<AccountStore> shared, Log log)
            throws IOException {
        String host = settings.get(WebSettings.class).host();
        Integer number = Optional.ofNullable(options.port)
                .or(() -> settings.get(WebSettings.class).port())
                .orElse(null);
        this.asked = number != null;
        this.addressFile = data.resolve("address");
        this.log = log;
        if (options.noWeb || (options.untilIdle && options.port == null)) {
            this.access = Optional.empty();
            this.port = Optional.empty();
            // A killed node has left it, and commands would take it for this one's.
            Files.deleteIfExists(addressFile);
        } else {
            this.access = Optional.of(
                    shared.isPresent()
                            ? Access.shared(settings, shared.get(), data, log)
                            : Access.inFolder(settings, data, log));
            access.get().checkLogins();
            this.port = Optional.of(number == null ? usualOrAny(host) : Port.take(host, number));
        }
    }

    /** Several nodes on one machine need no settings. */
    private static Port usualOrAny(String host) {
        try {
            return Port.take(host, USUAL_PORT);
        } catch (RefusedException busy) {
            return Port.take(host, 0);
        }
    }

    boolean isOn() {
        return port.isPresent();
    }

    /** Begins to serve, leaves the address in the data folder for other commands, and returns that of the canvas. */
    synchronized String start(Backend backend, @Nullable Fleet fleet) {
        Gate gate = fleet == null
                ? access.orElseThrow().openGate()
                : access.orElseThrow().openGate(fleet::widened);
        String address = port.orElseThrow().address(gate);
        starter = new Thread(() -> serve(backend, fleet, gate), "millrace-web-start");
        starter.setDaemon(true);
        starter.start();
        try {
            Files.writeString(addressFile, address + "\n");
        } catch (IOException e) {
            log.warn("Commands will need --url, as the node cannot write " + addressFile + ": " + e);
        }
        log.info("The canvas is at " + address + "/");
        if (!Canvas.isIn(Web.class.getClassLoader())) {
            log.info("The canvas is missing, as this copy was built without Node. That page says how to add it.");
        }
        log.info("Health is at " + address + "/health");
        return address + "/";
    }

    private void serve(Backend backend, @Nullable Fleet fleet, Gate gate) {
        try {
            if (!asked) {
                port.orElseThrow().awaitCaller();
            }
            synchronized (this) {
                if (!closed) {
                    server = WebServer.start(
                            port.orElseThrow(),
                            gate,
                            fleet == null ? Routes.of(backend) : fleet.routes(),
                            Web.class.getClassLoader(),
                            log);
                }
            }
        } catch (IOException | RuntimeException e) {
            giveUp(e);
        }
    }

    /** Callers are turned away and not left waiting. */
    private synchronized void giveUp(Exception cause) {
        if (!closed) {
            log.error("The web server cannot start. The flow runs on without it.", cause);
            close();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (server != null) {
            server.close();
        } else if (starter != null) {
            starter.interrupt();
        }
        try {
            if (port.isPresent()) {
                port.get().close();
            }
            Files.deleteIfExists(addressFile);
        } catch (IOException e) {
            log.warn("Cannot give up the web port cleanly: " + e);
        }
    }
}
