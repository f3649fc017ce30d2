package dev.millrace.processors.files;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Source;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.Backfilled;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.FirstPosition;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.delivery.store.PathTrials;
import dev.millrace.processors.files.folder.FileOrder;
import dev.millrace.processors.files.folder.FilePattern;
import dev.millrace.processors.files.folder.FileStamp;
import dev.millrace.processors.files.folder.Folder;
import dev.millrace.processors.files.folder.FolderFile;
import dev.millrace.processors.files.folder.Inbox;
import dev.millrace.processors.files.folder.Ledger;
import dev.millrace.processors.files.text.BadBytes;
import dev.millrace.processors.files.text.BlockReader;
import dev.millrace.processors.files.text.Events;
import dev.millrace.processors.files.text.FileBytes;
import dev.millrace.processors.files.text.FileChangedException;
import dev.millrace.processors.files.text.Mark;
import dev.millrace.processors.files.text.Origin;
import dev.millrace.processors.files.text.TextCheck;
import dev.millrace.processors.files.text.TextFormat;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the finished text files that are dropped in a folder.
 *
 * <p>Invariant: a file's entry in the ledger commits with the blocks that it covers, so after a crash reading goes on
 * exactly where the last durable block ended. Removing the file is left to {@link Inbox}.
 */
@Processor(oneNode = true)
@Doc("""
        Reads each finished text file that is dropped in a folder, then renames or deletes it. Lines leave in blocks of \
        about 1 MB, as UTF-8 with LF endings and no byte order mark. A gzip file is decompressed. Hidden files and \
        folders are passed over.

        A file is finished when no process of this machine has it open for writing, and it was moved in or has not \
        changed for `quiet-period`. A file that cannot be decoded is left in place and none of it is sent, so correcting \
        it or `charset` repeats nothing; an empty FlowFile that names it goes to `failure`, once.

        Exactly once: the position commits with each block, and a file is removed only when all of it is durable.""")
@Example(title = "Read and delete what is dropped in a folder", yaml = """
        directory: /data/incoming
        when-done: delete""")
@Example(title = "Korean text files in any subfolder", yaml = """
        directory: /data/incoming
        pattern: "**/*.txt"
        charset: x-windows-949""")
public final class SpoolFiles implements Source, AutoCloseable, Connectable {
    private static final long BYTES_PER_COMMIT = 512 << 10;
    private static final int FILES_PER_COMMIT = 256;

    /** What becomes of a file that has been read. */
    public enum WhenDone {
        RENAME,
        DELETE,
        KEEP
    }

    public record Settings(
            @Doc("The folder to take files from.") Path directory,

            @Doc("The files to take: a glob, or `regex:` and a regular expression for the whole name.") @Default("*")
            FilePattern pattern,

            @Doc("Files to leave alone although `pattern` matches them.")
            Optional<FilePattern> ignore,

            @Doc("Whether to look in folders at any depth. Links to folders are not followed.") @Default("false")
            boolean subfolders,

            @Doc("Which of the waiting files goes first, by modification time or by name.") @Default("oldest")
            FileOrder order,

            @Doc("What becomes of a file that has been read. One that is kept is read on if it grows.")
            @Default("rename")
            WhenDone whenDone,

            @Doc("What `rename` adds to the name, after a number if that name is taken. Such files are never read.")
            @Default(".COMPLETED")
            String doneSuffix,

            @Doc("The charset of the files.") @Default("UTF-8")
            Charset charset,

            @Doc("For bytes that are not valid in the charset: refuse the file, put U+FFFD, drop them, or keep them.")
            @Default("fail")
            BadBytes badBytes,

            @Doc("The attribute that gets the file's name, or `\"\"` for none.") @Default("filename")
            String filenameAttribute,

            @Doc("The attribute that gets the file's absolute path, or `\"\"` for none.") @Default("file.path")
            String pathAttribute,

            @Doc("A longer line goes to `failure`, whole and unconverted.") @Default("16 MB") @Min("1 B") @Max("120 MB")
            DataSize maxLineSize,

            @Doc("How long a file written in place must stay unchanged. Raise it for a remote writer that pauses.")
            @Default("1s")
            Duration quietPeriod,

            @Doc("On the first start, files modified before this are left alone: `beginning`, `now` or a time.")
            @Default("beginning")
            FirstPosition start,

            @Doc("Flume's `trackerDir`, relative to `directory`. The first start goes on from where Flume stopped.")
            @Default(".flumespool")
            Path flumeTracker)
            implements Checked, Backfilled {
        @Override
        public Part inBackfill() {
            return whenDone == WhenDone.DELETE ? Part.leftOut("It has deleted the files that it read.") : READS_FILES;
        }

        @Override
        public void check(Findings findings) {
            Folder.check(directory, findings);
            format().check(findings);
            start.refuseLines("start", findings);
            if (doneSuffix.isEmpty() || doneSuffix.contains("/")) {
                findings.error(
                        "done-suffix",
                        "'done-suffix' must be the end of a file name, such as '.done', but is '" + doneSuffix + "'.");
            }
        }

        TextFormat format() {
            return new TextFormat(charset, badBytes, maxLineSize);
        }
    }

    private record Reading(FolderFile file, FileBytes bytes, BlockReader reader, Origin origin) {}

    private final Settings settings;
    private final Context context;
    private final SpoolRules rules;
    private final Inbox inbox;

    /** Takes the inbox's place in a backfill. */
    private final @Nullable DayOfFiles day;

    private @Nullable Reading reading;

    public SpoolFiles(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
        int depth =
                settings.subfolders() ? Integer.MAX_VALUE : settings.pattern().depth();
        Set<Folder.Reach> reach = settings.pattern().namesHidden() ? Set.of(Folder.Reach.HIDDEN) : Set.of();
        Folder folder = new Folder(settings.directory(), depth, reach, context.log());
        rules = new SpoolRules(settings, folder.root(), context.log());
        inbox = new Inbox(context, folder, rules);
        DayOfFiles.Text text = new DayOfFiles.Text(
                rules::hasRead, settings.format(), Events.PLAIN_LINES, path -> origin(rules.formerName(path)));
        day = context.backfill()
                .map(backfill -> new DayOfFiles(backfill, context, folder, text))
                .orElse(null);
    }

    @Override
    public void tryConnections(Trials trials) {
        AccessMode removal = settings.whenDone() == WhenDone.KEEP ? AccessMode.EXECUTE : AccessMode.WRITE;
        PathTrials.local(trials, context).existing(settings.directory().toString(), AccessMode.READ, removal);
    }

    @Override
    public void recover() throws IOException {
        endReading();
        if (day != null) {
            day.recover();
        } else {
            inbox.recover();
        }
    }

    @Override
    public Poll poll() throws IOException {
        if (day != null) {
            return day.poll();
        } else if (reading == null) {
            inbox.refill();
        }
        try (Transaction transaction = context.begin()) {
            long bytes = 0;
            for (int turn = 0; turn < FILES_PER_COMMIT && bytes < BYTES_PER_COMMIT; turn++) {
                Reading current = reading != null ? reading : openNext(transaction);
                if (current == null) {
                    break;
                }
                bytes += read(current, transaction);
            }
            transaction.commit();
        }
        return inbox.endPoll(reading != null);
    }

    /** Reads one block or notes the file's end, and says how many bytes that took. */
    private long read(Reading current, Transaction transaction) throws IOException {
        BlockReader reader = current.reader();
        FolderFile file = current.file();
        long before = reader.offset();
        try {
            if (reader.read(transaction, current.origin(), BlockReader.Ending.EVERYTHING)
                    == BlockReader.Progress.ROUTED) {
                inbox.ledger().put(transaction.state(), file.name(), entry(Ledger.Status.READING, current));
                return reader.offset() - before;
            }
            if (FileStamp.of(file.path()).equals(Optional.of(file.stamp()))) {
                inbox.taken(transaction.state(), file, entry(Ledger.Status.TAKEN, current));
                transaction.count("files", 1);
            } else {
                inbox.lookAgain();
            }
        } catch (FileChangedException | EOFException | ZipException changedSinceItsCheck) {
            inbox.lookAgain();
        }
        endReading();
        return 0;
    }

    private static Ledger.Entry entry(Ledger.Status status, Reading current) {
        return new Ledger.Entry(status, current.file().stamp(), current.reader().mark(), "");
    }

    /** Opens the next file, or refuses it. */
    private @Nullable Reading openNext(Transaction transaction) throws IOException {
        FolderFile file = inbox.next().orElse(null);
        if (file == null) {
            return null;
        }
        if (FileBytes.isOtherArchive(file.path())) {
            refuse(file, "is an archive, and only gzip can be read. Unpack it first.", rules.decoding(), transaction);
            return null;
        }
        FileBytes bytes;
        try {
            bytes = FileBytes.open(file.path());
        } catch (NoSuchFileException e) {
            return null;
        } catch (AccessDeniedException e) {
            refuse(file, "cannot be read: " + Folder.reason(e) + ".", SpoolRules.UNREADABLE, transaction);
            return null;
        }
        try {
            reading = begin(file, bytes, transaction);
        } catch (FileChangedException e) {
            inbox.lookAgain();
        } finally {
            if (reading == null) {
                bytes.close();
            }
        }
        return reading;
    }

    private @Nullable Reading begin(FolderFile file, FileBytes bytes, Transaction transaction) throws IOException {
        Ledger.Entry known = inbox.ledger().get(file.name());
        Mark mark = known == null ? Mark.START : resumed(known, file, bytes);
        // What was appended to a plain file is not checked first: a bad line there goes to failure alone.
        if (mark.offset() == 0 || bytes.isGzip()) {
            Optional<String> fault = TextCheck.fault(bytes, settings.format(), context::isStopping);
            fault.ifPresent(text -> refuse(file, text, rules.decoding(), transaction));
            if (fault.isPresent() || context.isStopping()) {
                return null;
            }
        }
        return new Reading(
                file, bytes, new BlockReader(bytes, mark, settings.format(), Events.PLAIN_LINES), origin(file.path()));
    }

    /** Where reading goes on: at the mark if this is the file that has it, and otherwise at the start. */
    private Mark resumed(Ledger.Entry known, FolderFile file, FileBytes bytes) throws IOException {
        boolean sameFile = inbox.mayBeOneFile(known.stamp(), file.stamp())
                || (known.status() == Ledger.Status.READING && known.stamp().sameVersion(file.stamp()))
                || settings.whenDone() == WhenDone.KEEP;
        try {
            return sameFile && bytes.has(known.mark()) ? known.mark() : Mark.START;
        } catch (EOFException | ZipException reportedByTheCheck) {
            return Mark.START;
        }
    }

    private void refuse(FolderFile file, String fault, String detail, Transaction transaction) {
        String cause = file.path() + " " + fault + " The file is left in place.";
        Origin origin = origin(file.path());
        FlowFile notice = transaction.create(origin.attributes(), transaction.content(new byte[0]));
        transaction.received(notice, origin.address());
        transaction.fail(notice, cause);
        Ledger.Entry known = inbox.ledger().get(file.name());
        Mark mark = known == null ? Mark.START : known.mark();
        inbox.ledger()
                .put(
                        transaction.state(),
                        file.name(),
                        new Ledger.Entry(Ledger.Status.REFUSED, file.stamp(), mark, detail));
        context.log().error(cause);
    }

    private Origin origin(Path file) {
        return Origin.of(file, settings.filenameAttribute(), settings.pathAttribute());
    }

    private void endReading() throws IOException {
        Reading ended = reading;
        reading = null;
        if (ended != null) {
            ended.bytes().close();
        }
    }

    @Override
    public void stop() throws IOException {
        inbox.stop();
    }

    @Override
    public void close() throws IOException {
        try (inbox;
                day) {
            endReading();
        }
    }
}
