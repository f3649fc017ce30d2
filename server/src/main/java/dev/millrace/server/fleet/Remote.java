package dev.millrace.server.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.millrace.api.Log;
import dev.millrace.api.UnavailableException;
import dev.millrace.server.fleet.Roster.Member;
import dev.millrace.server.http.ApiError;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.Call;
import dev.millrace.server.http.Caller;
import dev.millrace.server.http.Json;
import dev.millrace.server.http.Raw;
import dev.millrace.server.http.Route;
import dev.millrace.server.shared.Documents;
import dev.millrace.server.shared.Messenger;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Calls a route's handler on any node. The node that got the request has checked the caller, and is believed: whoever
 * can write to the cluster's topics can also change its flow.
 */
final class Remote {
    private static final String NEXT_PART = "next part";

    private final String self;
    private final Messenger messenger;
    private final Function<String, Optional<Route<?, ?>>> ownRoutes;
    private final Downloads downloads = new Downloads();
    private final Log log;

    /** The route is given as in {@code GET /api/v1/status}. */
    record Question(String route, Caller caller, JsonNode request) {}

    /** It has an error or a body. */
    record Answer(
            int status, @Nullable ApiError error, @Nullable JsonNode body) {}

    Remote(String self, Messenger messenger, Function<String, Optional<Route<?, ?>>> ownRoutes, Log log) {
        this.self = self;
        this.messenger = messenger;
        this.ownRoutes = ownRoutes;
        this.log = log;
    }

    /** Sends the question at once. The result waits for the answer, and throws the node's refusal. */
    <Q extends Record, R extends Record> Pending<R> ask(
            Member node, Route<Q, R> route, Q request, Call call, Duration patience) {
        if (node.id().equals(self)) {
            return () -> route.handler().handle(request, call);
        }
        Question question = new Question(route.toString(), call.caller(), Json.MAPPER.valueToTree(request));
        CompletableFuture<byte[]> answer = messenger.ask(node.id(), Documents.bytes(question), patience);
        if (route.response() == Raw.class) {
            return () ->
                    route.response().cast(download(node, call, await(node, answer, Downloads.Part.class), patience));
        }
        return () -> await(node, answer, route.response());
    }

    /** An answer that may still be on its way. */
    interface Pending<R> {
        R get() throws IOException, InterruptedException;
    }

    /** Answers another node. */
    byte[] answer(byte[] asked) {
        try {
            Question question = Documents.read(asked, Question.class);
            Record body = question.route().equals(NEXT_PART)
                    ? downloads.next(question.request().asText())
                    : handle(
                            ownRoutes
                                    .apply(question.route())
                                    .orElseThrow(() -> ApiException.notFound(
                                            "It runs a release that lacks " + question.route() + ".")),
                            question);
            return Documents.bytes(new Answer(200, null, Json.MAPPER.valueToTree(body)));
        } catch (IOException | InterruptedException | RuntimeException e) {
            ApiException refusal = ApiException.explaining(e).orElseGet(() -> {
                log.error("Cannot answer another node.", e);
                return ApiException.internal();
            });
            return Documents.bytes(new Answer(refusal.status(), refusal.error(), null));
        }
    }

    private <Q extends Record> Record handle(Route<Q, ?> route, Question question)
            throws IOException, InterruptedException {
        Q request = Json.MAPPER.treeToValue(question.request(), route.request());
        Record response = route.handler().handle(request, new Call(question.caller(), Optional.empty()));
        return response instanceof Raw raw ? downloads.begin(raw) : response;
    }

    private Raw download(Member node, Call call, Downloads.Part first, Duration patience) {
        byte[] more = Documents.bytes(new Question(NEXT_PART, call.caller(), TextNode.valueOf(first.download())));
        return new Raw(first.contentType(), first.fileName(), out -> {
            Downloads.Part part = first;
            out.write(part.bytes());
            while (!part.last()) {
                try {
                    part = await(node, messenger.ask(node.id(), more, patience), Downloads.Part.class);
                } catch (InterruptedException e) {
                    throw new InterruptedIOException("The node is stopping.");
                }
                out.write(part.bytes());
            }
        });
    }

    private static <R> R await(Member node, CompletableFuture<byte[]> pending, Class<R> type)
            throws IOException, InterruptedException {
        Answer answer;
        try {
            answer = Documents.read(pending.get(), Answer.class);
        } catch (ExecutionException e) {
            throw new UnavailableException("The node " + node.name() + " does not answer.", e);
        }
        ApiError error = answer.error();
        if (error != null) {
            throw new ApiException(answer.status(), error);
        }
        return Json.MAPPER.treeToValue(answer.body(), type);
    }
}
