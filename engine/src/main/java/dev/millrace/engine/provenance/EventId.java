package dev.millrace.engine.provenance;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An event's place in history: the number of its commit, and its place among that commit's events. */
record EventId(long commit, int index) implements Comparable<EventId> {
    /** Later than any event. */
    static final EventId END = new EventId(Long.MAX_VALUE, 0);

    private static final Pattern FORM = Pattern.compile("(\\d{1,18})-(\\d{1,9})");

    static EventId parse(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw ProvenanceException.invalid("'" + text + "' is not the id of an event, which looks like '1207-3'.");
        }
        return new EventId(Long.parseLong(form.group(1)), Integer.parseInt(form.group(2)));
    }

    boolean isBefore(EventId other) {
        return compareTo(other) < 0;
    }

    @Override
    public int compareTo(EventId other) {
        return commit == other.commit ? Integer.compare(index, other.index) : Long.compare(commit, other.commit);
    }

    @Override
    public String toString() {
        return commit + "-" + index;
    }
}
