package dev.millrace.cli;

import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A flow's queues, whether it runs or not. */
interface Queues {
    int CAUSES_SHOWN = 10;

    /** Which of a processor's queues is meant. */
    enum Side {
        INPUT,
        FAILURE
    }

    /** Why FlowFiles are in a queue. */
    enum State {
        WAITING,
        PENALISED,
        FAILED,
        HELD
    }

    /** A queue that holds something, with how often each cause of failure occurs. */
    record Listed(String path, State state, @Nullable String from, long count, long bytes, Map<String, Long> causes) {}

    List<Listed> list();

    /** Hands over the content of each FlowFile, which the action closes. */
    void read(String path, Side side, Consumer<InputStream> action);

    long retry(String path, String target);

    long drop(String path, Side side);

    /** Counts causes, and lumps together those after the first few. */
    final class Causes {
        final Map<String, Long> counts = new LinkedHashMap<>();

        void add(@Nullable String given) {
            String cause = given == null ? "No cause was given." : given;
            counts.merge(
                    counts.size() < CAUSES_SHOWN || counts.containsKey(cause) ? cause : "Other causes.", 1L, Long::sum);
        }
    }
}
