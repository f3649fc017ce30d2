package dev.millrace.server.flow;

import dev.millrace.api.Log;
import dev.millrace.flow.node.PrivateFile;
import dev.millrace.server.flow.FlowRoutes.Moves;
import dev.millrace.server.http.Json;
import dev.millrace.server.shared.Documents;
import dev.millrace.server.shared.SharedTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Where the places of the canvas's nodes are kept. */
interface PositionStore {
    Moves read();

    void update(UnaryOperator<Moves> change) throws IOException;

    /** In the data folder. */
    final class InFile implements PositionStore {
        private final Path file;
        private volatile Moves moved = new Moves(Map.of(), Map.of(), null);

        InFile(Path data, Log log) {
            this.file = data.resolve("flow/positions.json");
            try {
                if (Files.exists(file)) {
                    moved = Json.MAPPER.readValue(file.toFile(), Moves.class);
                }
            } catch (IOException e) {
                log.warn("The canvas lays its nodes out anew, as " + file + " cannot be read: " + e);
            }
        }

        @Override
        public Moves read() {
            return moved;
        }

        @Override
        public synchronized void update(UnaryOperator<Moves> change) throws IOException {
            Moves next = change.apply(moved);
            PrivateFile.write(file, Json.MAPPER.writeValueAsString(next));
            moved = next;
        }
    }

    /** In the cluster, which starts with those of the node on which something is first moved. */
    record Shared(SharedTable table, Moves own) implements PositionStore {
        private static final String KEY = "positions";

        @Override
        public Moves read() {
            return table.get(KEY)
                    .map(bytes -> Documents.read(bytes, Moves.class))
                    .orElse(own);
        }

        @Override
        public void update(UnaryOperator<Moves> change) {
            table.update(() -> Map.of(KEY, Optional.of(Documents.bytes(change.apply(read())))));
        }
    }
}
