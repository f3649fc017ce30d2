package dev.millrace.server.http;

/** Who has made a request. The name is the author of a revision. */
public record Caller(String name, Role role) {}
