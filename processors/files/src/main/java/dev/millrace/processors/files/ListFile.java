package dev.millrace.processors.files;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Source;
import dev.millrace.api.State;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.Backfilled;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.FirstPosition;
import dev.millrace.delivery.store.PathTrials;
import dev.millrace.processors.files.folder.AlreadyRead;
import dev.millrace.processors.files.folder.FileOrder;
import dev.millrace.processors.files.folder.FilePattern;
import dev.millrace.processors.files.folder.FileStamp;
import dev.millrace.processors.files.folder.Folder;
import dev.millrace.processors.files.folder.FolderFile;
import dev.millrace.processors.files.folder.Ledger;
import dev.millrace.processors.files.folder.Listing;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Names the files of a folder. Each one's entry in the ledger commits with the FlowFile that names it. */
@Processor(oneNode = true, redoable = true)
@Doc("""
        Sends an empty FlowFile for each new or changed file in a folder, for FetchFile to read. Its attributes are \
        `filename`, `path`, `absolute.path`, `file.size` and `file.lastModifiedTime`.

        Every file is remembered by name, size and time while it is there, so an old file that is moved in late is \
        listed too. A file that grows or is renamed is listed again: for logs, use CollectFiles.

        Exactly once: each version of a file is listed once, whatever crashes.""")
@Example(title = "CSV files that have been left alone for a minute", yaml = """
        directory: /mnt/nas/exports
        pattern: "*.csv"
        min-age: 1m""")
public final class ListFile implements Source, Connectable {
    private static final int FILES_PER_COMMIT = 1000;

    public record Settings(
            @Doc("The folder to list.") Path directory,

            @Doc("The files to list: a glob, or `regex:` and a regular expression for the whole name.") @Default("*")
            FilePattern pattern,

            @Doc(FileSelection.FOLDER_PATTERN) Optional<Pattern> folderPattern,

            @Doc("Whether to look in folders at any depth.") @Default("true")
            boolean subfolders,

            @Doc(FileSelection.HIDDEN) @Default("false") boolean hidden,

            @Doc(FileSelection.MIN_AGE) @Default("0s") Duration minAge,

            @Doc(FileSelection.MAX_AGE) Optional<Duration> maxAge,

            @Doc(FileSelection.MIN_SIZE) @Default("0 B") DataSize minSize,

            @Doc(FileSelection.MAX_SIZE) Optional<DataSize> maxSize,

            @Doc("Whether to add `file.owner`, `file.group`, `file.permissions`, `file.creationTime` and"
                    + " `file.lastAccessTime`.")
            @Default("true")
            boolean fileAttributes,

            @Doc("On the first start, files modified before this are passed over: `beginning`, `now` or a time.")
            @Default("beginning")
            FirstPosition start,

            @Doc("Exceptions to `start`, which `import --state` writes. A line `PATH` passes over a file of that very"
                    + " millisecond, and `not PATH` lists an older one.")
            Optional<AlreadyRead> alreadyRead)
            implements FileSelection, Backfilled {
        @Override
        public Part inBackfill() {
            return READS_FILES;
        }
    }

    private final Settings settings;
    private final Context context;
    private final Folder folder;
    private final Ledger ledger;
    private final Deque<FolderFile> queue = new ArrayDeque<>();

    public ListFile(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
        folder = settings.folder(Set.of(Folder.Reach.LINKED_FOLDERS), context.log());
        ledger = new Ledger(folder);
    }

    @Override
    public void tryConnections(Trials trials) {
        PathTrials.local(trials, context).existing(settings.directory().toString(), AccessMode.READ);
    }

    @Override
    public void recover() {
        queue.clear();
        try (Transaction transaction = context.begin()) {
            ledger.load(transaction.state());
        }
    }

    @Override
    public Poll poll() throws IOException {
        try (Transaction transaction = context.begin()) {
            if (queue.isEmpty()) {
                Listing listing = folder.list(settings::matches);
                if (context.backfill().isEmpty()) {
                    start(transaction.state(), listing);
                }
                ledger.forgetMissing(transaction.state(), listing);
                listing.files().stream()
                        .filter(this::isDue)
                        .sorted(FileOrder.OLDEST.comparator())
                        .forEach(queue::add);
            }
            for (int count = 0; count < FILES_PER_COMMIT && !queue.isEmpty(); count++) {
                send(queue.remove(), transaction);
            }
            transaction.commit();
        }
        return queue.isEmpty() ? Poll.DONE : Poll.MORE;
    }

    private void start(State state, Listing listing) {
        boolean first = !ledger.hasStarted(state);
        ledger.start(state, listing, settings.start());
        if (!first || settings.alreadyRead().isEmpty()) {
            return;
        }
        AlreadyRead read = settings.alreadyRead().get();
        for (FolderFile file : listing.files()) {
            Ledger.Entry known = ledger.get(file.name());
            if (known == null
                    && read.covers(file, folder.root(), settings.start().time())) {
                ledger.put(state, file.name(), new Ledger.Entry(Ledger.Status.SKIPPED, file.stamp()));
            } else if (known != null && known.status() == Ledger.Status.SKIPPED && read.leaves(file, folder.root())) {
                ledger.remove(state, file.name());
            }
        }
    }

    private boolean isDue(FolderFile file) {
        Ledger.Entry known = ledger.get(file.name());
        FileStamp stamp = file.stamp();
        return (known == null || !known.stamp().sameVersion(stamp))
                && context.backfill()
                        .map(day -> settings.acceptsSize(stamp)
                                && day.includes(
                                        folder.root().relativize(file.path()).toString(), stamp.modified()))
                        .orElseGet(() -> settings.accepts(stamp));
    }

    private void send(FolderFile file, Transaction transaction) throws IOException {
        Map<String, String> attributes = FileAttributes.basic(file, folder.root(), "./");
        try {
            attributes.putAll(settings.fileAttributes() ? FileAttributes.further(file.path()) : Map.of());
        } catch (NoSuchFileException goneSinceTheListing) {
            return;
        }
        FlowFile flowFile = transaction.create(attributes, transaction.content(new byte[0]));
        transaction.route(flowFile, "success");
        ledger.put(transaction.state(), file.name(), new Ledger.Entry(Ledger.Status.TAKEN, file.stamp()));
    }
}
