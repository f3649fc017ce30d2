package dev.millrace.api;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One atomic change to queues, state and provenance. It is used by one thread at a time.
 *
 * <p>Before the commit, every FlowFile that was taken must be routed, dropped, held or penalised. One that was made
 * and never routed is forgotten. Only durable FlowFiles can be taken, so they may be sent outside at once.
 */
public interface Transaction extends Workspace, AutoCloseable {
    /** Takes the oldest input, up to both limits. The first FlowFile is taken whatever its size. */
    List<FlowFile> take(int maxCount, long maxBytes);

    default Optional<FlowFile> take() {
        return take(1, Long.MAX_VALUE).stream().findFirst();
    }

    /** A new FlowFile that starts a lineage. */
    FlowFile create(Map<String, String> attributes, Content content);

    /** A new FlowFile made from several. It has the origin of the first. */
    FlowFile join(List<FlowFile> parents, Map<String, String> attributes, Content content);

    /** Ends a FlowFile's life. */
    void drop(FlowFile flowFile);

    /** Returns a FlowFile to its queue as it was taken, where it waits for the processor's penalty period. */
    void penalize(FlowFile flowFile);

    void penalize(FlowFile flowFile, Duration delay);

    /** Keeps a FlowFile in a named bin of this processor. Bins are durable, and back pressure does not count them. */
    void hold(FlowFile flowFile, String bin);

    /** Takes the oldest FlowFiles that earlier commits put in a bin. It waits until those commits are durable. */
    List<FlowFile> takeHeld(String bin, int maxCount);

    /** The bins that hold anything, as last committed, by name. */
    Map<String, Bin> bins();

    State state();

    /** Records in provenance that the content came from outside. The address must hold no secret. */
    void received(FlowFile flowFile, String address);

    /** The same for a part of a file: so many of its bytes, from an offset on. */
    default void received(FlowFile flowFile, String address, long offset, long length) {
        received(flowFile, address);
    }

    /** Records in provenance that the content went outside. The address must hold no secret. */
    void sent(FlowFile flowFile, String address);

    /**
     * Runs an action once the commit is durable, such as deleting a source file. Actions run in commit order, between
     * the calls of the processor. A crash may come first, so {@link Worker#recover()} must be able to do the same.
     */
    void afterDurable(Action action);

    /** Commits without waiting for the disk. Later transactions see the result, and are durable only after it. */
    void commit();

    /** Commits, and returns once this and every earlier commit is durable. */
    void commitAndWait();

    /** Discards all changes and returns what was taken to the head of its queue. */
    void rollback();

    /** Rolls back, unless the transaction has ended. */
    @Override
    void close();

    /** The size of a bin. */
    record Bin(long count, long bytes) {}

    /** Work outside. If it throws, the engine treats that as a failed call of the processor. */
    @FunctionalInterface
    interface Action {
        void run() throws Exception;
    }
}
