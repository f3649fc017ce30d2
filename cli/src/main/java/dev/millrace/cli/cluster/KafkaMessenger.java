package dev.millrace.cli.cluster;

import dev.millrace.cluster.fleet.Calls;
import dev.millrace.server.shared.Messenger;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** The topic of calls, as the server knows it. */
record KafkaMessenger(Calls calls) implements Messenger {
    @Override
    public CompletableFuture<byte[]> ask(String nodeId, byte[] question, Duration patience) {
        return calls.ask(nodeId, question, patience);
    }

    @Override
    public void serve(UnaryOperator<byte[]> answerer) {
        calls.serve(answerer);
    }

    @Override
    public boolean isListening() {
        return calls.isListening();
    }
}
