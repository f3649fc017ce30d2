package dev.millrace.bench.comparison;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Map;

/** A NiFi that runs for as long as this is open, and its REST API. */
final class NifiApi implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final Process launcher;
    private final String base;

    /** @param kit the folder with {@code nifi.py} */
    NifiApi(Path script, Path kit, Path home, Path scratch) throws IOException {
        launcher = new ProcessBuilder(
                        "python3", "-B", script.toString(), kit.toString(), home.toString(), scratch.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String port = launcher.inputReader(UTF_8).readLine();
        if (port == null) {
            throw new IOException("NiFi did not start. See " + home.resolve("run/logs") + ".");
        }
        base = "http://127.0.0.1:" + port + "/nifi-api/";
    }

    JsonNode get(String path) throws IOException, InterruptedException {
        return JSON.readTree(download(path));
    }

    byte[] download(String path) throws IOException, InterruptedException {
        return exchange("GET", path, HttpRequest.BodyPublishers.noBody());
    }

    JsonNode send(String method, String path, Map<String, ?> body) throws IOException, InterruptedException {
        return JSON.readTree(
                exchange(method, path, HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body))));
    }

    /** Adds to the root group. */
    JsonNode create(String kind, Map<String, ?> component) throws IOException, InterruptedException {
        return send(
                "POST",
                "process-groups/root/" + kind,
                Map.of("revision", Map.of("version", 0), "component", component));
    }

    @Override
    public void close() throws IOException {
        launcher.getOutputStream().close();
        launcher.onExit().join();
    }

    private byte[] exchange(String method, String path, HttpRequest.BodyPublisher body)
            throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(base + path))
                .header("Content-Type", "application/json")
                .method(method, body)
                .build();
        HttpResponse<byte[]> response = client.send(request, HttpResponse.BodyHandlers.ofByteArray());
        if (response.statusCode() / 100 != 2) {
            throw new IOException(method + " " + path + ": " + new String(response.body(), UTF_8));
        }
        return response.body();
    }
}
