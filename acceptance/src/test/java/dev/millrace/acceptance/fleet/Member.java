package dev.millrace.acceptance.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.acceptance.Millrace;
import dev.millrace.sandbox.Site;
import dev.millrace.server.access.OwnerKey;
import dev.millrace.server.http.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** One node of a cluster: the real process in a folder of its own, called as the owner of its data folder. */
final class Member implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final String name;
    final Path folder;
    final int port;
    private final List<Object> options;
    private final Millrace launcher;
    private Millrace.Running process;

    /** A response. */
    record Reply(HttpResponse<byte[]> response) {
        JsonNode json(int status) throws IOException {
            assertThat(response.statusCode())
                    .as(new String(response.body(), UTF_8))
                    .isEqualTo(status);
            return Json.MAPPER.readTree(response.body());
        }

        String refusal(int status) throws IOException {
            return json(status).path("message").asText();
        }
    }

    Member(Path parent, String name, Object... options) throws IOException {
        this.name = name;
        this.folder = Files.createDirectories(parent.resolve(name));
        this.port = Site.freePort();
        this.options = List.of(options);
        this.launcher = Millrace.in(folder);
    }

    Member javaOption(String option) {
        launcher.env("JAVA_TOOL_OPTIONS", option);
        return this;
    }

    /** Returns at once. */
    Member start(Object... more) {
        List<Object> arguments =
                new ArrayList<>(List.of("run", "flow.yaml", "--port", port, "--set", "cluster.node=" + name));
        arguments.addAll(options);
        arguments.addAll(List.of(more));
        close();
        process = launcher.start(arguments.toArray());
        return this;
    }

    Millrace.Running process() {
        return process;
    }

    /** Waits until this node sees exactly these states, given as {@code alpha=up}. */
    void awaitNodes(String... states) {
        process.awaitLog("The canvas is at");
        await("the nodes " + List.of(states), () -> {
            return get("/nodes")
                    .path("nodes")
                    .valueStream()
                    .map(node -> node.path("name").asText() + "="
                            + node.path("state").asText())
                    .toList()
                    .equals(List.of(states));
        });
    }

    void await(String what, Callable<Boolean> condition) {
        process.awaitThat(what, () -> {
            boolean holds = condition.call();
            Thread.sleep(holds ? 0 : 100);
            return holds;
        });
    }

    Millrace.Result command(Object... arguments) {
        return launcher.run(arguments);
    }

    String flowFile() throws IOException {
        return Files.readString(folder.resolve("flow.yaml"));
    }

    Member write(String flow) throws IOException {
        Files.writeString(folder.resolve("flow.yaml"), flow);
        return this;
    }

    JsonNode get(String path) throws IOException, InterruptedException {
        return send("GET", path, null).json(200);
    }

    JsonNode post(String path, Object body) throws IOException, InterruptedException {
        return send("POST", path, body).json(200);
    }

    /** Sets a field of the flow, whose keys have dots between. */
    Reply set(long base, String at, Object value) throws IOException, InterruptedException {
        return edit(base, Map.of("op", "set", "at", at.split("\\.", -1), "value", value));
    }

    Reply edit(long base, Map<String, Object> edit) throws IOException, InterruptedException {
        return send("PATCH", "/flow", Map.of("base", base, "edits", List.of(edit)));
    }

    long revision() throws IOException, InterruptedException {
        return get("/flow").path("revision").asLong();
    }

    Reply send(String method, String path, Object body, String... headers) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/api/v1" + path))
                .header(
                        "Authorization",
                        "Bearer "
                                + OwnerKey.read(folder.resolve("millrace-data")).token());
        if (body == null) {
            request.method(method, HttpRequest.BodyPublishers.noBody());
        } else {
            request.method(method, HttpRequest.BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(body)))
                    .header("Content-Type", "application/json");
        }
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        return new Reply(HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray()));
    }

    @Override
    public void close() {
        if (process != null) {
            process.close();
            process = null;
        }
    }
}
