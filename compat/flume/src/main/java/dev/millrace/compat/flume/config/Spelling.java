package dev.millrace.compat.flume.config;

import dev.millrace.flow.model.Suggestions;
import java.util.Collection;

/** Finds what a misspelt name may have meant. */
public final class Spelling {
    private Spelling() {}

    /** A sentence to append to a message, or nothing. A missing or extra prefix, such as {@code hdfs.}, counts. */
    public static String suggest(String written, Collection<String> candidates) {
        return Suggestions.closest(written, candidates)
                .or(() -> candidates.stream()
                        .filter(other -> other.endsWith("." + written) || written.endsWith("." + other))
                        .findFirst())
                .filter(meant -> !meant.equals(written))
                .map(Suggestions::offer)
                .orElse("");
    }
}
