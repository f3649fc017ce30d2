package dev.millrace.api;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What a component knows of the world outside, for statistics, alerts and the doctor. See {@link Context#observe}. */
public sealed interface Reading {
    /** How much a source knows of and has not taken yet. */
    record Lag(long amount, Unit unit) implements Reading {
        /** What a source can count without reading. */
        public enum Unit {
            BYTES,
            FILES,
            MESSAGES
        }
    }

    /**
     * The limit on writes in flight to a destination.
     *
     * @param destination its name, which all its writers share and which holds no secret
     * @param waiting writes that wait for the limit
     * @param busy the time, in all, for which any write has been in flight
     * @param unanswered for how long every write has been refused or has timed out
     * @param advice what gives the destination more capacity, in sentences
     */
    record Limit(
            String destination,
            int limit,
            String reason,
            int inFlight,
            int waiting,
            Duration busy,
            Duration unanswered,
            List<String> advice)
            implements Reading {}

    /** A login that is kept alive, and why the last attempt at it failed, if it did. */
    record Login(String principal, Optional<String> problem) implements Reading {}
}
