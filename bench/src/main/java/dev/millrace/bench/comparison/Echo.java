package dev.millrace.bench.comparison;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/** The server that InvokeHTTP's cases call. It answers {@code /echo} with the request, and other paths as they say. */
final class Echo implements AutoCloseable {
    private static final Pattern SHOWN =
            Pattern.compile("X-.*|Content-(type|encoding)|Transfer-encoding|Authorization|Cookie");

    private final HttpServer server;

    Echo() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 64);
        server.createContext("/", exchange -> {
            try (exchange) {
                serve(exchange);
            }
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private static void serve(HttpExchange exchange) throws IOException {
        String[] path = exchange.getRequestURI().getPath().split("/");
        Headers headers = exchange.getResponseHeaders();
        headers.set("Content-Type", "text/plain; charset=utf-8");
        String request = describe(exchange);
        switch (path[1]) {
            case "status" ->
                send(
                        exchange,
                        Integer.parseInt(path[2]),
                        path[2].equals("204") ? new byte[0] : "It is so.".getBytes(UTF_8));
            case "redirect" -> {
                headers.set("Location", "/echo/moved");
                send(exchange, Integer.parseInt(path[2]), new byte[0]);
            }
            case "latin" -> {
                headers.set("Content-Type", "text/plain; charset=ISO-8859-1");
                headers.put("X-twice", List.of("a", "b"));
                send(exchange, 200, "caf\u00e9".getBytes(ISO_8859_1));
            }
            case "gzip" -> {
                headers.set("Content-Encoding", "gzip");
                exchange.sendResponseHeaders(200, 0);
                try (OutputStream out = new GZIPOutputStream(exchange.getResponseBody())) {
                    out.write("unzipped".getBytes(UTF_8));
                }
            }
            case "hang-up" -> throw new IOException("The case wants no answer.");
            default -> {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(request.getBytes(UTF_8));
            }
        }
    }

    private static String describe(HttpExchange exchange) throws IOException {
        StringBuilder text = new StringBuilder(exchange.getRequestMethod() + " " + exchange.getRequestURI() + "\n");
        new TreeMap<>(exchange.getRequestHeaders()).forEach((name, values) -> {
            if (SHOWN.matcher(name).matches()) {
                text.append(name).append(": ").append(String.join(", ", values)).append("\n");
            }
        });
        boolean zipped = exchange.getRequestHeaders().containsKey("Content-Encoding");
        return text + Views.show(exchange.getRequestBody().readAllBytes(), zipped ? "gz" : "text");
    }

    private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
    }
}
