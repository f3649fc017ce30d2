package dev.millrace.api.settings;

import dev.millrace.api.Processor;

/** A settings record that decides what {@link Processor#redoable()} otherwise says. */
public interface Redoable {
    boolean isRedoable();
}
