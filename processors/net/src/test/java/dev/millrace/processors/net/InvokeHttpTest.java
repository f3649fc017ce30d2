package dev.millrace.processors.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.processors.net.invoke.InvokeHTTP;
import dev.millrace.testkit.Harness;
import dev.millrace.testkit.Outcome;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What goes beyond NiFi. The comparison in {@code bench} covers what the two have in common. */
final class InvokeHttpTest {
    private final List<String> seen = new CopyOnWriteArrayList<>();
    private final List<HttpServer> servers = new ArrayList<>();

    /** The JDK's server takes its properties once, and the listeners' tests in this JVM need the plugin's. */
    @BeforeAll
    static void loadThePlugin() throws IllegalAccessException {
        MethodHandles.lookup().ensureInitialized(NetPlugin.class);
    }

    @AfterEach
    void stopServers() {
        servers.forEach(server -> server.stop(0));
    }

    @Test
    void inputWaitsInItsOrderWhileTheServerIsDown() throws IOException {
        String url = serve(exchange -> {
            seen.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            if (seen.size() > 1) {
                exchange.sendResponseHeaders(seen.size() == 2 ? 503 : 200, -1);
            }
        });

        Outcome outcome = Harness.of(InvokeHTTP.class, "{method: POST, url: '" + url + "/?key=hidden'}")
                .enqueue("a")
                .enqueue("b")
                .run();

        assertThat(seen).containsExactly("a", "a", "a", "b");
        assertThat(outcome.texts("original")).containsExactly("a", "b");
        assertThat(outcome.log()).anyMatch(line -> line.contains(url)).noneMatch(line -> line.contains("hidden"));
    }

    @Test
    void anAttributeStaysOneValueOfTheUrlAndOfAHeader() throws IOException {
        String url = serve(exchange -> {
            seen.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().get("Content-Length"));
            exchange.getResponseHeaders().set("filename", "../forged");
            exchange.sendResponseHeaders(200, -1);
        });

        Outcome outcome = Harness.of(
                        InvokeHTTP.class,
                        "{method: PUT, url: '" + url + "/a/${v}?q=${v}', attributes-as-headers: '[CX].*'}")
                .enqueue("body", Map.of("v", "../b?c=d&e#f g", "Content-Length", "0", "filename", "own"))
                .enqueue("", Map.of("v", ".."))
                .enqueue("", Map.of("v", "1", "X-A", "a\u010aForged: 1"))
                .enqueue("", Map.of("v", "1", "X-A: 1; Forged", "1"))
                .enqueue("", Map.of("v", "1", "mime.type", "a/b\r\nForged: 1"))
                .run();

        assertThat(seen).containsExactly("/a/..%2Fb%3Fc%3Dd%26e%23f%20g?q=..%2Fb%3Fc%3Dd%26e%23f%20g [4]");
        assertThat(outcome.flowFiles("failure")).hasSize(4);
        assertThat(outcome.flowFiles("response").get(0).attributes())
                .containsEntry("filename", "own")
                .doesNotContainKey("Filename");
    }

    @Test
    void aSecretFollowsARedirectOnlyOnItsOwnServer() throws IOException {
        HttpHandler note = exchange -> {
            seen.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().getFirst("X-Key"));
            exchange.sendResponseHeaders(200, -1);
        };
        String other = serve(note);
        String url = serve(exchange -> {
            String path = exchange.getRequestURI().getPath();
            if (path.equals("/end")) {
                note.handle(exchange);
            } else {
                exchange.getResponseHeaders()
                        .set("Location", path.equals("/near") ? "/end" : path.equals("/far") ? other : path);
                exchange.sendResponseHeaders(302, -1);
            }
        });

        Outcome outcome = Harness.of(InvokeHTTP.class, "{url: '" + url + "/${to}', secret-headers: {X-Key: sesame}}")
                .enqueue("near", Map.of("to", "near"))
                .enqueue("far", Map.of("to", "far"))
                .enqueue("circle", Map.of("to", "circle"))
                .run();

        assertThat(seen).containsExactly("/end sesame");
        assertThat(outcome.texts("no retry")).containsExactly("far");
        assertThat(outcome.texts("failure")).containsExactly("circle");
    }

    @Test
    void anEndlessZippedAnswerFailsAtTheLimit() throws IOException {
        String url = serve(exchange -> {
            exchange.getResponseHeaders().set("Content-Encoding", "gzip");
            exchange.sendResponseHeaders(200, 0);
            OutputStream out = new GZIPOutputStream(exchange.getResponseBody(), true);
            while (true) {
                out.write(new byte[1 << 16]);
                out.flush();
            }
        });

        Outcome outcome = Harness.of(InvokeHTTP.class, "{url: '" + url + "', max-response-size: 1 MB}")
                .enqueue("x")
                .run();

        assertThat(outcome.flowFiles("failure").get(0).attributes())
                .containsEntry("failure.cause", "The answer has more than 1 MB. Raise 'max-response-size'.");
    }

    @Test
    void goesThroughAProxyAnswersADigestAndKeepsCookies() throws IOException {
        String target = serve(exchange -> seen.add("not through the proxy"));
        String proxy = serve(exchange -> {
            Headers asked = exchange.getRequestHeaders();
            Headers answer = exchange.getResponseHeaders();
            if (!"Basic cDpx".equals(asked.getFirst("Proxy-Authorization"))) {
                answer.set("Proxy-Authenticate", "Basic realm=\"proxy\"");
                exchange.sendResponseHeaders(407, -1);
            } else if (!String.valueOf(asked.getFirst("Authorization")).startsWith("Digest username=\"ann\"")) {
                answer.set("WWW-Authenticate", "Digest realm=\"shop\", nonce=\"n\", qop=\"auth\"");
                exchange.sendResponseHeaders(401, -1);
            } else {
                seen.add(exchange.getRequestURI() + " " + asked.getFirst("Cookie"));
                answer.set("Set-Cookie", "visit=1");
                exchange.sendResponseHeaders(200, -1);
            }
        });

        Harness.of(InvokeHTTP.class, """
                {url: '%s/a', username: ann, password: sesame, digest: true, cookies: true, when-down: route,
                 proxy: {host: 127.0.0.1, port: %d, username: p, password: q}}""".formatted(target, URI.create(proxy).getPort()))
                .enqueue("1")
                .enqueue("2")
                .run();

        assertThat(seen).containsExactly(target + "/a null", target + "/a visit=1");
    }

    @Test
    void faultySettingsAreFoundBeforeAnyCall() {
        assertThat(Harness.check(InvokeHTTP.class, "{url: 'file:///etc', method: 'GET /', headers: {'a b': c}}"))
                .hasSize(3);
        assertThat(Harness.check(InvokeHTTP.class, "url: '${target}'"))
                .singleElement()
                .asString()
                .contains("'encode-values: false'");
        assertThat(Harness.check(InvokeHTTP.class, "url: 'http://ann:sesame@shop.example'"))
                .singleElement()
                .asString()
                .contains("Set 'username'")
                .doesNotContain("sesame");
    }

    private String serve(HttpHandler handler) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(Flows.LOOPBACK, 0), 8);
        servers.add(server);
        server.createContext("/", exchange -> {
            try (exchange) {
                handler.handle(exchange);
            }
        });
        server.start();
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }
}
