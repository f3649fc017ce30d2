package dev.millrace.flow.model;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds what a mistyped name was meant to be. */
public final class Suggestions {
    private static final int MOST_LISTED = 12;

    private Suggestions() {}

    /** The candidate that is a slip of the hand away, if there is one. Case and separators do not count. */
    public static Optional<String> closest(String name, Collection<String> candidates) {
        String typed = fold(name);
        int best = Math.min(3, Math.max(1, typed.length() / 3)) + 1;
        Optional<String> closest = Optional.empty();
        for (String candidate : candidates) {
            String folded = fold(candidate);
            int distance = Math.abs(folded.length() - typed.length()) < best ? distance(typed, folded) : best;
            if (distance < best) {
                best = distance;
                closest = Optional.of(candidate);
            }
        }
        return closest;
    }

    /** A sentence, with a space before it, that offers the closest candidate or else lists a few. It may be empty. */
    public static String hint(String name, Collection<String> candidates) {
        Optional<String> closest = closest(name, candidates);
        if (closest.isPresent()) {
            return offer(closest.get());
        }
        if (candidates.isEmpty() || candidates.size() > MOST_LISTED) {
            return "";
        }
        return (candidates.size() == 1 ? " There is only " : " Choose from ") + quoted(candidates) + ".";
    }

    /** A question, with a space before it. */
    public static String offer(String meant) {
        return " Did you mean '" + meant + "'?";
    }

    public static String quoted(Collection<String> names) {
        return names.stream().map(name -> "'" + name + "'").collect(Collectors.joining(", "));
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "").replace(" ", "");
    }

    /** The edit distance, in which swapping two neighbours is one edit. */
    private static int distance(String a, String b) {
        int[] beforeLast = new int[b.length() + 1];
        int[] last = beforeLast;
        for (int i = 0; i <= a.length(); i++) {
            int[] row = new int[b.length() + 1];
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    row[j] = i + j;
                    continue;
                }
                int change = a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1;
                row[j] = Math.min(last[j - 1] + change, Math.min(last[j], row[j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    row[j] = Math.min(row[j], beforeLast[j - 2] + 1);
                }
            }
            beforeLast = last;
            last = row;
        }
        return last[b.length()];
    }
}
