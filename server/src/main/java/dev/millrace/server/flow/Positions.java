package dev.millrace.server.flow;

import dev.millrace.api.Log;
import dev.millrace.api.UnavailableException;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.model.FlowPaths;
import dev.millrace.server.edit.Renames;
import dev.millrace.server.flow.FlowRoutes.Moves;
import dev.millrace.server.flow.FlowView.Point;
import dev.millrace.server.http.ApiException;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Where nodes were moved to. That is kept apart from the flow, so it makes no revision and works for any kind of file. */
final class Positions {
    private static final int MOST_NODES = 100_000;

    private final PositionStore store;
    private final Log log;

    Positions(PositionStore store, Log log) {
        this.store = store;
        this.log = log;
    }

    Moves moved() {
        return store.read();
    }

    void move(Moves moves) {
        try {
            change(moved -> {
                Moves next = new Moves(
                        merged(moved.processors(), moves.processors(), moves.reset()),
                        merged(moved.groups(), moves.groups(), moves.reset()),
                        null);
                if (next.processors().size() + next.groups().size() > MOST_NODES) {
                    throw ApiException.badRequest("The positions of " + MOST_NODES + " nodes are kept at most.");
                }
                return next;
            });
        } catch (IOException e) {
            throw new RefusedException("Cannot write the positions: " + e, e);
        }
    }

    /** Lets positions follow, given the new paths of processors and groups. */
    void rename(Map<String, String> renames) {
        try {
            change(moved -> new Moves(renamed(moved.processors(), renames), renamed(moved.groups(), renames), null));
        } catch (IOException | UnavailableException e) {
            log.warn("A renamed node loses its place on the canvas, as the positions cannot be written: " + e);
        }
    }

    private void change(UnaryOperator<Moves> change) throws IOException {
        Moves moved = store.read();
        if (!change.apply(moved).equals(moved)) {
            store.update(change);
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
