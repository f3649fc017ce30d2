package dev.millrace.server.flow;

import dev.millrace.api.Log;
import dev.millrace.engine.Engine;
import dev.millrace.engine.run.Changes;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.storage.StorageException;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.node.PrivateFile;
import dev.millrace.server.http.ApiException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the flow's file, the running flow and its history in step. Changes happen one at a time; reading waits for none.
 *
 * <p>The file is the truth. An edit is written beside it, then run, then renamed over it, and last noted in the history.
 * After a crash before the rename, the old file runs. After one before the note, the next start makes it.
 */
public final class FileFlowKeeper extends FlowKeeper {
    private final FlowSource first;
    private final FlowLoader loader;
    private final Engine engine;
    private final History history;
    private final Following following;
    private final Log log;
    private volatile @Nullable Version current;
    private volatile List<String> fileFaults = List.of();

    /** Whether changes that others make to the file are taken up. */
    public enum Following {
        FOLLOWS_FILE,
        IGNORES_FILE
    }

    /** Takes over a flow that the engine already runs. It does no work until it is first asked. */
    public FileFlowKeeper(
            FlowSource source, FlowLoader loader, Engine engine, RevisionStore store, Following following) {
        this.first = source;
        this.loader = loader;
        this.engine = engine;
        this.following = following;
        this.log = engine.environment().engineLog();
        this.history = new History(store, loader, engine.environment().clock(), log);
    }

    @Override
    public Path file() {
        Version version = current;
        return (version == null ? first : version.source()).file();
    }

    @Override
    public FlowLoader loader() {
        return loader;
    }

    @Override
    public synchronized void reload() {
        Version before = current();
        FlowSource source = FlowSource.read(file(), loader);
        List<Problem> problems = source.loaded().problems();
        boolean edited = !source.text().equals(before.source().text()) || !before.isEditable() || !fileFaults.isEmpty();
        if (edited || source.loaded().plan().isEmpty()) {
            problems.forEach(problem -> log.warn(problem.toString()));
        }
        if (source.loaded().plan().isEmpty()) {
            fileFaults = source.errors();
            log.error(file() + " has changed and is now invalid. The flow runs on as it was.");
            return;
        }
        try {
            Changes changes = engine.reload(source.loaded().plan().get());
            current = history.follow(before, source, FILE, null);
            fileFaults = List.of();
            if (edited || !changes.isEmpty()) {
                log.info("Reloaded " + file() + ". " + changes);
            }
        } catch (RefusedException | StorageException e) {
            fileFaults = List.of(String.valueOf(e.getMessage()));
            log.error(e.getMessage() + " The flow runs on as it was.");
        }
    }

    @Override
    Version current() {
        Version version = current;
        return version != null ? version : begin();
    }

    private synchronized Version begin() {
        Version version = current;
        if (version == null) {
            version = history.begin(first);
            current = version;
        }
        return version;
    }

    @Override
    History history() {
        return history;
    }

    @Override
    List<String> fileFaults() {
        return fileFaults;
    }

    @Override
    PositionStore positions(Path data) {
        return new PositionStore.InFile(data, log);
    }

    @Override
    synchronized Version save(Function<Version, String> change, String author, @Nullable String message) {
        requireEditable(current());
        catchUp();
        Version before = current();
        String yaml = change.apply(before);
        if (yaml.equals(before.yaml())) {
            return before;
        }
        boolean windows = before.source().text().orElseThrow().contains("\r\n");
        FlowSource source = valid(FlowSource.of(file(), windows ? yaml.replace("\n", "\r\n") : yaml, loader));
        try (Replacement replacement = new Replacement(file(), source.text().orElseThrow())) {
            Changes changes = engine.reload(source.loaded().plan().orElseThrow());
            try {
                replacement.commit();
            } catch (IOException e) {
                engine.reload(before.plan());
                throw e;
            }
            return adopt(before, source, author, message, changes);
        } catch (IOException e) {
            throw new RefusedException("Cannot write " + file() + " (" + e + "). Nothing was changed.", e);
        }
    }

    @Override
    synchronized Version saveAsYaml(@Nullable String name, String author) {
        Version before = current();
        if (before.isEditable()) {
            throw ApiException.refused(file() + " is YAML already.");
        }
        if (name != null && !name.matches("(?U)\\w[\\w .-]{0,100}\\.ya?ml")) {
            throw ApiException.badField("name", "'name' must be a file's name, with no folder, that ends in '.yaml'.");
        }
        Path target = file().resolveSibling(
                        name != null
                                ? name
                                : file().getFileName().toString().replaceFirst("(\\.\\w+)?(\\.gz)?$", ".yaml"));
        if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
            throw ApiException.refused(target + " exists. Choose another name.");
        }
        FlowSource source = valid(FlowSource.of(target, before.yaml(), loader));
        Changes changes = engine.reload(source.loaded().plan().orElseThrow());
        try {
            PrivateFile.write(target, before.yaml());
        } catch (IOException e) {
            engine.reload(before.plan());
            throw new RefusedException("Cannot write " + target + " (" + e + "). Nothing was changed.", e);
        }
        log.warn("The flow's file is now " + target + ". Name it in place of " + file() + " at the next start.");
        return adopt(before, source, author, "Save as YAML", changes);
    }

    private static void requireEditable(Version version) {
        if (!version.isEditable()) {
            throw new ApiException(
                    409,
                    "not-editable",
                    version.source().file()
                            + " is a Flume or NiFi file, which is never written to. Save the flow as YAML first.");
        }
    }

    /** What someone has just written to the file is merged like any other change, and never written over. */
    private void catchUp() {
        Optional<String> text = FlowSource.textOf(file(), loader);
        if (text.equals(current().source().text())) {
            return;
        }
        if (following == Following.IGNORES_FILE) {
            throw ApiException.refused(file()
                    + " has changed since it was loaded, and the node does not reload it. Restart the node first.");
        }
        reload();
        if (!fileFaults.isEmpty()) {
            throw ApiException.refused(file() + " was changed by hand and cannot be run. Mend it first.\n"
                    + String.join("\n", fileFaults));
        }
        requireEditable(current());
    }

    private Version adopt(Version before, FlowSource source, String author, @Nullable String message, Changes changes) {
        Version next = history.follow(before, source, author, message);
        current = next;
        fileFaults = List.of();
        log.info(author + " saved revision " + next.number() + " of " + source.file() + ". " + changes);
        return next;
    }
}
