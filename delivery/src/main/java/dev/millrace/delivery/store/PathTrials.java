package dev.millrace.delivery.store;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.UnavailableException;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.NotDirectoryException;
import java.util.List;
import java.util.Optional;

/** Tries the paths of a processor as its user, and makes nothing. Of a path with expressions it tries the plain start. */
public final class PathTrials {
    private final Connectable.Trials trials;
    private final FileStores stores;

    public PathTrials(Connectable.Trials trials, FileStores stores) {
        this.trials = trials;
        this.stores = stores;
    }

    /** For a processor that knows only this machine's files. */
    public static PathTrials local(Connectable.Trials trials, Context context) {
        return new PathTrials(trials, new FileStores(context, HadoopAccess.DEFAULT, FileStores.BarePaths.LOCAL));
    }

    /** What must be there, and allow these. */
    public void existing(String address, AccessMode... modes) {
        attempt(address, place -> {
            for (AccessMode mode : modes) {
                stores.of(place).checkAccess(place, mode);
            }
            return List.of(modes).contains(AccessMode.WRITE) ? "can be written" : "can be read";
        });
    }

    public void existing(String setting, Expression path, AccessMode... modes) {
        plainStart(path).ifPresentOrElse(start -> existing(start, modes), () -> trials.skip(setting, path));
    }

    /** A directory that files go to, which is made if it is missing. */
    public void target(String setting, Expression directory) {
        plainStart(directory)
                .ifPresentOrElse(start -> attempt(start, this::mayWrite), () -> trials.skip(setting, directory));
    }

    /** The directory in which files are deleted. Their names may be patterns, and they need not be there now. */
    public void deletionsIn(String setting, Expression path) {
        String text = path.source().split("[$*?{\\[]", 2)[0];
        String directory = text.substring(0, text.lastIndexOf('/') + 1);
        if (directory.isEmpty() || directory.endsWith("://")) {
            trials.skip(setting, path);
        } else {
            existing(directory, AccessMode.WRITE);
        }
    }

    private void attempt(String address, Check check) {
        trials.attempt("path " + address, () -> {
            try {
                return check.on(stores.resolve(address));
            } catch (IOException e) {
                throw new UnavailableException(Faults.describe(e), e);
            }
        });
    }

    private String mayWrite(Place directory) throws IOException {
        FileStore store = stores.of(directory);
        Place nearest = directory;
        Optional<FileStore.Entry> found = store.status(nearest);
        while (found.isEmpty() && !nearest.parent().equals(nearest)) {
            nearest = nearest.parent();
            found = store.status(nearest);
        }
        if (found.filter(FileStore.Entry::isDirectory).isEmpty()) {
            throw new NotDirectoryException(nearest.toString());
        }
        store.checkAccess(nearest, AccessMode.WRITE);
        return nearest.equals(directory) ? "can be written" : "is not there yet, and can be made in " + nearest;
    }

    /** The whole of a constant, or else the directory that the text names before its first expression. */
    private static Optional<String> plainStart(Expression path) {
        String text = path.source();
        return path.constant()
                .or(() -> Optional.of(text.substring(0, text.lastIndexOf('/', text.indexOf("${")) + 1))
                        .filter(start -> !start.isEmpty() && !start.endsWith("://")));
    }

    private interface Check {
        String on(Place place) throws IOException;
    }
}
