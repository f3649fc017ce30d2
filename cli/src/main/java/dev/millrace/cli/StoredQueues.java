package dev.millrace.cli;

import dev.millrace.api.Workspace;
import dev.millrace.engine.StoredData;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.store.QueueName.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The queues in the folder of a flow that is stopped. */
record StoredQueues(StoredData stored, Path folder) implements Queues {
    @Override
    public List<Listed> list() {
        return stored.queues().stream().map(this::listed).toList();
    }

    @Override
    public void read(String path, Side side, Consumer<InputStream> action) {
        DataOption.requireKnown(stored, folder, path);
        stored.forEach(path, kinds(side), flowFile -> {
            try {
                action.accept(flowFile.content().open());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    @Override
    public long retry(String path, String target) {
        DataOption.requireKnown(stored, folder, path);
        if (!stored.knows(target)) {
            throw new RefusedException("No processor '" + target + "' has run in " + folder + ".");
        }
        return stored.retry(path, target);
    }

    @Override
    public long drop(String path, Side side) {
        DataOption.requireKnown(stored, folder, path);
        return stored.drop(path, kinds(side));
    }

    private Listed listed(StoredData.Queue queue) {
        Causes causes = new Causes();
        Kind kind = queue.name().kind();
        if (kind == Kind.FAILURE) {
            stored.forEach(
                    queue.name().owner(),
                    Set.of(kind),
                    flowFile -> causes.add(flowFile.attributes().get(Workspace.FAILURE_CAUSE)));
        }
        State state =
                switch (kind) {
                    case INPUT -> State.WAITING;
                    case PENALTY -> State.PENALISED;
                    case FAILURE -> State.FAILED;
                    case BIN -> State.HELD;
                };
        String from = kind == Kind.INPUT && !queue.name().detail().isEmpty()
                ? queue.name().detail()
                : null;
        return new Listed(queue.name().owner(), state, from, queue.count(), queue.bytes(), causes.counts);
    }

    private static Set<Kind> kinds(Side side) {
        return side == Side.INPUT ? Set.of(Kind.INPUT, Kind.PENALTY) : Set.of(Kind.FAILURE);
    }
}
