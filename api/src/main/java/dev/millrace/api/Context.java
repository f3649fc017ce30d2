package dev.millrace.api;

import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** What the engine offers to one processor or service. Every method may be called from any thread. */
public interface Context {
    /** The component's place in the flow, such as {@code billing/collect}. */
    String path();

    /**
     * A token of letters, digits and hyphens that belongs to this processor in this data folder. It survives restarts
     * and renames, so it can name things outside, such as temporary files or a transactional id.
     */
    String id();

    Log log();

    Clock clock();

    /** The day that is being read again, if this is a backfill. */
    default Optional<Backfill> backfill() {
        return Optional.empty();
    }

    /** The clock of {@code now()} and of times that are written into data. Waits go by {@link #clock()}. */
    default Clock dataClock() {
        return backfill().map(Backfill::clock).orElseGet(this::clock);
    }

    /** Opens a transaction. Several may be open at once. Steps and services have none. */
    Transaction begin();

    /** Whether back pressure allows more output. A listener asks before it accepts data. */
    boolean hasRoom();

    /** Whether anything takes the FlowFiles routed there, so that work for nobody can be left out. */
    boolean isWired(String relationship);

    /** Whether other nodes run this flow too, and so write to the same destinations. */
    default boolean isInCluster() {
        return false;
    }

    /** Whether another node of a cluster may have delivered this processor's input already, in whole or in part. */
    default boolean inputMayRepeat() {
        return false;
    }

    /** Whether the flow is stopping. A long call checks this and returns early. */
    boolean isStopping();

    /** Asks for one more call of a source or task by that time, even with no input and outside its schedule. */
    void wakeAt(Instant time);

    /**
     * Tells a source's scheduler that there may be something new, so that it polls now. Unlike {@link #wakeAt}, it does
     * not overrule a schedule that the flow gives the source.
     */
    default void nudge() {
        wakeAt(clock().instant());
    }

    /** Adds to a counter, such as {@code rows}, that is shown with the processor. A step uses its outputs instead. */
    void count(String counter, long amount);

    /** Shows a live value with the component, such as a destination's present limit and its reason. */
    void report(String name, Supplier<String> value);

    /**
     * Adds a reading that is taken every few seconds, on another thread. It must not wait or do I/O, and is empty
     * while nothing is known.
     */
    default void observe(Supplier<Optional<? extends Reading>> reading) {}

    /** The one object that the whole flow shares under a key, made on first use and closed with the flow. */
    <T> T shared(String key, Class<T> type, Supplier<T> factory);

    /** A service in scope, by its name or one of its imported ids. Prefer a setting, which {@code check} can verify. */
    <T> Optional<T> service(String nameOrId, Class<T> type);

    /** The names of the services of a type that {@link #service} finds, each with its imported ids. */
    default Map<String, Set<String>> services(Class<?> type) {
        return Map.of();
    }

    /** The loader of users' own jars. */
    ClassLoader extensions();
}
