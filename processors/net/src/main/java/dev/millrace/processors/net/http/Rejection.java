package dev.millrace.processors.net.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.UnavailableException;
import dev.millrace.api.settings.DataSize;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** Ends a request with a status, and a sentence for its sender. */
final class Rejection extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    Rejection(int status, String reason) {
        super(reason, null, false, false);
        this.status = status;
    }

    static Rejection tooLarge(DataSize limit) {
        return new Rejection(413, "The request is over " + limit + ", the 'max-request-size'.");
    }

    static void requireMethod(HttpExchange exchange, List<String> allowed) {
        if (allowed.stream().noneMatch(exchange.getRequestMethod()::equalsIgnoreCase)) {
            String list = String.join(", ", allowed).toUpperCase(Locale.ROOT);
            exchange.getResponseHeaders().set("Allow", list);
            throw new Rejection(405, "Use one of these methods: " + list + ".");
        }
    }

    /** A handler that answers for what the given one throws, and ends the exchange. */
    static HttpHandler around(HttpHandler handler, Context context) {
        return exchange -> {
            try (exchange) {
                try {
                    handler.handle(exchange);
                } catch (Rejection e) {
                    e.send(exchange, context);
                } catch (DataException e) {
                    new Rejection(400, String.valueOf(e.getMessage())).send(exchange, context);
                } catch (UnavailableException e) {
                    new Rejection(503, "The flow cannot take data now. Send it again later.").send(exchange, context);
                }
            }
        };
    }

    private void send(HttpExchange exchange, Context context) throws IOException {
        context.count("refused", 1);
        // The server drops a connection whose request was not read to its end, so the sender must not use it again.
        exchange.getResponseHeaders().set("Connection", "close");
        exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
        exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
        byte[] text = (getMessage() + "\n").getBytes(UTF_8);
        WebServer.answer(exchange, status, text.length, new ByteArrayInputStream(text));
    }
}
