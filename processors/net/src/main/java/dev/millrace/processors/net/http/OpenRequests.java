package dev.millrace.processors.net.http;

import com.sun.net.httpserver.HttpExchange;
import dev.millrace.api.Context;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;

/** The requests of a flow that wait for their answers. Whoever removes one from here answers it, so only one does. */
final class OpenRequests {
    static final String ID = "http.context.identifier";

    /** A request. Its own thread writes the answer, so that a client which does not read can be cut off. */
    record Request(HttpExchange exchange, BlockingQueue<Runnable> answer) {}

    private final Map<String, Request> waiting = new ConcurrentHashMap<>();

    static OpenRequests of(Context context) {
        return context.shared("open HTTP requests", OpenRequests.class, OpenRequests::new);
    }

    Request add(String id, HttpExchange exchange) {
        Request request = new Request(exchange, new ArrayBlockingQueue<>(1));
        waiting.put(id, request);
        return request;
    }

    Optional<Request> claim(String id) {
        return Optional.ofNullable(waiting.remove(id));
    }
}
