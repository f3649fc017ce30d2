package dev.millrace.flow.node;

import dev.millrace.flow.model.Node;

/** A value that someone has given to a setting, as it was written. */
public record Given(Key key, Node value, Origin origin) {
    /** Where a value came from. A later origin wins over an earlier one. */
    public enum Origin {
        FILE,
        SAVED,
        COMMAND_LINE
    }

    /** The value as {@code --set} takes it. */
    public String text() {
        return Values.text(value);
    }
}
