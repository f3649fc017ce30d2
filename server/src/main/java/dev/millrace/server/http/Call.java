package dev.millrace.server.http;

import io.javalin.http.Context;

/**
 * A request in progress.
 *
 * @param http for the few routes that set a status, a cookie or a redirect themselves
 */
public record Call(Caller caller, Context http) {}
