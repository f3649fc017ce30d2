package dev.millrace.server.shared;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** Carries a question to another node, and its answer back. Either may be lost, and neither is repeated. */
public interface Messenger {
    /** Returns at once. The answer fails if it has not come in time. */
    CompletableFuture<byte[]> ask(String nodeId, byte[] question, Duration patience);

    /** Begins to answer other nodes, on several threads. */
    void serve(UnaryOperator<byte[]> answerer);

    /** Whether questions to this node would be heard. */
    boolean isListening();
}
