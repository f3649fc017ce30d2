package dev.millrace.processors.net.invoke;

import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Transaction;
import dev.millrace.api.Workspace;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.apache.hc.client5.http.ClientProtocolException;
import org.apache.hc.core5.http.MessageConstraintException;
import org.jspecify.annotations.Nullable;

/** One call of an InvokeHTTP: it sends the request, and routes the input and the answer. */
final class Call {
    private final InvokeHTTP.Settings settings;
    private final Context context;
    private final Client client;
    private final Transaction transaction;

    Call(InvokeHTTP.Settings settings, Context context, Client client, Transaction transaction) {
        this.settings = settings;
        this.context = context;
        this.client = client;
        this.transaction = transaction;
    }

    /**
     * Says whether the status was one of success.
     *
     * @param fired whether the input only stands in for one, as there is none
     */
    boolean make(FlowFile input, boolean fired) throws IOException, Down {
        String written = Address.evaluate(settings, Expression.Scope.of(input));
        URI url = Address.parse(written);
        Optional<String> attribute = settings.responseAttribute().map(name -> name.evaluate(input));
        String prefix =
                settings.headerPrefix().map(text -> text.evaluate(input)).orElse("");
        long began = System.nanoTime();
        Answer answer = send(input, url);
        FlowFile request = input.with(Map.of(
                "invokehttp.status.code", Integer.toString(answer.status()),
                "invokehttp.status.message", answer.reason(),
                "invokehttp.request.url", written,
                "invokehttp.response.url", answer.url().toString(),
                "invokehttp.request.duration", Long.toString(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began)),
                "invokehttp.tx.id", UUID.randomUUID().toString()));
        if (settings.headersToInput()) {
            request = request.with(answer.headerAttributes(prefix));
        }
        if (settings.alwaysRespond() || (answer.isSuccess() && attribute.isEmpty())) {
            respond(request, fired, url, answer);
        }
        if (fired && attribute.isEmpty()) {
            if (!answer.isSuccess()) {
                context.log().warn(refusal(url, answer));
            }
            return answer.isSuccess();
        }
        if (!settings.ignoreBody() && (attribute.isPresent() || !answer.isSuccess())) {
            request = request.with(
                    attribute.orElse("invokehttp.response.body"), answer.text(settings.maxAttributeSize()));
        }
        transaction.sent(request, Address.withoutQuery(url));
        if (answer.isSuccess()) {
            transaction.route(request, "original");
        } else {
            transaction.route(
                    request.with(Workspace.FAILURE_CAUSE, refusal(url, answer)),
                    answer.status() / 100 == 5 ? InvokeHTTP.RETRY : InvokeHTTP.NO_RETRY);
        }
        return answer.isSuccess();
    }

    private Answer send(FlowFile input, URI url) throws Down {
        try {
            Outgoing outgoing = new Outgoing(settings, Expression.Scope.of(input), input.content());
            Answer answer = client.call(outgoing.to(url, context.clock().instant()), url, transaction);
            if (answer.isOutage() && settings.whenDown() == InvokeHTTP.Outage.WAIT) {
                throw new Down(refusal(url, answer), null);
            }
            return answer;
        } catch (ClientProtocolException | ZipException | MessageConstraintException e) {
            throw new DataException(
                    "The answer of " + Address.withoutQuery(url) + " is faulty: " + e.getMessage() + ".", e);
        } catch (IOException e) {
            throw new Down("There is no answer from " + Address.withoutQuery(url) + ": " + e.getMessage() + ".", e);
        }
    }

    private void respond(FlowFile request, boolean fired, URI url, Answer answer) {
        Map<String, String> attributes = new HashMap<>(request.attributes());
        attributes.putAll(answer.headerAttributes(""));
        Optional.ofNullable(answer.headers().get("Content-Type"))
                .filter(type -> !settings.ignoreBody())
                .ifPresent(type -> attributes.put("mime.type", type));
        if (settings.filenameFromUrl()
                && InvokeHTTP.method(settings.method().evaluate(request)).equals("GET")) {
            Stream.of(url.getRawPath().split("/"))
                    .reduce((first, last) -> last)
                    .filter(name -> !name.matches("\\.{0,2}"))
                    .ifPresent(name -> attributes.put("filename", name));
        }
        FlowFile response = fired
                ? transaction.create(attributes, answer.body())
                : transaction.fork(request, answer.body()).with(attributes);
        transaction.received(response, Address.withoutQuery(url));
        transaction.route(response, "response");
    }

    private static String refusal(URI url, Answer answer) {
        return Address.withoutQuery(url) + " answered " + (answer.status() + " " + answer.reason()).strip() + ".";
    }

    /** The server cannot be reached, or cannot serve just now. */
    static final class Down extends Exception {
        private static final long serialVersionUID = 1;

        Down(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }
}
