package dev.millrace.server.http;

import dev.millrace.api.Log;
import io.javalin.http.Context;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import org.eclipse.jetty.io.EofException;

/** Takes one request through the gate, the check of its role, binding and its handler, and turns faults into answers. */
final class Exchanges {
    private static final String JSON = "application/json";

    /** Jetty drops the connection for this status, so that a client cannot take part of a download for the whole. */
    private static final int ABORT = -1;

    private final Gate gate;
    private final Log log;

    /** Answers a request that is for no route. */
    interface Page {
        void serve(Context http, Caller caller) throws IOException;
    }

    Exchanges(Gate gate, Log log) {
        this.gate = gate;
        this.log = log;
    }

    <Q extends Record, R extends Record> void serve(Route<Q, R> route, Context http) throws IOException {
        protect(http);
        Caller caller = null;
        Q request = null;
        try {
            caller = gate.admit(http, route.role());
            require(route, caller);
            request = Requests.bind(route, http);
            send(route.handler().handle(request, new Call(caller, Optional.of(http))), http);
        } catch (IOException | InterruptedException | RuntimeException e) {
            fail(e, http);
        } finally {
            gate.answered(route, caller, request, http);
        }
    }

    void serveOpenly(Context http, Page page) throws IOException {
        protect(http);
        try {
            page.serve(http, gate.admit(http, Role.ANYONE));
        } catch (IOException | RuntimeException e) {
            fail(e, http);
        }
    }

    private static void protect(Context http) {
        http.header("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox");
        http.header("X-Content-Type-Options", "nosniff");
        http.header("Referrer-Policy", "same-origin");
        http.header("Cache-Control", "no-store");
    }

    private static void require(Route<?, ?> route, Caller caller) {
        if (caller.role().includes(route.role())) {
            return;
        }
        throw caller.role() == Role.ANYONE
                ? ApiException.unauthorized("Log in first.")
                : ApiException.forbidden("This needs the role " + spelled(route.role()) + ", and yours is "
                        + spelled(caller.role()) + ".");
    }

    private static String spelled(Role role) {
        return role.name().toLowerCase(Locale.ROOT);
    }

    private static void send(Record response, Context http) throws IOException {
        if (response instanceof Raw raw) {
            stream(raw, http);
        } else if (!(response instanceof None)) {
            http.contentType(JSON).result(Json.MAPPER.writeValueAsBytes(response));
        } else if (http.statusCode() == 200) {
            http.status(204);
        }
    }

    private static void stream(Raw raw, Context http) throws IOException {
        http.contentType(raw.contentType());
        String name = raw.fileName();
        if (name != null) {
            http.header("Content-Disposition", attachment(name));
        }
        raw.body().writeTo(new KeptOpen(http.res().getOutputStream()));
    }

    private static String attachment(String fileName) {
        String name = fileName.substring(Math.max(0, fileName.length() - 200)).replaceAll("[\\p{Cntrl}/\\\\]", "_");
        return "attachment; filename=\"" + name.replaceAll("[^\\w. -]", "_") + "\"; filename*=UTF-8''"
                + URLEncoder.encode(name, StandardCharsets.UTF_8)
                        .replace("+", "%20")
                        .replace("*", "%2A");
    }

    private void fail(Exception fault, Context http) throws IOException {
        ApiException answer = explain(fault, http);
        if (http.res().isCommitted()) {
            http.res().sendError(ABORT);
            return;
        }
        http.res().resetBuffer();
        http.res().setHeader("Content-Disposition", null);
        http.status(answer.status()).contentType(JSON).result(Json.MAPPER.writeValueAsBytes(answer.error()));
    }

    private ApiException explain(Exception fault, Context http) {
        if (fault instanceof EofException) {
            return ApiException.badRequest("The connection ended early.");
        }
        return ApiException.explaining(fault).orElseGet(() -> {
            log.error("Cannot answer " + http.method() + " " + http.path() + ".", fault);
            return ApiException.internal();
        });
    }

    /** A body that closes its stream on the way out of a fault must not thereby end the response as a success. */
    private static final class KeptOpen extends FilterOutputStream {
        KeptOpen(OutputStream out) {
            super(out);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
        }

        @Override
        public void close() {}
    }
}
