package dev.millrace.processors.net.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.millrace.api.Context;
import dev.millrace.api.Guarantee;
import dev.millrace.api.LineWriter;
import dev.millrace.api.Processor;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.processors.net.Tls;
import dev.millrace.processors.net.listen.Intake;
import dev.millrace.processors.net.listen.Listener;
import dev.millrace.processors.net.listen.Server;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

@Processor(guarantee = Guarantee.AT_LEAST_ONCE)
@Doc("""
        Takes events or files from GET, POST and PUT requests. The answer is 200 once they are durable, 400 for a \
        request that is not in the format, 413 for one that is too large, and 503 while the flow is full. Only a 200 \
        stores anything. A request must arrive within a minute.

        At least once: a sender that gets no answer and tries again may repeat its events.""")
@Example(title = "Flume's JSON events", yaml = "{port: 8081, format: json-events}")
@Example(title = "One event for each request", yaml = "{host: 0.0.0.0, port: 8081}")
@Example(title = "Files of any size", yaml = "{port: 8081, format: file, path: /upload, max-request-size: 5 GB}")
public final class ListenHTTP extends Listener {
    private static final DataSize MAX_IN_MEMORY = DataSize.parse("120 MB");

    /** What a request becomes. */
    public enum Format {
        BODY,
        JSON_EVENTS,
        REQUEST,
        FILE
    }

    public record Settings(
            @Doc(HOST_DOC) @Default("127.0.0.1") String host,
            @Doc(PORT_DOC) @Min("0") @Max("65535") int port,

            @Doc("`body` is one event, with the query's parameters and `Content-Type` as attributes. `json-events` is "
                    + "a list of `{\"headers\": {…}, \"body\": \"…\"}`. `request` is one event with `http.method`, "
                    + "`http.uri`, `http.sender` and every header, credentials too, as `http.header.NAME`. `file` takes no "
                    + "GET, and makes a FlowFile of the body, unzipped if need be, or of each part of a multipart form. "
                    + "The header `filename` names it.")
            @Default("body")
            Format format,

            @Doc("The one path that is served. A GET of `healthcheck` below it is answered with `OK`. Without it, all "
                    + "paths are served.")
            Optional<String> path,

            @Doc("The status that stands for 200.") @Default("200") @Min("200") @Max("299")
            int status,

            @Doc("For `file`, the headers whose whole names match, in any case, become attributes.")
            Optional<Pattern> headers,

            @Doc("A sender gets 403 unless this matches the whole subject of its certificate, as in `CN=etl, O=Shop`.")
            Optional<Pattern> subject,

            @Doc("The same for the issuer of its certificate.")
            Optional<Pattern> issuer,

            @Doc("The largest body, before and after unzipping. Only `file` can take more than 120 MB.")
            @Default("16 MB")
            @Min("1 B")
            DataSize maxRequestSize,

            @Doc("Requests beyond this many at once have their connections closed.") @Default("200") @Min("1")
            int maxRequests,

            @Doc(TLS_DOC) Optional<Tls> tls)
            implements Checked {
        @Override
        public void check(Findings findings) {
            tls.ifPresent(one -> one.checkForServer(findings));
            if (format != Format.FILE && maxRequestSize.compareTo(MAX_IN_MEMORY) > 0) {
                findings.error(
                        "max-request-size",
                        "Events can have at most " + MAX_IN_MEMORY + ". For more, set 'format: file'.");
            }
            if (format != Format.FILE && headers.isPresent()) {
                findings.error("headers", "'headers' is only for 'format: file'. 'format: request' keeps them all.");
            }
            if ((subject.isPresent() || issuer.isPresent())
                    && tls.flatMap(Tls::truststore).isEmpty()) {
                findings.error("tls", "'subject' and 'issuer' need certificates. Give 'tls' a 'truststore'.");
            }
        }
    }

    private final Settings settings;
    private final Context context;
    private final Intake intake;

    public ListenHTTP(Settings settings, Context context) {
        super(context, settings.host(), settings.port());
        this.settings = settings;
        this.context = context;
        this.intake = new Intake(context);
    }

    @Override
    protected Server open(InetSocketAddress address) throws IOException {
        return new WebServer(address, settings.tls(), settings.maxRequests(), Rejection.around(this::serve, context));
    }

    private void serve(HttpExchange exchange) throws IOException {
        String asked = withoutSlashes(exchange.getRequestURI().getPath());
        Optional<String> path = settings.path().map(ListenHTTP::withoutSlashes);
        if (exchange.getRequestMethod().equals("GET")
                && path.map(base -> withoutSlashes(base + "/healthcheck")).equals(Optional.of(asked))) {
            WebServer.answer(exchange, 200, 2, new ByteArrayInputStream("OK".getBytes(UTF_8)));
            return;
        } else if (!path.map(asked::equals).orElse(true)) {
            throw new Rejection(404, "There is nothing at this path.");
        } else if (!admits(settings.subject(), RequestAttributes.subject(exchange))
                || !admits(settings.issuer(), RequestAttributes.issuer(exchange))) {
            throw new Rejection(403, "This certificate is not allowed to send.");
        }
        if (settings.format() == Format.FILE) {
            storeFile(exchange);
        } else {
            storeEvents(exchange);
        }
        exchange.sendResponseHeaders(settings.status(), -1);
    }

    private void storeEvents(HttpExchange exchange) throws IOException {
        Rejection.requireMethod(exchange, List.of("GET", "POST", "PUT"));
        byte[] body = Upload.limited(exchange.getRequestBody(), settings.maxRequestSize())
                .readAllBytes();
        String address = Server.describe("http", exchange.getRemoteAddress());
        intake.acceptOrRefuse(address, WebServer.PATIENCE, out -> write(exchange, body, out));
    }

    private void storeFile(HttpExchange exchange) {
        Rejection.requireMethod(exchange, List.of("POST", "PUT"));
        intake.awaitRoom(WebServer.PATIENCE);
        InputStream body = Upload.limited(exchange.getRequestBody(), settings.maxRequestSize());
        if ("gzip".equalsIgnoreCase(exchange.getRequestHeaders().getFirst("Content-Encoding"))
                || Boolean.parseBoolean(exchange.getRequestHeaders().getFirst("flowfile-gzipped"))) {
            body = Upload.limited(Upload.unzipped(body), settings.maxRequestSize());
        }
        Upload.store(exchange, body, RequestAttributes.ofFile(exchange, settings.headers()), context);
    }

    private static boolean admits(Optional<Pattern> rule, Optional<String> name) {
        return rule.map(pattern -> name.filter(pattern.asMatchPredicate()).isPresent())
                .orElse(true);
    }

    private static String withoutSlashes(String path) {
        return path.replaceAll("^/|/$", "");
    }

    private int write(HttpExchange exchange, byte[] body, LineWriter out) {
        if (settings.format() == Format.JSON_EVENTS) {
            return Requests.events(body, out);
        }
        out.append(body)
                .endEvent(
                        settings.format() == Format.BODY ? Requests.parameters(exchange) : Requests.envelope(exchange));
        return 1;
    }
}
