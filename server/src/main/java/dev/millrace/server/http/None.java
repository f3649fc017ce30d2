package dev.millrace.server.http;

/** The request of a route that takes nothing, or the response of one that answers 204. */
public record None() {
    public static final None NONE = new None();
}
