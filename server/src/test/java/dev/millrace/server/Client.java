package dev.millrace.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.server.http.Json;
import dev.millrace.server.http.Route;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Calls a server. A body is JSON text, or anything that Jackson can write, such as a map or a request's record. */
public record Client(String base, Map<String, String> headers, HttpClient http) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** A response. */
    public record Reply(int status, HttpHeaders headers, byte[] bytes) {
        public String text() {
            return new String(bytes, UTF_8);
        }

        public String header(String name) {
            return headers.firstValue(name).orElse("");
        }

        public JsonNode json() {
            try {
                return Json.MAPPER.readTree(bytes);
            } catch (IOException e) {
                throw new AssertionError("This is not JSON: " + this, e);
            }
        }

        /** Asserts success, and gives the body. */
        public JsonNode ok() {
            assertThat(status).as(text()).isBetween(200, 204);
            return json();
        }

        public <T> T as(Class<T> type) {
            return Json.MAPPER.convertValue(ok(), type);
        }

        /** Asserts a status, and gives the fault's message. */
        public String refused(int expected) {
            assertThat(status).as(text()).isEqualTo(expected);
            return json().path("message").asText();
        }

        /** The status, and a fault's message after it. */
        public String verdict() {
            return status < 400 ? "" + status : status + " " + refused(status);
        }

        @Override
        public String toString() {
            return status + " " + text();
        }
    }

    public Client(String base, Map<String, String> headers) {
        this(base, headers, HTTP);
    }

    /** A client whose paths start after {@code /api/v1}. */
    public static Client ofApi(String address) {
        return new Client(address + Route.API, Map.of());
    }

    public Client with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Client(base, more, http);
    }

    public Reply get(String path) {
        return send("GET", path, null);
    }

    public Reply delete(String path) {
        return send("DELETE", path, null);
    }

    public Reply post(String path, Object body) {
        return send("POST", path, body);
    }

    public Reply put(String path, Object body) {
        return send("PUT", path, body);
    }

    public Reply patch(String path, Object body) {
        return send("PATCH", path, body);
    }

    public Reply send(String method, String path, @Nullable Object body) {
        try {
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path));
            if (body == null) {
                request.method(method, HttpRequest.BodyPublishers.noBody());
            } else {
                String text = body instanceof String json ? json : Json.MAPPER.writeValueAsString(body);
                request.method(method, HttpRequest.BodyPublishers.ofString(text))
                        .header("Content-Type", "application/json");
            }
            headers.forEach(request::setHeader);
            HttpResponse<byte[]> response = http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
            return new Reply(response.statusCode(), response.headers(), response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
