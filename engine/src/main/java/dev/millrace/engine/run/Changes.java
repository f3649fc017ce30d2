package dev.millrace.engine.run;

import java.util.ArrayList;
import java.util.List;

/**
 * What a reload did, by the paths of processors.
 *
 * @param replaced those that got a new instance, or were started or stopped
 * @param rewired those that went on running, with other connections or another schedule
 */
public record Changes(List<String> added, List<String> removed, List<String> replaced, List<String> rewired) {
    private static final int MOST_NAMED = 5;

    public boolean isEmpty() {
        return added.isEmpty() && removed.isEmpty() && replaced.isEmpty() && rewired.isEmpty();
    }

    /** Sentences for a log. */
    @Override
    public String toString() {
        List<String> sentences = new ArrayList<>();
        describe("Added", added, sentences);
        describe("Removed", removed, sentences);
        describe("Replaced", replaced, sentences);
        describe("Rewired", rewired, sentences);
        return isEmpty() ? "No processor has changed." : String.join(" ", sentences);
    }

    private static void describe(String verb, List<String> paths, List<String> sentences) {
        if (paths.size() > MOST_NAMED) {
            sentences.add(verb + " " + paths.size() + " processors.");
        } else if (!paths.isEmpty()) {
            sentences.add(verb + " '" + String.join("', '", paths) + "'.");
        }
    }
}
