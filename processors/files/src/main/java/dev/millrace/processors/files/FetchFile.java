package dev.millrace.processors.files;

import dev.millrace.api.Connectable;
import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.Workspace;
import dev.millrace.api.settings.Backfilled;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Redoable;
import dev.millrace.delivery.store.FileStores;
import dev.millrace.delivery.store.HadoopAccess;
import dev.millrace.delivery.store.PathTrials;
import dev.millrace.delivery.store.Place;
import dev.millrace.processors.files.folder.FileStamp;
import dev.millrace.processors.files.folder.Folder;
import dev.millrace.processors.files.folder.MoveConflict;
import dev.millrace.processors.files.folder.Removal;
import dev.millrace.processors.files.folder.Removals;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Reads the file that a FlowFile names. The content commits with the intent to remove it: see {@link Removals}. */
@Processor(failures = {FetchFile.NOT_FOUND, FetchFile.PERMISSION_DENIED})
@Doc("""
        Replaces a FlowFile's content with that of a file, streamed, whatever its size. A file that is not there sends \
        the FlowFile to `not.found`, and one that may not be read or removed to `permission.denied`. An attribute \
        cannot put `..` in a path.

        Exactly once: a file is moved or deleted only when its content is durable, and only if it has not changed since \
        it was read.""")
@Example(title = "Fetch what ListFile found, and archive it", yaml = """
        when-done: move
        move-to: /data/archive/${path}""")
public final class FetchFile implements Task, Connectable {
    static final String NOT_FOUND = "not.found";
    static final String PERMISSION_DENIED = "permission.denied";

    private static final long BYTES_PER_COMMIT = 8 << 20;
    private static final int FILES_PER_COMMIT = 256;

    /** What becomes of a file that has been read. */
    public enum WhenDone {
        KEEP,
        MOVE,
        DELETE
    }

    public record Settings(
            @Doc("The file to read.") @Default("${absolute.path}/${filename}")
            Expression file,

            @Doc("What becomes of the file once it has been read.") @Default("keep")
            WhenDone whenDone,

            @Doc("The folder that `move` moves it to, which is made if it is missing.")
            Optional<Expression> moveTo,

            @Doc("If the name is taken there: add a number to it, replace that file, delete this one, or fail.")
            @Default("rename")
            MoveConflict moveConflict)
            implements Checked, Backfilled, Redoable {
        @Override
        public boolean isRedoable() {
            return whenDone == WhenDone.KEEP;
        }

        @Override
        public Part inBackfill() {
            return Part.reads("It leaves each file where it is.");
        }

        @Override
        public void check(Findings findings) {
            if (whenDone == WhenDone.MOVE && moveTo.isEmpty()) {
                findings.error("when-done", "'when-done' is 'move', so 'move-to' must name a folder.");
            } else if (whenDone != WhenDone.MOVE && moveTo.isPresent()) {
                findings.warning("move-to", "'move-to' has no effect unless 'when-done' is 'move'.");
            }
        }
    }

    private final Settings settings;
    private final WhenDone whenDone;
    private final Context context;
    private final FileStores stores;
    private final Removals removals;
    private final FileContent content;
    private final Set<Path> targets = new HashSet<>();

    public FetchFile(Settings settings, Context context) {
        this.settings = settings;
        this.whenDone = context.backfill().isPresent() ? WhenDone.KEEP : settings.whenDone();
        this.context = context;
        stores = new FileStores(context, HadoopAccess.DEFAULT, FileStores.BarePaths.LOCAL);
        removals = new Removals(context, (state, name) -> {});
        content = new FileContent(context);
    }

    @Override
    public void tryConnections(Trials trials) {
        new PathTrials(trials, stores).existing("file", settings.file(), AccessMode.READ);
        settings.moveTo().ifPresent(folder -> new PathTrials(trials, stores).target("move-to", folder));
    }

    @Override
    public void recover() throws IOException {
        removals.recover();
    }

    @Override
    public void run() throws IOException {
        targets.clear();
        try (Transaction transaction = context.begin()) {
            long bytes = 0;
            for (int count = 0; count < FILES_PER_COMMIT && bytes < BYTES_PER_COMMIT; count++) {
                Optional<FlowFile> input = transaction.take();
                if (input.isEmpty()) {
                    break;
                }
                bytes += fetchOrFail(input.get(), transaction);
            }
            if (context.isStopping()) {
                removals.abandon();
                return;
            }
            transaction.commit();
        }
        removals.complete();
    }

    private long fetchOrFail(FlowFile input, Transaction transaction) throws IOException {
        try {
            return fetch(input, transaction);
        } catch (DataException e) {
            transaction.fail(input, String.valueOf(e.getMessage()));
            return 0;
        }
    }

    private long fetch(FlowFile input, Transaction transaction) throws IOException {
        Path file = resolve(settings.file(), input);
        FileStamp stamp;
        Optional<Path> target;
        InputStream in;
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw new DataException(file + " is not a regular file, so it cannot be fetched.");
            }
            if (whenDone != WhenDone.KEEP && !Files.isWritable(file.getParent())) {
                throw new AccessDeniedException(file.toString());
            }
            stamp = FileStamp.of(attributes);
            target = whenDone == WhenDone.MOVE ? Optional.of(target(file, input)) : Optional.empty();
            in = Files.newInputStream(file);
        } catch (FileSystemException e) {
            String cause = "Cannot fetch " + file + ": " + Folder.reason(e) + ".";
            if (relationship(e).equals(Workspace.FAILURE) && !leadsNowhere(file)) {
                context.log().warn(cause + " It is tried again after the penalty period.");
                transaction.penalize(input);
            } else {
                transaction.route(input.with(Workspace.FAILURE_CAUSE, cause), relationship(e));
            }
            return 0;
        }
        Optional<Content> bytes;
        try (in) {
            bytes = content.copy(in, transaction);
        }
        if (bytes.isPresent()) {
            FlowFile output = input.withContent(bytes.get());
            transaction.received(output, file.toUri().toString());
            transaction.route(output, "success");
            if (whenDone != WhenDone.KEEP) {
                removals.plan(transaction.state(), Removal.of("", file, stamp, target, settings.moveConflict()));
            }
        }
        return stamp.size();
    }

    private static String relationship(FileSystemException fault) {
        if (fault instanceof NoSuchFileException) {
            return NOT_FOUND;
        }
        return fault instanceof AccessDeniedException ? PERMISSION_DENIED : Workspace.FAILURE;
    }

    /** Tells a path through a plain file or a loop of links from an outage, which the JDK reports in the same way. */
    private static boolean leadsNowhere(Path file) {
        for (Path part = file; part != null; part = part.getParent()) {
            if ((Files.isSymbolicLink(part) && !Files.exists(part))
                    || (!part.equals(file) && Files.isRegularFile(part))) {
                return true;
            }
        }
        return false;
    }

    /** Where the file will be moved. What would stop that is found before it is read. */
    private Path target(Path file, FlowFile input) throws IOException {
        Path folder = resolve(settings.moveTo().orElseThrow(), input);
        Path target = folder.resolve(file.getFileName());
        try {
            Place place = Place.local(folder);
            stores.of(place).createDirectories(place);
            if (!Files.isWritable(folder)) {
                throw new AccessDeniedException(folder.toString());
            }
        } catch (FileSystemException e) {
            throw new DataException("Cannot move " + file + " to " + folder + ": " + Folder.reason(e) + ".", e);
        }
        if (settings.moveConflict() == MoveConflict.FAIL && (Files.exists(target) || !targets.add(target))) {
            throw new DataException("Cannot move " + file + ", as " + target
                    + " exists. Remove it, or set 'move-conflict' to 'rename'.");
        }
        return target;
    }

    private Path resolve(Expression path, FlowFile input) throws IOException {
        return LocalPaths.resolve(path, input, stores).toLocalPath();
    }
}
