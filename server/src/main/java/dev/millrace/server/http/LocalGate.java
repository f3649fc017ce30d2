package dev.millrace.server.http;

import io.javalin.http.Context;
import java.util.regex.Pattern;

/** For a server on loopback: whoever is on this machine is an admin, and other web pages are kept out. */
public final class LocalGate implements Gate {
    private static final Pattern LOOPBACK = Pattern.compile("(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");

    @Override
    public Caller admit(Context http, Role needed) {
        String host = String.valueOf(http.header("Host"));
        String origin = http.header("Origin");
        if (!LOOPBACK.matcher(host).matches() || (origin != null && !origin.equals("http://" + host))) {
            throw ApiException.forbidden("This server answers only its own pages, at a loopback address.");
        }
        return new Caller("local", Role.ADMIN);
    }
}
