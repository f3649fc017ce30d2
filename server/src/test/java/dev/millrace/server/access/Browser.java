package dev.millrace.server.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.server.Client;
import dev.millrace.server.Client.Reply;
import dev.millrace.server.http.Route;
import java.io.IOException;
import java.net.HttpCookie;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A client that keeps cookies, and follows no redirect by itself. */
final class Browser {
    final Map<String, String> cookies = new HashMap<>();
    private final String base;
    private Client client = new Client("", Map.of());

    Browser(String base) {
        this.base = base;
    }

    Browser trusting(Path authority) throws IOException {
        client = new Client(
                "",
                client.headers(),
                HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .sslContext(Trust.of(Optional.of(authority)))
                        .build());
        return this;
    }

    Browser with(String header, String value) {
        client = client.with(header, value);
        return this;
    }

    Browser withToken(String token) {
        return with("Authorization", "Bearer " + token);
    }

    Browser withCookiesOf(Browser other) {
        cookies.putAll(other.cookies);
        return this;
    }

    Reply logIn(String user, String password) {
        return send("POST", "/session", Map.of("user", user, "password", password));
    }

    /** The name and role that the node takes this client for. */
    String identity() {
        JsonNode session = get("/session").ok();
        return session.has("user")
                ? session.path("user").asText() + " " + session.path("role").asText()
                : "nobody";
    }

    Reply get(String path) {
        return send("GET", path, null);
    }

    Reply send(String method, String path, Object body) {
        return open(method, base + Route.API + path, body);
    }

    Reply open(String method, String url, Object body) {
        String kept = cookies.entrySet().stream().map(Object::toString).collect(Collectors.joining("; "));
        Reply reply = (kept.isEmpty() ? client : client.with("Cookie", kept)).send(method, url, body);
        reply.headers().allValues("Set-Cookie").stream()
                .map(line -> HttpCookie.parse(line).get(0))
                .forEach(cookie -> cookies.compute(
                        cookie.getName(), (name, old) -> cookie.hasExpired() ? null : cookie.getValue()));
        return reply;
    }
}
