package dev.millrace.server.live;

import dev.millrace.engine.queue.QueueRef;
import dev.millrace.server.http.ApiException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The components by which a request names a queue. */
interface QueueChoice {
    String PATH = "The processor that takes from the queue. For a connection, that is its `to`.";
    String KIND = "Its waiting `input`, its unwired `failure`s, or what it has `held`, such as the parts of a merge.";
    String FROM = "With `input`: only the connection from this processor.";
    String RELATIONSHIP = "With `from`: only the connection from this relationship.";

    String path();

    QueueRef.QueueKind kind();

    @Nullable
    String from();

    @Nullable
    String relationship();

    default QueueRef queue() {
        if (from() != null && kind() != QueueRef.QueueKind.INPUT) {
            throw ApiException.badField("from", "'from' names a connection, so 'kind' must be 'input'.");
        } else if (from() == null && relationship() != null) {
            throw ApiException.badField("relationship", "'relationship' needs 'from', the processor that has it.");
        }
        return new QueueRef(path(), kind(), Optional.ofNullable(from()), Optional.ofNullable(relationship()));
    }
}
