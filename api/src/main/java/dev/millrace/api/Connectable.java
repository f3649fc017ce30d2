package dev.millrace.api;

/**
 * A processor or service that can try what it needs outside, for {@code millrace doctor --connect}.
 *
 * <p>The instance is made for this alone: it is never recovered or run, and has no transactions. It logs in as it would
 * for its work, and reads, writes, makes and commits nothing.
 */
public interface Connectable {
    void tryConnections(Trials trials);

    /** Runs and records trials. One that fails does not end the others. */
    interface Trials {
        /**
         * Tries one thing.
         *
         * @param target names it without a secret, such as {@code table 'logs'}
         */
        void attempt(String target, Trial trial);

        /** Notes a setting that cannot be tried, since its value comes from each FlowFile. */
        void skip(String setting, Expression value);
    }

    /** Returns what it found, such as {@code 3 partitions}, or throws what is wrong and what to do. */
    @FunctionalInterface
    interface Trial {
        String run() throws Exception;
    }
}
