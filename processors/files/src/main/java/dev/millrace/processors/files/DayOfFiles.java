package dev.millrace.processors.files;

import dev.millrace.api.Backfill;
import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.Source;
import dev.millrace.api.Transaction;
import dev.millrace.processors.files.folder.FileOrder;
import dev.millrace.processors.files.folder.Folder;
import dev.millrace.processors.files.folder.FolderFile;
import dev.millrace.processors.files.text.BlockReader;
import dev.millrace.processors.files.text.Events;
import dev.millrace.processors.files.text.FileBytes;
import dev.millrace.processors.files.text.FileChangedException;
import dev.millrace.processors.files.text.Mark;
import dev.millrace.processors.files.text.Origin;
import dev.millrace.processors.files.text.TextFormat;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the text files of one day, for a backfill. It changes none of them.
 *
 * <p>Invariant: a file's mark commits with each block, so a day that is resumed repeats nothing.
 */
final class DayOfFiles implements Source, AutoCloseable {
    private final Backfill backfill;
    private final Context context;
    private final Folder folder;
    private final Text text;
    private final Deque<FolderFile> files = new ArrayDeque<>();
    private @Nullable Reading reading;

    /** Which files a source reads, by their paths inside its folder, and how. */
    record Text(Predicate<Path> wanted, TextFormat format, Events events, Function<Path, Origin> origin) {}

    private record Reading(FileBytes bytes, BlockReader reader) {}

    DayOfFiles(Backfill backfill, Context context, Folder folder, Text text) {
        this.backfill = backfill;
        this.context = context;
        this.folder = folder;
        this.text = text;
    }

    @Override
    public void recover() throws IOException {
        close();
        List<FolderFile> found = folder.list(text.wanted()).files();
        Set<String> names = found.stream().map(FolderFile::name).collect(Collectors.toSet());
        files.clear();
        found.stream()
                .filter(file -> backfill.includes(
                        folder.root().relativize(file.path()).toString(),
                        file.stamp().modified()))
                // Compression leaves both forms of a file side by side, for a while or for good.
                .filter(file -> !(file.name().endsWith(".gz")
                        && names.contains(file.name().replaceFirst("\\.gz$", ""))))
                .sorted(FileOrder.OLDEST.comparator())
                .forEach(files::add);
    }

    @Override
    public Poll poll() throws IOException {
        FolderFile file = files.peek();
        if (file == null) {
            return Poll.DONE;
        }
        try (Transaction transaction = context.begin()) {
            boolean more;
            try {
                more = read(file, transaction);
            } catch (AccessDeniedException | FileChangedException | EOFException | ZipException | DataException e) {
                Origin origin = text.origin().apply(file.path());
                transaction.fail(
                        transaction.create(origin.attributes(), transaction.content(new byte[0])),
                        file.path() + " cannot be read to its end: " + reason(e));
                more = false;
            }
            transaction.commit();
            if (!more) {
                close();
                files.remove();
            }
        }
        return Poll.MORE;
    }

    private boolean read(FolderFile file, Transaction transaction) throws IOException {
        Reading current = reading != null ? reading : open(file, transaction);
        reading = current;
        Origin origin = text.origin().apply(file.path());
        if (current.reader().read(transaction, origin, BlockReader.Ending.EVERYTHING) != BlockReader.Progress.ROUTED) {
            return false;
        }
        transaction.state().put(file.name(), current.reader().mark().toString());
        return true;
    }

    private Reading open(FolderFile file, Transaction transaction) throws IOException {
        if (FileBytes.isOtherArchive(file.path())) {
            throw new DataException("it is an archive, and only gzip can be read.");
        }
        Mark mark = transaction.state().get(file.name()).map(Mark::parse).orElse(Mark.START);
        FileBytes bytes = FileBytes.open(file.path());
        try {
            return new Reading(bytes, new BlockReader(bytes, mark, text.format(), text.events()));
        } catch (IOException | RuntimeException e) {
            bytes.close();
            throw e;
        }
    }

    private static String reason(Exception fault) {
        if (fault instanceof FileChangedException) {
            return "it was replaced while it was read.";
        }
        return fault instanceof IOException refusal ? Folder.reason(refusal) + "." : String.valueOf(fault.getMessage());
    }

    @Override
    public void close() throws IOException {
        Reading ended = reading;
        reading = null;
        if (ended != null) {
            ended.bytes().close();
        }
    }
}
