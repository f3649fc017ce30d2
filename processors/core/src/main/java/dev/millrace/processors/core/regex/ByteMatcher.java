package dev.millrace.processors.core.regex;

import dev.millrace.api.GuardedMatcher;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the matches in a range of UTF-8 bytes, one after another. It serves one thread. Positions index the bytes. */
public final class ByteMatcher {
    private final @Nullable Machine machine;
    private final GuardedMatcher general;
    private final DecodedText decoded = new DecodedText();
    private final int[] groups;
    private byte[] bytes = {};
    private int start;
    private int end;
    private int next;
    private boolean isDecoded;

    ByteMatcher(Pattern pattern, @Nullable Program program) {
        general = new GuardedMatcher(pattern);
        groups = new int[2 * (general.result().groupCount() + 1)];
        machine = program == null ? null : new Machine(program, groups);
    }

    public ByteMatcher reset(byte[] text, int from, int to) {
        bytes = text;
        start = from;
        end = to;
        next = from;
        isDecoded = false;
        if (machine != null) {
            machine.reset(text, from, to);
        }
        return this;
    }

    /** Moves to the next match. It throws {@code DataException} if the pattern runs away. */
    public boolean find() {
        if (next > end || !search()) {
            return false;
        }
        next = groups[1];
        if (groups[0] == next) {
            next += next == end ? 1 : Math.max(1, Utf8.length(bytes, next, end));
        }
        return true;
    }

    public int groupCount() {
        return groups.length / 2 - 1;
    }

    /** Where the group starts, or -1 if it took no part in the match. */
    public int start(int group) {
        return groups[2 * group];
    }

    public int end(int group) {
        return groups[2 * group + 1];
    }

    private boolean search() {
        if (isDecoded) {
            return accept(general.find());
        }
        if (machine != null) {
            boolean found = machine.find(next);
            if (!machine.gaveUp()) {
                return found;
            }
        }
        isDecoded = true;
        decoded.reset(bytes, start, end);
        return accept(general.reset(decoded).find(decoded.charIndex(next)));
    }

    private boolean accept(boolean first) {
        Matcher match = general.result();
        boolean found = first;
        // After an empty match, java.util.regex steps into the middle of a surrogate pair, where no byte starts.
        // What it matches from there may hide a true match, so the search starts again after the pair.
        while (found && decoded.splitsPair(match.start())) {
            found = general.find(match.start() + 1);
        }
        if (found) {
            decoded.advanceTo(match.start());
            for (int group = 0; 2 * group < groups.length; group++) {
                groups[2 * group] = decoded.byteIndex(match.start(group));
                groups[2 * group + 1] = decoded.byteIndex(match.end(group));
            }
        }
        return found;
    }
}
