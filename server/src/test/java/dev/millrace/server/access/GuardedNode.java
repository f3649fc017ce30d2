package dev.millrace.server.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.node.NodeSettings;
import dev.millrace.flow.node.Section;
import dev.millrace.server.http.Gate;
import dev.millrace.server.http.Port;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.WebServer;
import dev.millrace.testkit.RecordedLog;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** A web server with access control and no flow. It listens on loopback whatever its settings say. */
public final class GuardedNode implements AutoCloseable {
    public static final List<Section> SECTIONS =
            List.of(new Section("web", WebSettings.class), new Section("auth", AuthSettings.class));
    static final String PASSWORD = "a long password";
    private static final int LEAST_COST = 4;

    private final List<String> log = new CopyOnWriteArrayList<>();
    private final NodeSettings settings;
    private final Accounts accounts;
    private final WebServer server;
    private final String url;
    private volatile Instant now = Instant.now();

    GuardedNode(Path data, Map<String, String> values) throws IOException {
        RecordedLog recorded = new RecordedLog("web", log);
        settings = NodeSettings.of(SECTIONS, values);
        accounts = new Accounts(new FileAccountStore(data), clock(), LEAST_COST);
        Access access = new Access(settings, accounts, data, clock(), recorded);
        Gate gate = access.openGate();
        Port port = Port.take("127.0.0.1", 0);
        url = port.address(gate);
        server = WebServer.start(
                port, gate, new SettingsRoutes(settings).routes(), getClass().getClassLoader(), recorded);
    }

    static Access access(Path data, Map<String, String> values) {
        return Access.inFolder(
                NodeSettings.of(SECTIONS, values), data, new RecordedLog("web", new CopyOnWriteArrayList<>()));
    }

    String url() {
        return url;
    }

    Accounts accounts() {
        return accounts;
    }

    String log() {
        return String.join("\n", log);
    }

    Browser browser() {
        return new Browser(url);
    }

    /** Adds a local user, and logs in as them. */
    Browser loggedIn(String name, Role role) {
        accounts.putUser(name, Optional.of(role), Optional.of(PASSWORD));
        Browser browser = browser();
        assertThat(browser.logIn(name, PASSWORD).verdict()).isEqualTo("200");
        return browser;
    }

    /** Changes settings. A null value takes one away. */
    void set(Map<String, String> values) throws IOException {
        Map<String, Optional<String>> changes = new HashMap<>();
        values.forEach((key, value) -> changes.put(key, Optional.ofNullable(value)));
        settings.change(changes);
    }

    void pass(Duration time) {
        now = now.plus(time);
    }

    /** It stands still, unless time is made to {@link #pass}. */
    Clock clock() {
        return new Clock() {
            @Override
            public Instant instant() {
                return now;
            }

            @Override
            public ZoneId getZone() {
                return ZoneOffset.UTC;
            }

            @Override
            public Clock withZone(ZoneId zone) {
                throw new UnsupportedOperationException();
            }
        };
    }

    @Override
    public void close() {
        server.close();
    }
}
