package dev.millrace.server.http;

import io.javalin.http.Context;
import java.util.Optional;

/**
 * A request in progress.
 *
 * @param exchange nothing if another node of the cluster has passed the request on
 */
public record Call(Caller caller, Optional<Context> exchange) {
    /** For the few routes that set a status, a cookie or a redirect themselves, and are never passed on. */
    public Context http() {
        return exchange.orElseThrow();
    }
}
