package dev.millrace.server.access;

import io.javalin.http.Context;
import jakarta.servlet.http.HttpServletRequest;
import java.net.InetAddress;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/**
 * A request as it reached the port, before any of its headers is believed.
 *
 * @param peer the other end of the connection
 * @param local this end of it
 * @param headers the lines of a header, by its name
 */
record Arrival(
        String method,
        String path,
        String protocol,
        boolean overTls,
        InetAddress peer,
        InetAddress local,
        Function<String, List<String>> headers) {

    static Arrival of(Context http) {
        HttpServletRequest request = http.req();
        return new Arrival(
                request.getMethod(),
                request.getRequestURI(),
                request.getProtocol(),
                request.isSecure(),
                address(request.getRemoteAddr()),
                address(request.getLocalAddr()),
                name -> Collections.list(request.getHeaders(name)));
    }

    /** A socket's address may end in the name of an interface. */
    private static InetAddress address(String text) {
        return Network.literal(text.replaceFirst("%[^]]*", "")).orElseThrow();
    }
}
