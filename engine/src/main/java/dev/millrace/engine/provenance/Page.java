package dev.millrace.engine.provenance;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.IntFunction;

/**
 * The index of a run of commits. A posting is a term in the upper half of a long, and a commit's distance from the first
 * in the lower.
 *
 * @param earliest the range of its events' times, in epoch milliseconds
 * @param attributes those that were indexed
 * @param buckets gives sorted postings, among which are all whose terms fall in a bucket
 */
record Page(long first, long last, long earliest, long latest, List<String> attributes, IntFunction<long[]> buckets) {
    private static final int BUCKET_BITS = 8;

    static long posting(int term, long distance) {
        return ((long) term << Integer.SIZE) | distance;
    }

    static int termOf(long posting) {
        return (int) (posting >>> Integer.SIZE);
    }

    static int distanceOf(long posting) {
        return (int) posting;
    }

    static int bucketOf(int term) {
        return term >>> (Terms.BITS - BUCKET_BITS);
    }

    /** The same page for one thread's many look-ups: it reads each bucket once. */
    Page cached() {
        Map<Integer, long[]> read = new HashMap<>();
        return new Page(
                first, last, earliest, latest, attributes, bucket -> read.computeIfAbsent(bucket, buckets::apply));
    }

    NavigableSet<Long> commitsWith(int term) {
        long[] postings = buckets.apply(bucketOf(term));
        NavigableSet<Long> commits = new TreeSet<>();
        int found = Arrays.binarySearch(postings, posting(term, 0));
        for (int i = found < 0 ? -found - 1 : found; i < postings.length && termOf(postings[i]) == term; i++) {
            commits.add(first + distanceOf(postings[i]));
        }
        return commits;
    }
}
