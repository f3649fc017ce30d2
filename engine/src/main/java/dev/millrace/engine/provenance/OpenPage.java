package dev.millrace.engine.provenance;

import java.util.Arrays;
import java.util.List;

/** The index of the newest commits, which is kept in memory until it is worth a write. */
final class OpenPage {
    /** Larger pages make a search read fewer, and a start index more again. */
    private static final int FULL_EVENTS = 1 << 15;

    private static final int FULL_BYTES = 8 << 20;
    private static final long FULL_COMMITS = 1 << 30;
    private static final int RECENT_TERMS = 1 << 10;

    private final List<String> attributes;

    /** Most terms repeat within a commit. This leaves out nearly all repeats before the sort. */
    private final long[] recent = new long[RECENT_TERMS];

    private long[] postings = new long[RECENT_TERMS];
    private int count;
    private int events;
    private long bytes;
    private long first;
    private long last;
    private long earliest = Long.MAX_VALUE;
    private long latest;

    OpenPage(List<String> attributes) {
        this.attributes = List.copyOf(attributes);
        Arrays.fill(recent, -1);
    }

    List<String> attributes() {
        return attributes;
    }

    boolean isEmpty() {
        return bytes == 0;
    }

    long last() {
        return last;
    }

    boolean hasRoomFor(long commit) {
        return isEmpty() || (events < FULL_EVENTS && bytes < FULL_BYTES && commit - first < FULL_COMMITS);
    }

    void add(long commit, byte[] value) {
        first = isEmpty() ? commit : first;
        last = commit;
        bytes += value.length;
        earliest = Math.min(earliest, EventCodec.timeOf(value));
        latest = Math.max(latest, EventCodec.timeOf(value));
        for (Recorded event : EventCodec.decode(commit, value)) {
            Terms.of(event, attributes, this::post);
            events++;
        }
    }

    /** The page as it is now. Each of its buckets gives all postings. */
    Page snapshot() {
        Arrays.sort(postings, 0, count);
        int distinct = 0;
        for (int i = 0; i < count; i++) {
            if (i == 0 || postings[i] != postings[distinct - 1]) {
                postings[distinct++] = postings[i];
            }
        }
        count = distinct;
        long[] all = Arrays.copyOf(postings, count);
        return new Page(first, last, earliest, latest, attributes, bucket -> all);
    }

    private void post(int term) {
        long posting = Page.posting(term, last - first);
        if (recent[term % RECENT_TERMS] != posting) {
            recent[term % RECENT_TERMS] = posting;
            if (count == postings.length) {
                postings = Arrays.copyOf(postings, 2 * count);
            }
            postings[count++] = posting;
        }
    }
}
