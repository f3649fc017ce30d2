package dev.millrace.engine.storage;

/** A refusal because the flow has no such processor, group, relationship or connection. */
public final class UnknownException extends RefusedException {
    private static final long serialVersionUID = 1;

    public UnknownException(String message) {
        super(message);
    }
}
