package dev.millrace.processors.files;

import dev.millrace.api.Connectable;
import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Source;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.FirstPosition;
import dev.millrace.delivery.store.PathTrials;
import dev.millrace.processors.files.folder.FileOrder;
import dev.millrace.processors.files.folder.FilePattern;
import dev.millrace.processors.files.folder.FileStamp;
import dev.millrace.processors.files.folder.Folder;
import dev.millrace.processors.files.folder.FolderFile;
import dev.millrace.processors.files.folder.Inbox;
import dev.millrace.processors.files.folder.Ledger;
import dev.millrace.processors.files.folder.MoveConflict;
import dev.millrace.processors.files.folder.Removal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes whole files from a folder. Each commits with the intent to delete it, which {@link Inbox} carries out. */
@Processor(oneNode = true)
@Doc("""
        Makes one FlowFile of each finished file in a folder, byte for byte, and deletes the file. It has the \
        attributes that ListFile gives. A file is finished when no process of this machine has it open for writing, \
        and it was moved in or has not changed for `quiet-period`.

        Exactly once: a file is deleted only when its content is durable and it has not changed since it was read.""")
@Example(title = "Take every JSON file", yaml = """
        directory: /data/incoming
        pattern: "*.json\"""")
public final class GetFile implements Source, AutoCloseable, Connectable {
    private static final long BYTES_PER_COMMIT = 8 << 20;
    private static final int FILES_PER_COMMIT = 256;

    public record Settings(
            @Doc("The folder to take files from.") Path directory,

            @Doc("The files to take: a glob, or `regex:` and a regular expression for the whole name.") @Default("*")
            FilePattern pattern,

            @Doc(FileSelection.FOLDER_PATTERN) Optional<Pattern> folderPattern,

            @Doc("Whether to look in folders at any depth. Links to folders are not followed.") @Default("true")
            boolean subfolders,

            @Doc(FileSelection.HIDDEN) @Default("false") boolean hidden,

            @Doc(FileSelection.MIN_AGE) @Default("0s") Duration minAge,

            @Doc(FileSelection.MAX_AGE) Optional<Duration> maxAge,

            @Doc(FileSelection.MIN_SIZE) @Default("0 B") DataSize minSize,

            @Doc(FileSelection.MAX_SIZE) Optional<DataSize> maxSize,

            @Doc("Leave each file in place. As in NiFi, it is then taken again at every firing.") @Default("false")
            boolean keepSource,

            @Doc("How long a file written in place must stay unchanged. Raise it for a remote writer that pauses.")
            @Default("1s")
            Duration quietPeriod,

            @Doc("On the first start, files modified before this are left alone: `beginning`, `now` or a time.")
            @Default("beginning")
            FirstPosition start)
            implements FileSelection {}

    private final Settings settings;
    private final Context context;
    private final Folder folder;
    private final Inbox inbox;
    private final FileContent content;

    public GetFile(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
        folder = settings.folder(Set.of(), context.log());
        inbox = new Inbox(context, folder, new Rules(settings));
        content = new FileContent(context);
    }

    @Override
    public void tryConnections(Trials trials) {
        AccessMode removal = settings.keepSource() ? AccessMode.EXECUTE : AccessMode.WRITE;
        PathTrials.local(trials, context).existing(settings.directory().toString(), AccessMode.READ, removal);
    }

    @Override
    public void recover() throws IOException {
        inbox.recover();
    }

    @Override
    public Poll poll() throws IOException {
        inbox.refill();
        try (Transaction transaction = context.begin()) {
            long bytes = 0;
            for (int count = 0; count < FILES_PER_COMMIT && bytes < BYTES_PER_COMMIT; count++) {
                Optional<FolderFile> file = inbox.next();
                if (file.isEmpty()) {
                    break;
                }
                take(file.get(), transaction);
                bytes += file.get().stamp().size();
            }
            transaction.commit();
        }
        Poll left = inbox.endPoll(false);
        if (left == Poll.DONE && settings.keepSource()) {
            forgetKept();
        }
        return left;
    }

    private void take(FolderFile file, Transaction transaction) throws IOException {
        Map<String, String> attributes = FileAttributes.basic(file, folder.root(), "/");
        Optional<Content> bytes;
        try (InputStream in = Files.newInputStream(file.path())) {
            attributes.putAll(FileAttributes.further(file.path()));
            bytes = content.copy(in, transaction);
        } catch (NoSuchFileException goneSinceTheListing) {
            return;
        } catch (AccessDeniedException e) {
            String cause = file.path() + " cannot be read: " + Folder.reason(e) + ". The file is left in place.";
            transaction.fail(transaction.create(attributes, transaction.content(new byte[0])), cause);
            inbox.ledger().put(transaction.state(), file.name(), new Ledger.Entry(Ledger.Status.REFUSED, file.stamp()));
            return;
        }
        if (bytes.isEmpty() || !FileStamp.of(file.path()).equals(Optional.of(file.stamp()))) {
            inbox.lookAgain();
            return;
        }
        FlowFile flowFile = transaction.create(attributes, bytes.get());
        transaction.received(flowFile, file.path().toUri().toString());
        transaction.route(flowFile, "success");
        inbox.taken(transaction.state(), file, new Ledger.Entry(Ledger.Status.TAKEN, file.stamp()));
    }

    /** Kept files are remembered only until their firing is complete. */
    private void forgetKept() {
        try (Transaction transaction = context.begin()) {
            inbox.ledger().forget(transaction.state(), Ledger.Status.TAKEN);
            transaction.commit();
        }
    }

    @Override
    public void stop() throws IOException {
        inbox.stop();
    }

    @Override
    public void close() throws IOException {
        inbox.close();
    }

    private record Rules(Settings settings) implements Inbox.Rules {
        @Override
        public boolean matches(Path relative) {
            return settings.matches(relative);
        }

        @Override
        public boolean accepts(FolderFile file, Ledger.@Nullable Entry known) {
            return settings.accepts(file.stamp()) && (known == null || Files.isReadable(file.path()));
        }

        @Override
        public Optional<Removal> removal(FolderFile file) {
            return settings.keepSource()
                    ? Optional.empty()
                    : Optional.of(
                            Removal.of(file.name(), file.path(), file.stamp(), Optional.empty(), MoveConflict.FAIL));
        }

        @Override
        public Comparator<FolderFile> order() {
            return FileOrder.OLDEST.comparator();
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
            return false;
        }
    }
}
