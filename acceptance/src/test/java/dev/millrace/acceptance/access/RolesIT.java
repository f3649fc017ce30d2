package dev.millrace.acceptance.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.acceptance.Millrace;
import dev.millrace.server.access.Accounts;
import dev.millrace.server.access.FileAccountStore;
import dev.millrace.server.http.Json;
import dev.millrace.server.http.Role;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Walks every route of the real process with every role, and with none. The routes come from the node's own OpenAPI
 * document. The roles that they need come from the policy here, so a new route is an admin's until it is listed.
 */
final class RolesIT {
    private static final String PASSWORD = "a long password";
    private static final Map<Role, String> POLICY = Map.of(
            Role.ANYONE,
            "GET /health|\\w+ /session|GET /session/oidc(/callback)?",
            Role.VIEWER,
            "PUT /session/password|GET /(openapi.json|metrics|status|history|bulletins|alerts|doctor|storage|queues)"
                    + "|GET /(backfill|catalog|nodes|flow|flow/diff|flow/revisions(/.*)?)",
            Role.OPERATOR,
            "POST /(start|stop|run-once|preview)|GET /tap|\\w+ /state|\\w+ /(queues|provenance)/.*"
                    + "|(POST|DELETE) /backfill|PUT /flow/positions");

    @TempDir
    static Path folder;

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Map<Role, String> TOKENS = new EnumMap<>(Role.class);
    private static final Map<String, String> DOCUMENTED = new TreeMap<>();
    private static Millrace.Running node;
    private static String url;

    @BeforeAll
    static void start() throws Exception {
        Accounts accounts = new Accounts(new FileAccountStore(folder.resolve("millrace-data")), Clock.systemUTC(), 4);
        for (Role role : List.of(Role.VIEWER, Role.OPERATOR, Role.ADMIN)) {
            accounts.putUser(role.name(), Optional.of(role), Optional.of(PASSWORD));
            TOKENS.put(
                    role,
                    "Bearer "
                            + accounts.addToken(role.name(), role, Optional.empty(), "test")
                                    .token());
        }
        Files.writeString(folder.resolve("flow.yaml"), "processors: {}");
        node = Millrace.in(folder).start("run", "flow.yaml", "--port", 0, "--set", "web.proxy.hosts=flows.test");
        node.awaitLog("The canvas is at");
        url = Files.readString(folder.resolve("millrace-data/address")).strip();
        JsonNode document =
                Json.MAPPER.readTree(send("GET /api/v1/openapi.json", "", "Authorization", TOKENS.get(Role.VIEWER))
                        .body());
        document.path("paths")
                .forEachEntry((path, item) -> item.forEachEntry((method, operation) -> {
                    if (!method.equals("servers")) {
                        DOCUMENTED.put(
                                method.toUpperCase(Locale.ROOT) + (item.has("servers") ? " " : " /api/v1") + path,
                                operation.path("x-role").asText());
                    }
                }));
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void theDocumentStatesThePolicy() {
        assertThat(DOCUMENTED).containsKeys("GET /health", "PATCH /api/v1/settings", "GET /api/v1/openapi.json");
        SoftAssertions.assertSoftly(all -> DOCUMENTED.forEach((route, role) -> all.assertThat(role)
                .as(route)
                .isEqualToIgnoringCase(needed(route).name())));
    }

    @ParameterizedTest
    @EnumSource(Role.class)
    void eachRouteAdmitsItsRoleAndNoLowerOne(Role role) throws Exception {
        if (role == Role.ANYONE) {
            walk(role, "Accept", "application/json");
        } else {
            walk(role, "Authorization", TOKENS.get(role));
            String login = "{\"user\": \"" + role + "\", \"password\": \"" + PASSWORD + "\"}";
            String cookie = send("POST /api/v1/session", login, "Content-Type", "application/json")
                    .headers()
                    .firstValue("Set-Cookie")
                    .orElseThrow();
            walk(role, "Cookie", cookie.substring(0, cookie.indexOf(';')));
        }
    }

    @Test
    void noRouteButHealthAnswersAnotherSitesPage() throws Exception {
        for (String route : DOCUMENTED.keySet()) {
            assertThat(send(route, "", "Authorization", TOKENS.get(Role.ADMIN), "Origin", "https://other.test")
                            .statusCode())
                    .as(route)
                    .isEqualTo(route.equals("GET /health") ? 200 : 403);
        }
    }

    /** A caller who is let in gets as far as the parameter that no route has, so that nothing is changed. */
    private static void walk(Role role, String... credentials) throws Exception {
        SoftAssertions all = new SoftAssertions();
        for (String route : DOCUMENTED.keySet()) {
            if (route.equals("DELETE /api/v1/session") && credentials[0].equals("Cookie")) {
                continue;
            }
            var status = all.assertThat(
                            send(route + "?unknown=1", "", credentials).statusCode())
                    .as("%s as %s by %s", route, role, credentials[0]);
            if (needed(route) == Role.ANYONE) {
                status.isIn(200, 204, 400, 404);
            } else {
                status.isEqualTo(role.includes(needed(route)) ? 400 : role == Role.ANYONE ? 401 : 403);
            }
        }
        all.assertAll();
    }

    private static Role needed(String route) {
        return POLICY.entrySet().stream()
                .filter(rule -> route.replace("/api/v1", "").matches(rule.getValue()))
                .map(Map.Entry::getKey)
                .findAny()
                .orElse(Role.ADMIN);
    }

    private static HttpResponse<String> send(String route, String body, String... headers)
            throws IOException, InterruptedException {
        String[] parts = route.replaceAll("\\{\\w+}", "1").split(" ");
        return HTTP.send(
                HttpRequest.newBuilder(URI.create(url + parts[1]))
                        .headers(headers)
                        .method(parts[0], HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
