package dev.millrace.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Max;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.storage.UnknownException;
import dev.millrace.server.Client;
import dev.millrace.testkit.RecordedLog;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class WebServerTest {
    private static final List<String> LOG = new CopyOnWriteArrayList<>();

    /** Long enough that the server would compress it a second time. */
    private static final String PACKED = "packed".repeat(1000);

    private static WebServer server;
    private static Client root;
    private static Client api;

    public enum Kind {
        PLAIN,
        VERY_LARGE
    }

    public record Part(long size) {}

    public record Order(
            String name,
            @Default("5") @Max("9") int count,
            Optional<Kind> kind,
            @Nullable Instant since,
            @Nullable Duration patience,
            List<Part> parts,
            Map<String, @Nullable String> notes,
            @Nullable JsonNode extra) {
        public boolean isEmpty() {
            return parts.isEmpty();
        }
    }

    public record Download(String name, @Default("-1") int failAfter) {}

    /** Takes the caller's role from a header. */
    private static final class Roles implements Gate {
        @Override
        public Caller admit(Context http, Role needed) {
            if (http.header("Origin") != null) {
                throw ApiException.forbidden("Not from there.");
            }
            return new Caller("test", Role.valueOf(Objects.requireNonNullElse(http.header("Role"), "ADMIN")));
        }

        @Override
        public String prefix() {
            return "/mill";
        }
    }

    @BeforeAll
    static void start(@TempDir Path classes) throws IOException {
        Path canvas = classes.resolve("dev/millrace/ui/static");
        Files.writeString(Files.createDirectories(canvas.resolve("assets")).resolve("app-1.js"), "start()");
        Files.writeString(canvas.resolve("assets/app-1.js.gz"), PACKED);
        Files.writeString(canvas.resolve("index.html"), "<title>Canvas</title>");
        List<Route<?, ?>> routes = List.of(
                Route.get("/orders", Role.VIEWER, "Echoes.", Order.class, Order.class, (order, call) -> order),
                Route.post("/orders", Role.OPERATOR, "Echoes.", Order.class, Order.class, (order, call) -> order)
                        .withBodyUpTo(1000),
                Route.delete(
                        "/parts/{size}", Role.ADMIN, "Deletes.", Part.class, None.class, (part, call) -> switch ((int)
                                part.size()) {
                            case 1 -> throw new UnknownException("No such part.");
                            case 2 -> throw new RefusedException("It is in use.");
                            case 3 -> throw new IllegalStateException("inner detail");
                            default -> None.NONE;
                        }),
                Route.get(
                        "/file",
                        Role.VIEWER,
                        "Downloads.",
                        Download.class,
                        Raw.class,
                        (file, call) -> Raw.download(file.name(), out -> write(file.failAfter(), out))));
        Port port = Port.take("127.0.0.1", 0);
        ClassLoader resources = new URLClassLoader(new URL[] {classes.toUri().toURL()}, null);
        server = WebServer.start(port, new Roles(), routes, resources, new RecordedLog("web", LOG));
        root = new Client(port.address(new Roles()), Map.of());
        api = Client.ofApi(root.base());
    }

    private static void write(int failAfter, OutputStream out) throws IOException {
        try (out) {
            out.write("<script>".getBytes(UTF_8));
            if (failAfter >= 0) {
                out.write(new byte[failAfter]);
                throw new RefusedException("The content is gone.");
            }
        }
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void answersTheRequestThatStopsIt() throws IOException {
        Port port = Port.take("127.0.0.1", 0);
        Client client = Client.ofApi(new Client(port.address(new Roles()), Map.of()).base());
        CompletableFuture<Void> asked = new CompletableFuture<>();
        Route<?, ?> ping = Route.get("/ping", Role.VIEWER, "Answers.", None.class, None.class, (none, call) -> none);
        Route<?, ?> stop = Route.get("/stop", Role.ADMIN, "Stops.", None.class, Part.class, (none, call) -> {
            asked.complete(null);
            await().pollDelay(Duration.ZERO).until(() -> client.get("/ping").status() == 503);
            return new Part(1);
        });
        WebServer own = WebServer.start(
                port, new Roles(), List.of(ping, stop), getClass().getClassLoader(), new RecordedLog("web", LOG));
        CompletableFuture<Void> closed = asked.thenRunAsync(own::close);

        assertThat(client.get("/stop").status()).isEqualTo(200);
        closed.join();
    }

    @Test
    void bindsAQueryAndABodyAlike() {
        String expected = """
                {"name":"a/ü","count":5,"kind":"very-large","since":"2026-01-31T09:30:00Z","patience":1500,\
                "parts":[],"notes":{}}""";

        assertThat(api.get("/orders?name=a%2F%C3%BC&kind=very-large&since=2026-01-31T09:30:00Z&patience=1500")
                        .text())
                .isEqualTo(expected);
        assertThat(api.post("/orders", expected.replace("\"count\":5", "\"count\":null"))
                        .text())
                .isEqualTo(expected);
        assertThat(api.post("/orders", "{\"name\":\"\",\"notes\":{\"a\":null},\"extra\":[1.50]}")
                        .text())
                .contains("\"notes\":{\"a\":null},\"extra\":[1.50]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                     | The request needs 'name'.
            {"name":7}                             | 'name' must be text.
            {"name":"","cuont":1}                  | The request takes no 'cuont'. Did you mean 'count'?
            {"name":"","count":10}                 | 'count' must be at most 9.
            {"name":"","count":1.5}                | 'count' must be a whole number.
            {"name":"","kind":"big"}               | 'kind' must be one of 'plain', 'very-large'.
            {"name":"","since":"today"}            | 'since' must be a time
            {"name":"","parts":[{"size":1},{}]}    | The request needs 'parts[1].size'.
            {"name":"","parts":[null]}             | 'parts[0]' must be an object.
            {"name":"","name":""}                  | The body has a key twice
            {"name":hunter2}                       | The body is not JSON: see line 1
            {"name":""} {}                         | The body is not JSON
            []                                     | The body must be a JSON object.
            """)
    void saysWhatIsWrongWithABody(String body, String message) {
        assertThat(api.post("/orders", body).refused(400)).startsWith(message).doesNotContain("hunter2");
    }

    @Test
    void refusesWhatIsTooLargeOrInTheWrongPlace() {
        assertThat(api.post("/orders", Map.of("name", "x".repeat(1000))).refused(413))
                .contains("1000 bytes");
        assertThat(api.post("/orders", "[".repeat(500)).refused(400)).contains("128 levels");
        assertThat(api.with("Content-Type", "text/plain").post("/orders", "{}").refused(415))
                .contains("application/json");
        assertThat(api.post("/orders?name=a", "{}").refused(400)).contains("not in the query");
        assertThat(api.get("/orders?name=a&name=b").refused(400)).contains("one value for 'name'");
        assertThat(api.get("/orders?name=a&cont=1").refused(400)).contains("Did you mean 'count'?");
        assertThat(api.delete("/parts/99999999999999999999").refused(400)).contains("'size' must be a whole number");
        assertThat(api.get("/nothing").refused(404)).contains("openapi.json");
        assertThat(api.get("/parts/1").refused(405)).contains("takes DELETE");
    }

    @Test
    void turnsTheEnginesRefusalsIntoStatuses() {
        assertThat(api.delete("/parts/0").status()).isEqualTo(204);
        assertThat(api.delete("/parts/1").refused(404)).isEqualTo("No such part.");
        assertThat(api.delete("/parts/2").refused(409)).isEqualTo("It is in use.");
        assertThat(api.delete("/parts/3").refused(500)).doesNotContain("inner detail");
        assertThat(LOG).anyMatch(line -> line.contains("inner detail"));
    }

    @Test
    void checksTheRoleAndTheOriginBeforeTheBody() {
        assertThat(api.with("Role", "ANYONE").post("/orders", "junk").status()).isEqualTo(401);
        assertThat(api.with("Role", "VIEWER").post("/orders", "junk").refused(403))
                .contains("the role operator");
        assertThat(api.with("Role", "VIEWER").get("/orders?name=a").status()).isEqualTo(200);
        assertThat(root.with("Origin", "http://other.test").get("/").status()).isEqualTo(403);
    }

    @Test
    void aDownloadIsNeverAPageAndNeverCutShortInSilence() {
        Client.Reply file = api.get("/file?name=a%22%0D%0A%ED%95%9C.html");

        assertThat(file.text()).isEqualTo("<script>");
        assertThat(file.header("Content-Type")).isEqualTo("application/octet-stream");
        assertThat(file.header("Content-Disposition"))
                .isEqualTo("attachment; filename=\"a____.html\"; filename*=UTF-8''a%22__%ED%95%9C.html");
        assertThat(file.header("Content-Security-Policy")).contains("sandbox");
        assertThat(file.header("X-Content-Type-Options")).isEqualTo("nosniff");
        assertThat(api.get("/file?name=a&failAfter=10").refused(409)).isEqualTo("The content is gone.");
        assertThatThrownBy(() -> api.get("/file?name=a&failAfter=1000000")).isInstanceOf(UncheckedIOException.class);
        assertThatThrownBy(() -> Raw.text("text/html", "")).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void servesTheCanvasAndTheApiWithThePrefixAndWithout() {
        for (String prefix : List.of("", "/mill")) {
            Client.Reply page = root.get(prefix + "/");
            assertThat(page.text()).isEqualTo("<title>Canvas</title>");
            assertThat(page.header("Content-Type")).startsWith("text/html");
            assertThat(page.header("Content-Security-Policy")).startsWith("default-src 'self'");
            assertThat(root.get(prefix + "/assets/app-1.js").header("Content-Type"))
                    .contains("javascript");
            assertThat(root.get(prefix + "/assets/gone.js").status()).isEqualTo(404);
            assertThat(root.get(prefix + "/api/v1/orders?name=a").status()).isEqualTo(200);
        }
        assertThat(root.get("/mill").header("Location")).isEqualTo("/mill/");
        assertThat(api.get("/openapi.json").ok().at("/servers/0/url").asText()).isEqualTo("/mill/api/v1");
    }

    @Test
    void sendsTheCompressedFormOfAnAssetToThoseWhoTakeIt() {
        Client.Reply packed =
                root.with("Accept-Encoding", "deflate, gzip;q=0.5").get("/assets/app-1.js");
        assertThat(packed.text()).isEqualTo(PACKED);
        assertThat(packed.header("Content-Encoding")).isEqualTo("gzip");
        assertThat(packed.header("Content-Type")).contains("javascript");
        assertThat(packed.header("Vary")).isEqualTo("Accept-Encoding");
        for (Client plain : List.of(root, root.with("Accept-Encoding", "gzip;q=0"))) {
            assertThat(plain.get("/assets/app-1.js").text()).isEqualTo("start()");
        }
    }

    @Test
    void namesTheFirstRequestsOnlyToThoseWhoMayMakeThem() {
        assertThat(root.with("Role", "VIEWER").get("/mill/").header("Link")).contains("<./api/v1/flow>; rel=preload");
        assertThat(root.with("Role", "ANYONE").get("/mill/").header("Link")).isEmpty();
    }

    @Test
    void saysSoWhenTheCanvasIsMissing() {
        Port port = Port.take("127.0.0.1", 0);
        Gate gate = new Roles();
        try (WebServer bare = WebServer.start(
                port, gate, List.of(), ClassLoader.getPlatformClassLoader(), new RecordedLog("web", LOG))) {
            assertThat(bare.routes()).hasSize(1);
            assertThat(new Client(port.address(gate), Map.of()).get("/").text()).contains("The canvas is missing");
            assertThatThrownBy(() -> Port.take("127.0.0.1", port.number())).hasMessageContaining("Choose another.");
        }
    }
}
