package dev.millrace.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.sandbox.Site;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;

/** The API of a node that a benchmark starts on {@link #port}. */
final class NodeApi {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final int port;

    NodeApi() throws IOException {
        port = Site.freePort();
    }

    int port() {
        return port;
    }

    /** What the node logs once it answers. */
    String address() {
        return "http://" + Site.HOST + ":" + port;
    }

    JsonNode get(String route) throws IOException, InterruptedException {
        return JSON.readTree(send(request(route)));
    }

    /** Acts on one processor. */
    void post(String route, String path) throws IOException, InterruptedException {
        send(request(route)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(Map.of("path", path)))));
    }

    private HttpRequest.Builder request(String route) {
        return HttpRequest.newBuilder(URI.create(address() + "/api/v1/" + route));
    }

    private String send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        Report.require(response.statusCode() < 300, "the node agrees, and does not say " + response.body());
        return response.body();
    }
}
