package dev.millrace.api.settings;

/**
 * A settings record that says what its processor does in a backfill. A source without one takes no part. A sink without
 * one is taken to deliver again, unless its guarantee is that of each key once.
 */
public interface Backfilled {
    Part inBackfill();

    /** What a processor does, and a sentence that tells an operator how. */
    record Part(Kind kind, String detail) {
        /** It reads the day that {@code Context.backfill()} names, and changes nothing outside. */
        public static Part reads(String what) {
            return new Part(Kind.READS, what);
        }

        /** It is a source that cannot read a day again with these settings. */
        public static Part leftOut(String why) {
            return new Part(Kind.LEFT_OUT, why);
        }

        /** Data that it delivers again is there once. */
        public static Part replaces(String how) {
            return new Part(Kind.REPLACES, how);
        }

        /** Data that it delivers again is there twice. */
        public static Part repeats(String how) {
            return new Part(Kind.REPEATS, how);
        }
    }

    /** The kinds of {@link Part}. */
    enum Kind {
        READS,
        LEFT_OUT,
        REPLACES,
        REPEATS
    }
}
