package dev.millrace.api.settings;

/**
 * A settings record that says what its processor does in a backfill. A source without one takes no part. A sink without
 * one is taken to deliver again, unless its guarantee is that of each key once.
 */
public interface Backfilled {
    /** For a source that chooses its files with {@code Backfill.includes}. */
    Part READS_FILES = Part.reads(
            "It reads the files that have the day in their path or, with no date there, were last modified on it.");

    Part inBackfill();

    /** What a processor does, and a sentence that tells an operator how. */
    record Part(Kind kind, String detail) {
        /** It reads the day that {@code Context.backfill()} names, and changes nothing outside. */
        public static Part reads(String what) {
            return new Part(Kind.READS, what);
        }

        /** As a source, it cannot read a day again with these settings. */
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

        /** Which of the two it is depends on the data or on the destination. */
        public static Part mayRepeat(String when) {
            return new Part(Kind.MAY_REPEAT, when);
        }
    }

    /** The kinds of {@link Part}. */
    enum Kind {
        READS,
        LEFT_OUT,
        REPLACES,
        REPEATS,
        MAY_REPEAT
    }
}
