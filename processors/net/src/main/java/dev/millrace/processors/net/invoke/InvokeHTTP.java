package dev.millrace.processors.net.invoke;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Guarantee;
import dev.millrace.api.Processor;
import dev.millrace.api.Source;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.UnavailableException;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.api.settings.Secret;
import dev.millrace.processors.net.Tls;
import dev.millrace.processors.net.http.HeaderLines;
import dev.millrace.processors.net.invoke.Call.Down;
import dev.millrace.processors.net.listen.Intake;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Processor(
        relationships = {"response", "original"},
        failures = {InvokeHTTP.RETRY, InvokeHTTP.NO_RETRY},
        every = "1m",
        guarantee = Guarantee.AT_LEAST_ONCE)
@Doc("""
        Makes an HTTP call for each FlowFile or, with no input, at each firing. POST, PUT and PATCH send the content, and need input. \
        After a status of 2xx, the answer goes to `response` with its headers as attributes, and the input to \
        `original`. After 5xx the input goes to `retry`, and otherwise to `no retry`, with the start of the answer in \
        `invokehttp.response.body`. All have `invokehttp.status.code`, `invokehttp.status.message`, \
        `invokehttp.request.url` and `invokehttp.response.url`.

        At least once: a call that a crash or an outage cuts short is made again. To let the server tell, send \
        `${uuid}` in a header such as `Idempotency-Key`.""")
@Example(title = "Post each FlowFile", yaml = """
        method: POST
        url: https://shop.example/orders/${order.id}
        headers: {Idempotency-Key: '${uuid}'}""")
@Example(title = "Fetch a rate into an attribute", yaml = """
        url: https://rates.example/latest?currency=${currency}
        response-attribute: rate""")
public final class InvokeHTTP implements Task, Source, Connectable, AutoCloseable {
    static final Set<String> WITH_BODY = Set.of("POST", "PUT", "PATCH");
    static final String RETRY = "retry";
    static final String NO_RETRY = "no retry";

    /** What becomes of the input while the server is down. */
    public enum Outage {
        WAIT,
        ROUTE
    }

    /** An HTTP proxy. */
    public record Proxy(
            @Doc("Its host.") String host,
            @Doc("Its port.") @Min("1") @Max("65535") int port,
            @Doc("The user to log in as.") Optional<String> username,
            @Doc("That user's password.") Optional<Secret> password) {}

    public record Settings(
            @Doc("An `http` or `https` URL.") Expression url,

            @Doc("Whether each `${…}` in the URL is percent-encoded, so that it stays one value.") @Default("true")
            boolean encodeValues,

            @Doc("The method.") @Default("GET") Expression method,
            @Doc(HeaderLines.DOC) Map<String, Expression> headers,

            @Doc("Headers whose values are never shown, such as a key.")
            Map<String, Secret> secretHeaders,

            @Doc(HeaderLines.PATTERN_DOC) Optional<Pattern> attributesAsHeaders,

            @Doc("Whether the header `Date` is sent.") @Default("true")
            boolean dateHeader,

            @Doc("Whether the content is sent.") @Default("true")
            boolean sendBody,

            @Doc("The type of the content. If it is empty, that is `application/octet-stream`.")
            @Default("${mime.type}")
            Expression contentType,

            @Doc("Whether the body is sent compressed.") @Default("false")
            boolean gzip,

            @Doc("Whether the body is sent in chunks, without its length.") @Default("false")
            boolean chunked,

            @Doc("Sends a multipart form with these fields.")
            Map<String, Expression> form,

            @Doc("Sends a multipart form with the content under this name.")
            Optional<Expression> formPart,

            @Doc("Whether that part has the FlowFile's `filename`.") @Default("true")
            boolean formFilename,

            @Doc("The user to log in as.") Optional<String> username,
            @Doc("That user's password.") Optional<Secret> password,

            @Doc("Whether the login is by digest, and not basic.") @Default("false")
            boolean digest,

            @Doc("The key and the certificates for `https`.")
            Optional<Tls> tls,

            @Doc("The proxy that all calls go through.") Optional<Proxy> proxy,

            @Doc("Whether up to 20 redirects are followed. With credentials, only those on the same server are.")
            @Default("true")
            boolean followRedirects,

            @Doc("Whether cookies are kept until the flow stops, and sent back.") @Default("false")
            boolean cookies,

            @Doc("The longest wait for a connection.") @Default("5s")
            Duration connectTimeout,

            @Doc("The longest wait for the next bytes of the answer.") @Default("15s")
            Duration readTimeout,

            @Doc("How many calls may be under way at once. With more than 1, results may change their order.")
            @Default("1")
            @Min("1")
            @Max("256")
            int parallel,

            @Doc(
                    "With `wait`, the input waits while there is no answer, or one of 429, 502, 503 or 504. With `route`, it "
                            + "goes to `failure` or by its status.")
            @Default("wait")
            Outage whenDown,

            @Doc("Puts the answer in this attribute of the input, and makes no `response`.")
            Optional<Expression> responseAttribute,

            @Doc("An attribute takes only so much of the answer.") @Default("256 B") @Min("1 B") @Max("16 MB")
            DataSize maxAttributeSize,

            @Doc("Whether there is a `response` whatever the status.") @Default("false")
            boolean alwaysRespond,

            @Doc("Whether the body of the answer is left out.") @Default("false")
            boolean ignoreBody,

            @Doc("Whether the input gets the answer's headers too.") @Default("false")
            boolean headersToInput,

            @Doc("What their names start with there.") Optional<Expression> headerPrefix,

            @Doc("Whether the `response` to a GET is named after the end of the URL's path.") @Default("false")
            boolean filenameFromUrl,

            @Doc("The input fails if the answer is larger, once it is unzipped.") @Default("1 GB") @Min("1 B")
            DataSize maxResponseSize)
            implements Checked {
        @Override
        public void check(Findings findings) {
            HeaderLines.check("headers", headers.keySet(), findings);
            HeaderLines.check("secret-headers", secretHeaders.keySet(), findings);
            tls.ifPresent(one -> one.check(findings));
            if (encodeValues && url.source().strip().startsWith("${")) {
                findings.error(
                        "url", "The start of a URL cannot be encoded. Write it out, or set 'encode-values: false'.");
            }
            if (password.isPresent() && username.isEmpty()) {
                findings.error("password", "'password' needs a 'username'.");
            }
            checkFixed("url", url, text -> Address.parse(text.strip()), findings);
            checkFixed("method", method, InvokeHTTP::method, findings);
        }

        private static void checkFixed(String setting, Expression value, Consumer<String> parser, Findings findings) {
            try {
                value.constant().ifPresent(parser);
            } catch (DataException e) {
                findings.error(setting, String.valueOf(e.getMessage()));
            }
        }
    }

    private final Settings settings;
    private final Context context;
    private @Nullable Client client;

    /** Keeps a source with no pause in its schedule from hammering a server that refuses it. */
    private Instant notBefore = Instant.MIN;

    public InvokeHTTP(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
    }

    @Override
    public int concurrency() {
        return settings.parallel();
    }

    @Override
    public void run() throws IOException {
        try (Transaction transaction = context.begin()) {
            for (FlowFile input : transaction.take(1, Long.MAX_VALUE)) {
                try {
                    new Call(settings, context, client(), transaction).make(input, false);
                } catch (DataException e) {
                    fail(input, e, transaction);
                } catch (Down e) {
                    outage(input, e, transaction);
                }
            }
            transaction.commit();
        }
    }

    @Override
    public Poll poll() throws IOException {
        if (settings.method()
                .constant()
                .map(InvokeHTTP::method)
                .filter(WITH_BODY::contains)
                .isPresent()) {
            throw new UnavailableException(
                    "This method sends content, but there is no input. Put GenerateFlowFile in front.");
        }
        if (context.clock().instant().isBefore(notBefore)) {
            return Poll.SOON;
        }
        try (Transaction transaction = context.begin()) {
            FlowFile standIn = transaction.create(Intake.newFile(), transaction.content(new byte[0]));
            boolean succeeded = new Call(settings, context, client(), transaction).make(standIn, true);
            transaction.commit();
            if (succeeded) {
                return Poll.DONE;
            }
        } catch (DataException e) {
            context.log().error(String.valueOf(e.getMessage()));
        } catch (Down e) {
            if (settings.whenDown() == Outage.WAIT) {
                throw new UnavailableException(String.valueOf(e.getMessage()), e);
            }
            context.log().error(String.valueOf(e.getMessage()));
        }
        notBefore = context.clock().instant().plusSeconds(1);
        return Poll.DONE;
    }

    /** Any request could change something, so this only opens a connection. */
    @Override
    public void tryConnections(Trials trials) {
        Optional<URI> server = settings.proxy()
                .map(proxy -> Address.parse("http://" + proxy.host() + ":" + proxy.port()))
                .or(() -> Address.fixedServer(settings.url()).map(Address::parse));
        server.ifPresentOrElse(
                url -> trials.attempt(Address.withoutQuery(url), () -> Client.reach(url, settings)),
                () -> trials.skip("url", settings.url()));
    }

    @Override
    public synchronized void close() {
        if (client != null) {
            client.close();
        }
    }

    static String method(String text) {
        if (!HeaderLines.isToken(text.strip()) || text.strip().equalsIgnoreCase("CONNECT")) {
            throw new DataException("'method' needs one word such as GET or POST, but is '"
                    + text.replaceAll("\\p{Cntrl}", "?") + "'.");
        }
        return text.strip().toUpperCase(Locale.ROOT);
    }

    private synchronized Client client() {
        if (client == null) {
            client = new Client(settings);
        }
        return client;
    }

    /** Where an attribute names the host, one that is down must not hold up the calls to others. */
    private void outage(FlowFile input, Down down, Transaction transaction) {
        String message = String.valueOf(down.getMessage());
        if (settings.whenDown() == Outage.ROUTE) {
            fail(input, down, transaction);
        } else if (Address.fixedServer(settings.url()).isPresent()) {
            throw new UnavailableException(message, down);
        } else {
            context.log().warn(message);
            transaction.penalize(input);
        }
    }

    private static void fail(FlowFile input, Exception error, Transaction transaction) {
        Throwable cause = Objects.requireNonNullElse(error.getCause(), error);
        Map<String, String> attributes = Map.of(
                "invokehttp.java.exception.class", cause.getClass().getName(),
                "invokehttp.java.exception.message", String.valueOf(cause.getMessage()));
        transaction.fail(input.with(attributes), String.valueOf(error.getMessage()));
    }
}
