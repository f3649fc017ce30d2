package dev.millrace.server.flow;

import dev.millrace.api.Log;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.model.FlowPaths;
import dev.millrace.flow.node.PrivateFile;
import dev.millrace.server.edit.Renames;
import dev.millrace.server.flow.FlowRoutes.Moves;
import dev.millrace.server.flow.FlowView.Point;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where nodes were moved to. That is kept in the data folder, so it makes no revision and works for any kind of file. */
final class Positions {
    private static final int MOST_NODES = 100_000;

    private final Path file;
    private final Log log;
    private volatile Moves moved = new Moves(Map.of(), Map.of(), null);

    Positions(Path data, Log log) {
        this.file = data.resolve("flow/positions.json");
        this.log = log;
        try {
            if (Files.exists(file)) {
                moved = Json.MAPPER.readValue(file.toFile(), Moves.class);
            }
        } catch (IOException e) {
            log.warn("The canvas lays its nodes out anew, as " + file + " cannot be read: " + e);
        }
    }

    Moves moved() {
        return moved;
    }

    synchronized void move(Moves moves) {
        Moves next = new Moves(
                merged(moved.processors(), moves.processors(), moves.reset()),
                merged(moved.groups(), moves.groups(), moves.reset()),
                null);
        if (next.processors().size() + next.groups().size() > MOST_NODES) {
            throw ApiException.badRequest("The positions of " + MOST_NODES + " nodes are kept at most.");
        }
        try {
            keep(next);
        } catch (IOException e) {
            throw new RefusedException("Cannot write " + file + ": " + e, e);
        }
    }

    /** Lets positions follow, given the new paths of processors and groups. */
    synchronized void rename(Map<String, String> renames) {
        try {
            keep(new Moves(renamed(moved.processors(), renames), renamed(moved.groups(), renames), null));
        } catch (IOException e) {
            log.warn("A renamed node loses its place on the canvas, as " + file + " cannot be written: " + e);
        }
    }

    private void keep(Moves next) throws IOException {
        if (!next.equals(moved)) {
            PrivateFile.write(file, Json.MAPPER.writeValueAsString(next));
            moved = next;
        }
    }

    private static Map<String, Point> merged(Map<String, Point> kept, Map<String, Point> more, @Nullable String reset) {
        Map<String, Point> all = new TreeMap<>(kept);
        all.keySet().removeIf(path -> FlowPaths.parent(path).equals(reset));
        all.putAll(more);
        return all;
    }

    private static Map<String, Point> renamed(Map<String, Point> kept, Map<String, String> renames) {
        Map<String, Point> all = new TreeMap<>();
        kept.forEach((path, point) -> all.put(Renames.moved(path, renames), point));
        return all;
    }
}
