package dev.millrace.processors.net.http;

import com.sun.net.httpserver.HttpExchange;
import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Min;
import dev.millrace.processors.net.listen.Server;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

@Processor
@Doc("""
        Answers the request that a `HandleHttpRequest` of this flow took, with the FlowFile's content as the body. The \
        FlowFile is durable by then. It fails if its request has been answered or has run out of time. An empty header \
        is left out.

        A crash loses and repeats no FlowFile, but it ends all open requests, so their FlowFiles go to `failure`.""")
@Example(title = "Answer with JSON", yaml = "{status: 200, headers: {Content-Type: application/json}}")
public final class HandleHttpResponse implements Task {
    public record Settings(
            @Doc("The status, from 200 to 599.") @Default("200")
            Expression status,

            @Doc(HeaderLines.DOC) Map<String, Expression> headers,
            @Doc(HeaderLines.PATTERN_DOC) Optional<Pattern> attributesAsHeaders,

            @Doc("A client that takes longer to read the answer is cut off, and the FlowFile fails.")
            @Default("1m")
            @Min("1ms")
            Duration timeout)
            implements Checked {
        @Override
        public void check(Findings findings) {
            HeaderLines.check("headers", headers.keySet(), findings);
            try {
                status.constant().ifPresent(HandleHttpResponse::code);
            } catch (DataException e) {
                findings.error("status", String.valueOf(e.getMessage()));
            }
        }
    }

    private final Settings settings;
    private final Context context;

    public HandleHttpResponse(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
    }

    /** One slow client should not hold up the others. */
    @Override
    public int concurrency() {
        return 8;
    }

    @Override
    public void run() throws IOException, InterruptedException {
        try (Transaction transaction = context.begin()) {
            for (FlowFile input : transaction.take(1, Long.MAX_VALUE)) {
                try {
                    transaction.sent(input, answer(input));
                    transaction.route(input, "success");
                } catch (DataException e) {
                    transaction.fail(input, String.valueOf(e.getMessage()));
                }
            }
            transaction.commit();
        }
    }

    /** Gives the client's address. A faulty status or header leaves the request open, for the flow to answer otherwise. */
    private String answer(FlowFile input) throws IOException, InterruptedException {
        int status = code(settings.status().evaluate(input));
        Map<String, String> headers =
                HeaderLines.of(settings.headers(), settings.attributesAsHeaders(), Expression.Scope.of(input));
        headers.values().removeIf(String::isEmpty);
        try (InputStream body = input.content().open()) {
            OpenRequests.Request request = claim(input);
            HttpExchange exchange = request.exchange();
            FutureTask<String> writing = new FutureTask<>(() -> {
                headers.forEach(exchange.getResponseHeaders()::set);
                WebServer.answer(
                        exchange,
                        status,
                        input.content().isFramed() ? -1 : input.content().size(),
                        body);
                return Server.describe("http", exchange.getRemoteAddress());
            });
            request.answer().add(writing);
            try {
                return writing.get(settings.timeout().toNanos(), TimeUnit.NANOSECONDS);
            } catch (ExecutionException e) {
                throw new DataException("The answer could not be sent: " + e.getCause() + ".", e);
            } catch (TimeoutException e) {
                writing.cancel(true);
                throw new DataException("The client did not read the answer within the 'timeout'.", e);
            }
        }
    }

    private OpenRequests.Request claim(FlowFile input) {
        String id = input.attribute(OpenRequests.ID);
        if (id == null) {
            throw new DataException(
                    "It has no attribute '" + OpenRequests.ID + "', so it comes from no HandleHttpRequest.");
        }
        return OpenRequests.of(context)
                .claim(id)
                .orElseThrow(() -> new DataException(
                        "Its request is no longer open: it was answered, ran out of time, or came before a restart."));
    }

    private static int code(String text) {
        if (!text.strip().matches("[2-5]\\d\\d")) {
            throw new DataException("'status' needs a number from 200 to 599, but is '" + text + "'.");
        }
        return Integer.parseInt(text.strip());
    }
}
