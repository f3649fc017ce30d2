package dev.millrace.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.console.Console;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.server.fleet.Fleet;
import dev.millrace.server.http.Json;
import dev.millrace.server.http.Route;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Calls a node's API. A path is what follows {@code /api/v1/}. A method throws {@link RefusedException}, worded for
 * users, if the node refuses or cannot be reached.
 */
public final class ApiClient {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration ANSWER_TIMEOUT = Duration.ofMinutes(10);
    private static final int LONGEST_ERROR = 1 << 20;

    private final String base;
    private final Optional<String> token;
    private final HttpClient http;
    private final Optional<String> node;
    private final Set<String> reportedMissing = new HashSet<>();

    ApiClient(String base, Optional<String> token, SSLContext tls) {
        this.base = base.replaceAll("/+$", "");
        this.token = token;
        this.http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(CONNECT_TIMEOUT)
                .sslContext(tls)
                .build();
        this.node = Optional.empty();
    }

    private ApiClient(ApiClient other, Optional<String> node) {
        this.base = other.base;
        this.token = other.token;
        this.http = other.http;
        this.node = node;
    }

    /** A client whose requests one node of a cluster answers, for itself alone. */
    public ApiClient forNode(String name) {
        return new ApiClient(this, Optional.of(name));
    }

    public ApiClient forAllNodes() {
        return new ApiClient(this, Optional.empty());
    }

    /** Fills each {@code %s} with a value that is escaped for a URL. */
    public static String path(String template, Object... values) {
        return template.formatted(Arrays.stream(values)
                .map(value -> URLEncoder.encode(value.toString(), UTF_8).replace("+", "%20"))
                .toArray());
    }

    /** One more parameter for a path that has a query, or nothing if it has no value. */
    public static String and(String name, @Nullable Object value) {
        return value == null ? "" : path("&%s=%s", name, value);
    }

    /** The URL of the node's canvas, without the last slash. */
    public String base() {
        return base;
    }

    public JsonNode get(String path) {
        return send("GET", path, null);
    }

    public JsonNode send(String method, String path, @Nullable Object body) {
        try (InputStream answer = exchange(method, path, body)) {
            JsonNode tree = Json.MAPPER.readTree(answer);
            return tree.isMissingNode() ? Json.MAPPER.createObjectNode() : tree;
        } catch (JacksonException e) {
            throw notMillrace("something other than JSON");
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    /** The bytes of a download. */
    public InputStream open(String path) {
        try {
            return exchange("GET", path, null);
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    public <T> T as(JsonNode answer, Class<T> type) {
        try {
            return Json.MAPPER.treeToValue(answer, type);
        } catch (JacksonException e) {
            throw new RefusedException(
                    "Cannot read the answer of " + base + ". Is it another version of Millrace? "
                            + e.getOriginalMessage(),
                    e);
        }
    }

    /** Whether the node is still there. */
    public boolean answers() {
        try {
            return http.send(request("GET", "session", null), HttpResponse.BodyHandlers.discarding())
                            .statusCode()
                    == 200;
        } catch (IOException e) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private InputStream exchange(String method, String path, @Nullable Object body) throws IOException {
        HttpResponse<InputStream> response;
        try {
            response = http.send(request(method, path, body), HttpResponse.BodyHandlers.ofInputStream());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RefusedException("Interrupted while waiting for " + base + ".", e);
        }
        if (response.statusCode() / 100 == 2) {
            response.headers()
                    .firstValue(Fleet.MISSING_HEADER)
                    .filter(names -> !path.equals("nodes") && reportedMissing.add(names))
                    .ifPresent(names -> System.err.println(
                            Console.printable("This leaves out the nodes that do not answer: " + names + ".")));
            return response.body();
        }
        try (InputStream error = response.body()) {
            throw refusal(response.statusCode(), error.readNBytes(LONGEST_ERROR));
        }
    }

    private HttpRequest request(String method, String path, @Nullable Object body) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(base + Route.API + "/" + path.replaceFirst("^/", "")))
                .timeout(ANSWER_TIMEOUT)
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(body)));
        if (body != null) {
            request.header("Content-Type", "application/json");
        }
        token.ifPresent(each -> request.header("Authorization", "Bearer " + each));
        node.ifPresent(each -> request.header(Fleet.NODE_HEADER, each));
        return request.build();
    }

    private RefusedException refusal(int status, byte[] body) throws IOException {
        if (status == 401 && token.isEmpty()) {
            return new RefusedException(base + " needs a login. Put an API token in " + NodeOptions.TOKEN_VARIABLE
                    + ", or name its file with --token-file.");
        }
        try {
            JsonNode message = Json.MAPPER.readTree(body).path("message");
            return message.isTextual() ? new RefusedException(message.asText()) : notMillrace("status " + status);
        } catch (JacksonException e) {
            return notMillrace("status " + status);
        }
    }

    private RefusedException notMillrace(String answer) {
        return new RefusedException(base + " answered with " + answer
                + ", and not as a node does. Check the URL, a proxy's path prefix, and that the node is up.");
    }

    private RefusedException unreachable(IOException fault) {
        String advice = fault instanceof SSLException ? " If its certificate is your own, give --ca-file." : "";
        String reason = fault instanceof ConnectException ? "nothing answers there" : fault.toString();
        return new RefusedException("Cannot reach " + base + ": " + reason + "." + advice, fault);
    }
}
