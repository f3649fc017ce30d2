package dev.millrace.flow.node;

/**
 * A group of a node's settings. Its record is declared as a processor's is, with a default for every setting.
 *
 * @param name what its keys start with, or nothing for the keys at the top
 */
public record Section(String name, Class<? extends Record> type) {
    String prefix() {
        return name.isEmpty() ? "" : name + ".";
    }
}
