package dev.millrace.processors.core.json;

/** Where a result is put. */
public enum Destination {
    ATTRIBUTE,
    CONTENT
}
