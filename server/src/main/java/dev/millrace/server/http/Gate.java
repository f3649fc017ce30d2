package dev.millrace.server.http;

import io.javalin.http.Context;
import java.util.List;
import java.util.Optional;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;

/** Decides who gets in, and how the server is reached. */
public interface Gate {
    /**
     * Checks where a request comes from and says who made it. This is called for every request, the canvas's files and
     * unknown paths included, before its body is read. The server then compares the caller's role with the route's: a
     * caller of the role {@link Role#ANYONE} gets 401, and any other whose role is too low gets 403.
     *
     * @param needed the least role of what is asked for
     * @throws ApiException to refuse
     */
    Caller admit(Context http, Role needed);

    /** The routes by which callers log in, and by which admins decide who can. */
    default List<Route<?, ?>> routes() {
        return List.of();
    }

    /** Present if the port speaks TLS. */
    default Optional<SslContextFactory.Server> tls() {
        return Optional.empty();
    }

    /** A proxy's path prefix, such as {@code /millrace}, or "". Every path is served both with it and without it. */
    default String prefix() {
        return "";
    }

    /** The prefix under which the browser that made this request sees the canvas. */
    default String prefixSeenBy(Context http) {
        return prefix();
    }

    /**
     * Hears of each request to a route once its status is known, refused ones too.
     *
     * @param caller null if {@link #admit} refused
     * @param request the bound request, which may hold secrets, or null if it did not get that far
     */
    default void answered(Route<?, ?> route, @Nullable Caller caller, @Nullable Record request, Context http) {}
}
