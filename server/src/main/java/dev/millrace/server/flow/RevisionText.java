package dev.millrace.server.flow;

/** A revision with its YAML, in which secrets are masked. */
public record RevisionText(Revision revision, String text) {}
