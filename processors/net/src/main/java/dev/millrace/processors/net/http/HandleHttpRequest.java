package dev.millrace.processors.net.http;

import com.sun.net.httpserver.HttpExchange;
import dev.millrace.api.Context;
import dev.millrace.api.Guarantee;
import dev.millrace.api.GuardedMatcher;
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
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

@Processor(guarantee = Guarantee.AT_LEAST_ONCE)
@Doc("""
        Makes a FlowFile of each HTTP request, which stays open until a `HandleHttpResponse` answers it. The FlowFile \
        has the body, and `http.method`, `http.request.uri`, `http.query.param.NAME`, `http.cookie.NAME.value`, \
        `http.remote.addr` and every header, credentials too, as `http.headers.Name-In-Capitals`. Each part of a \
        multipart form, up to 1,000, is a FlowFile with `http.multipart.name` and `http.multipart.filename`. A request \
        must arrive within a minute. The answer is 503 while the flow is full.

        At least once: after a crash the FlowFile goes on, but its client gets no answer and may ask again.""")
@Example(title = "An endpoint for orders", yaml = "{host: 0.0.0.0, port: 8081, methods: [POST], paths: /orders}")
public final class HandleHttpRequest extends Listener {
    private static final long PAUSE_MILLIS = 250;

    public record Settings(
            @Doc(HOST_DOC) @Default("127.0.0.1") String host,
            @Doc(PORT_DOC) @Min("0") @Max("65535") int port,

            @Doc("The methods that are allowed. Without any, GET, POST, PUT and DELETE are.")
            List<String> methods,

            @Doc("A request gets 404 unless this matches its whole path.")
            Optional<Pattern> paths,

            @Doc("Parameters of the query that are also set as `http.param.NAME`, with their first value.")
            List<String> parameters,

            @Doc("The encoding of the query.") @Default("UTF-8")
            Charset charset,

            @Doc("A request that the flow has not answered by then gets 503. Its FlowFile goes on.")
            @Default("1m")
            @Min("1ms")
            Duration timeout,

            @Doc("A larger body gets 413.") @Default("1 GB") @Min("1 B")
            DataSize maxRequestSize,

            @Doc("Requests beyond this many at once have their connections closed.") @Default("1000") @Min("1")
            int maxRequests,

            @Doc(TLS_DOC) Optional<Tls> tls)
            implements Checked {
        @Override
        public void check(Findings findings) {
            tls.ifPresent(one -> one.checkForServer(findings));
            methods.stream()
                    .filter(method -> !HeaderLines.isToken(method))
                    .forEach(method -> findings.error(
                            "methods", "'" + method + "' is no HTTP method. Write a list, such as [GET, POST]."));
        }
    }

    private final Settings settings;
    private final Context context;

    public HandleHttpRequest(Settings settings, Context context) {
        super(context, settings.host(), settings.port());
        this.settings = settings;
        this.context = context;
    }

    @Override
    protected Server open(InetSocketAddress address) throws IOException {
        return new WebServer(address, settings.tls(), settings.maxRequests(), Rejection.around(this::serve, context));
    }

    private void serve(HttpExchange exchange) throws IOException {
        Rejection.requireMethod(
                exchange, settings.methods().isEmpty() ? List.of("GET", "POST", "PUT", "DELETE") : settings.methods());
        String path = exchange.getRequestURI().getPath();
        if (settings.paths()
                .filter(paths -> !new GuardedMatcher(paths).reset(path).matches())
                .isPresent()) {
            throw new Rejection(404, "There is nothing at this path.");
        }
        new Intake(context).awaitRoom(WebServer.PATIENCE);
        String id = UUID.randomUUID().toString();
        Map<String, String> attributes =
                RequestAttributes.ofRequest(exchange, settings.charset(), settings.parameters());
        attributes.put(OpenRequests.ID, id);
        OpenRequests open = OpenRequests.of(context);
        OpenRequests.Request request = open.add(id, exchange);
        try {
            Upload.store(
                    exchange,
                    Upload.limited(exchange.getRequestBody(), settings.maxRequestSize()),
                    attributes,
                    context);
            awaitAnswer(id, request, open).run();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            open.claim(id);
        }
    }

    private Runnable awaitAnswer(String id, OpenRequests.Request request, OpenRequests open)
            throws InterruptedException {
        long began = System.nanoTime();
        while (true) {
            Runnable answer = request.answer().poll(PAUSE_MILLIS, TimeUnit.MILLISECONDS);
            if (answer != null) {
                return answer;
            }
            boolean over = context.isStopping()
                    || System.nanoTime() - began > settings.timeout().toNanos();
            if (over && open.claim(id).isPresent()) {
                throw new Rejection(503, "The flow has taken the request, but has not answered it in time.");
            }
        }
    }
}
