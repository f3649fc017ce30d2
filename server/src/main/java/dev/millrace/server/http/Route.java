package dev.millrace.server.http;

import java.io.IOException;

/**
 * One operation of the API, as data. Serving, the check of roles and the OpenAPI document all derive from it.
 *
 * <p>The request record is bound from the query for GET and DELETE, and from a JSON body otherwise. A {@code {name}} in
 * the path is bound to the component of that name. A processor's path holds slashes, which proxies decode, so it is
 * never part of a URL's path: it is a component, called {@code path} where there is only one.
 *
 * <p>{@link Wire} says which types the records may hold.
 *
 * @param path the whole path, without a proxy's prefix
 * @param role the least role that may call it
 * @param maxBodyBytes a longer body is refused
 */
public record Route<Q extends Record, R extends Record>(
        Method method,
        String path,
        Role role,
        String summary,
        Class<Q> request,
        Class<R> response,
        Handler<Q, R> handler,
        int maxBodyBytes) {
    public static final String API = "/api/v1";
    private static final int DEFAULT_MAX_BODY_BYTES = 1 << 20;

    /** The methods that routes have. */
    public enum Method {
        GET,
        POST,
        PUT,
        PATCH,
        DELETE;

        public boolean hasBody() {
            return this != GET && this != DELETE;
        }
    }

    /** Does the work. It refuses with an {@link ApiException}, or with the engine's refusal, which is a 409. */
    public interface Handler<Q, R> {
        R handle(Q request, Call call) throws IOException, InterruptedException;
    }

    public static <Q extends Record, R extends Record> Route<Q, R> get(
            String path, Role role, String summary, Class<Q> request, Class<R> response, Handler<Q, R> handler) {
        return new Route<>(Method.GET, API + path, role, summary, request, response, handler, 0);
    }

    public static <Q extends Record, R extends Record> Route<Q, R> delete(
            String path, Role role, String summary, Class<Q> request, Class<R> response, Handler<Q, R> handler) {
        return new Route<>(Method.DELETE, API + path, role, summary, request, response, handler, 0);
    }

    public static <Q extends Record, R extends Record> Route<Q, R> post(
            String path, Role role, String summary, Class<Q> request, Class<R> response, Handler<Q, R> handler) {
        return new Route<>(Method.POST, API + path, role, summary, request, response, handler, DEFAULT_MAX_BODY_BYTES);
    }

    public static <Q extends Record, R extends Record> Route<Q, R> put(
            String path, Role role, String summary, Class<Q> request, Class<R> response, Handler<Q, R> handler) {
        return new Route<>(Method.PUT, API + path, role, summary, request, response, handler, DEFAULT_MAX_BODY_BYTES);
    }

    public static <Q extends Record, R extends Record> Route<Q, R> patch(
            String path, Role role, String summary, Class<Q> request, Class<R> response, Handler<Q, R> handler) {
        return new Route<>(Method.PATCH, API + path, role, summary, request, response, handler, DEFAULT_MAX_BODY_BYTES);
    }

    /** The same route outside {@code /api/v1}, as {@code /health} is. */
    public Route<Q, R> atRoot() {
        return new Route<>(
                method, path.substring(API.length()), role, summary, request, response, handler, maxBodyBytes);
    }

    public Route<Q, R> withBodyUpTo(int bytes) {
        return new Route<>(method, path, role, summary, request, response, handler, bytes);
    }

    public Route<Q, R> withHandler(Handler<Q, R> other) {
        return new Route<>(method, path, role, summary, request, response, other, maxBodyBytes);
    }

    /** This route, which must have those records. */
    @SuppressWarnings("unchecked") // The classes are compared first.
    public <P extends Record, S extends Record> Route<P, S> as(Class<P> itsRequest, Class<S> itsResponse) {
        if (!request.equals(itsRequest) || !response.equals(itsResponse)) {
            throw new IllegalArgumentException(this + " has other records.");
        }
        return (Route<P, S>) this;
    }

    boolean hasInPath(String name) {
        return path.contains("{" + name + "}");
    }

    @Override
    public String toString() {
        return method + " " + path;
    }
}
