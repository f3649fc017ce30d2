package dev.millrace.processors.files;

import dev.millrace.api.Log;
import dev.millrace.api.State;
import dev.millrace.api.settings.FirstPosition;
import dev.millrace.processors.files.folder.FolderFile;
import dev.millrace.processors.files.folder.Inbox;
import dev.millrace.processors.files.folder.Ledger;
import dev.millrace.processors.files.folder.Listing;
import dev.millrace.processors.files.folder.MoveConflict;
import dev.millrace.processors.files.folder.Removal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which files {@link SpoolFiles} takes, and what becomes of them. */
record SpoolRules(SpoolFiles.Settings settings, Path root, Log log) implements Inbox.Rules {
    /** The ledger's detail for a file that could not be opened. */
    static final String UNREADABLE = "unreadable";

    /** The ledger's detail for a file that could not be decoded. With other settings it is tried again. */
    String decoding() {
        return settings.charset() + "/" + settings.badBytes();
    }

    @Override
    public boolean matches(Path relative) {
        return !relative.toString().endsWith(settings.doneSuffix())
                && settings.pattern().matches(relative)
                && settings.ignore().filter(ignore -> ignore.matches(relative)).isEmpty();
    }

    /** Whether a backfill reads a file. One that has not been renamed yet is left to the running flow. */
    boolean hasRead(Path relative) {
        if (settings.whenDone() != SpoolFiles.WhenDone.RENAME) {
            return matches(relative);
        }
        Path former = formerName(relative);
        Path unnumbered = former.resolveSibling(former.getFileName().toString().replaceFirst("\\.\\d+$", ""));
        return !former.equals(relative) && (matches(former) || matches(unnumbered));
    }

    /** A file's path without {@code done-suffix}. */
    Path formerName(Path file) {
        String name = file.getFileName().toString();
        return name.endsWith(settings.doneSuffix())
                ? file.resolveSibling(
                        name.substring(0, name.length() - settings.doneSuffix().length()))
                : file;
    }

    @Override
    public boolean accepts(FolderFile file, Ledger.@Nullable Entry known) {
        if (known == null || known.status() != Ledger.Status.REFUSED) {
            return true;
        }
        return known.detail().equals(UNREADABLE)
                ? Files.isReadable(file.path())
                : !known.detail().equals(decoding());
    }

    @Override
    public Optional<Removal> removal(FolderFile file) {
        if (settings.whenDone() == SpoolFiles.WhenDone.KEEP) {
            return Optional.empty();
        }
        Optional<Path> target = settings.whenDone() == SpoolFiles.WhenDone.RENAME
                ? Optional.of(Removal.withSuffix(file.path(), settings.doneSuffix()))
                : Optional.empty();
        return Optional.of(Removal.of(file.name(), file.path(), file.stamp(), target, MoveConflict.RENAME));
    }

    @Override
    public Comparator<FolderFile> order() {
        return settings.order().comparator();
    }

    @Override
    public FirstPosition start() {
        return settings.start();
    }

    @Override
    public Duration quietPeriod() {
        return settings.quietPeriod();
    }

    @Override
    public boolean readsLines() {
        return true;
    }

    @Override
    public void adopt(Listing listing, Ledger ledger, State state) throws IOException {
        Path tracker = root.resolve(settings.flumeTracker());
        if (Files.isDirectory(tracker)) {
            new FlumeTracker(tracker, root, settings.doneSuffix(), log).adopt(listing, ledger, state);
        }
    }
}
