package dev.millrace.compat.nifi.state;

import dev.millrace.compat.nifi.read.Element;
import dev.millrace.compat.nifi.translate.Result;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** What a NiFi knows beside its flow. It is only read. */
public interface NifiState {
    /** @param where a folder, or the address of a running NiFi */
    static NifiState at(String where, Map<String, String> environment) throws IOException {
        return where.matches("(?i)https?://.*") ? new ServedState(where, environment) : new StoredState(Path.of(where));
    }

    /** The state of a processor, which is empty if it has none. */
    Map<String, String> of(Result.Part processor) throws IOException;

    /** Whether a processor is known to run. */
    boolean runs(Result.Part processor);

    /** How many FlowFiles wait in each connection that holds any, by its id. Nothing, if that cannot be seen. */
    Optional<Map<String, Long>> queued();

    /** The paths that the FlowFiles in a connection name, as far as they can be seen. */
    List<String> filesIn(String connection);

    /**
     * The id under which NiFi knows a part of a file. A flow definition may give only the id for a registry, which NiFi
     * derives from the real one.
     */
    static Optional<String> idOf(Element part, List<String> known) {
        String own = part.text("instanceIdentifier").orElse(part.text("identifier", ""));
        return known.stream()
                .filter(id -> id.equals(own)
                        || UUID.nameUUIDFromBytes(id.getBytes(StandardCharsets.UTF_8))
                                .toString()
                                .equals(own))
                .findFirst();
    }
}
