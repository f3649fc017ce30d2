package dev.millrace.processors.files;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.Processor;
import dev.millrace.api.Source;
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
import dev.millrace.processors.files.folder.AlreadyRead;
import dev.millrace.processors.files.folder.FilePattern;
import dev.millrace.processors.files.folder.Folder;
import dev.millrace.processors.files.follow.Follower;
import dev.millrace.processors.files.follow.Following;
import dev.millrace.processors.files.follow.Scope;
import dev.millrace.processors.files.text.BadBytes;
import dev.millrace.processors.files.text.Events;
import dev.millrace.processors.files.text.Origin;
import dev.millrace.processors.files.text.TextFormat;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessMode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Collects what is new in log files. {@link Follower} does the work. */
@Processor(every = "250ms", oneNode = true, redoable = true)
@Doc("""
        Follows log files and sends the lines that are new, in blocks of up to about 1 MB, with LF endings and no byte \
        order mark. It never changes the files.

        A file is known by its inode and its bytes, so it is followed through a rename, a copy and truncation, and \
        compression with gzip, even when its new name does not match `pattern` and when that happens while Millrace is \
        stopped. The folder is polled as well as watched, so a network mount works too.

        Exactly once: each position commits with its block. Lines that are written between a copy and its truncation \
        can be lost, as they are in neither file.""")
@Example(title = "All logs below a folder", yaml = """
        directory: /mnt/nas/billing
        pattern: "**/*.log\"""")
@Example(title = "One file from now on, with stack traces kept whole", yaml = """
        directory: /var/log/shop
        pattern: shop.log
        start: now
        multiline: {first-line: '^\\d{4}-\\d\\d-\\d\\d'}""")
public final class CollectFiles implements Source, AutoCloseable, Connectable {
    public record Multiline(
            @Doc("A regular expression that is found in the first 1 KB of each line that starts an event.")
            Pattern firstLine,

            @Doc("How long a file must be quiet for its last event to count as whole.") @Default("2s")
            Duration maxWait) {}

    public record Settings(
            @Doc("The folder that holds the files. It need not exist yet.")
            Path directory,

            @Doc("The files to follow: a glob, in which `**` crosses folders, or `regex:` and a regular expression"
                    + " for the whole name.")
            @Default("*")
            FilePattern pattern,

            @Doc("Files to leave alone, unless a followed file turns into one.")
            Optional<FilePattern> ignore,

            @Doc("Where the first start begins in the files that are there: `beginning`, `now`, `last 10 lines`, or a"
                    + " time, which passes over the files last modified before it.")
            @Default("beginning")
            FirstPosition start,

            @Doc("Joins lines into events, such as a message with its stack trace.")
            Optional<Multiline> multiline,

            @Doc("The charset of the files, which is converted to UTF-8.") @Default("UTF-8")
            Charset charset,

            @Doc("For bytes that are not valid in the charset: send their line to `failure`, put U+FFFD, drop them,"
                    + " or keep them. The default is `keep` for UTF-8, and otherwise `fail`.")
            Optional<BadBytes> badBytes,

            @Doc("The attribute that gets the file's name, or `\"\"` for none.") @Default("filename")
            String filenameAttribute,

            @Doc("The attribute that gets the file's absolute path, or `\"\"` for none.") @Default("file.path")
            String pathAttribute,

            @Doc("The attribute that gets each line's byte offset in its file, or `\"\"` for none.") @Default("")
            String offsetAttribute,

            @Doc("A longer line goes to `failure`, whole and unconverted. A longer event is cut between two lines.")
            @Default("16 MB")
            @Min("1 B")
            @Max("120 MB")
            DataSize maxLineSize,

            @Doc("How long a file must stay unchanged before a last line with no ending is sent as it is.")
            @Default("5m")
            Duration finishedAfter,

            @Doc("The `positionFile` of Flume's TAILDIR source. The first start goes on from where Flume stopped.")
            Optional<Path> flumePositionFile,

            @Doc("What NiFi had read, from where the first start goes on. `import --state` writes it.")
            Optional<AlreadyRead> alreadyRead,

            @Doc("A file that is not followed yet, and was modified longer ago, is left alone until it changes.")
            Optional<Duration> maxAge)
            implements Checked, Backfilled {
        @Override
        public Part inBackfill() {
            return READS_FILES;
        }

        @Override
        public void check(Findings findings) {
            Folder.check(directory, findings);
            format().check(findings);
        }

        TextFormat format() {
            BadBytes usual = charset.equals(StandardCharsets.UTF_8) ? BadBytes.KEEP : BadBytes.FAIL;
            return new TextFormat(charset, badBytes.orElse(usual), maxLineSize);
        }
    }

    private final Settings settings;
    private final Context context;
    private final Follower follower;

    /** Takes the follower's place in a backfill. */
    private final @Nullable DayOfFiles day;

    public CollectFiles(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
        Set<Folder.Reach> reach = settings.pattern().namesHidden()
                ? Set.of(Folder.Reach.LINKED_FOLDERS, Folder.Reach.HIDDEN)
                : Set.of(Folder.Reach.LINKED_FOLDERS);
        Folder folder = new Folder(settings.directory(), settings.pattern().depth(), reach, context.log());
        Scope scope = new Scope(folder.root(), settings.pattern(), settings.ignore());
        DayOfFiles.Text text = new DayOfFiles.Text(
                relative -> scope.includes(folder.root().resolve(relative)),
                settings.format(),
                new Events(settings.multiline().map(Multiline::firstLine), settings.offsetAttribute()),
                path -> Origin.of(path, settings.filenameAttribute(), settings.pathAttribute()));
        day = context.backfill()
                .map(backfill -> new DayOfFiles(backfill, context, folder, text))
                .orElse(null);
        Following following = new Following(
                scope,
                settings.start(),
                settings.flumePositionFile(),
                settings.alreadyRead(),
                settings.maxAge(),
                text.format(),
                text.events(),
                settings.multiline().map(Multiline::maxWait).orElse(Duration.ZERO),
                settings.finishedAfter(),
                text.origin());
        follower = new Follower(context, folder, following);
    }

    @Override
    public void tryConnections(Trials trials) {
        PathTrials.local(trials, context).existing(settings.directory().toString(), AccessMode.READ);
    }

    @Override
    public void recover() throws IOException {
        if (day != null) {
            day.recover();
        } else {
            follower.recover();
        }
    }

    @Override
    public Poll poll() throws IOException {
        return day != null ? day.poll() : follower.poll();
    }

    @Override
    public void finish() {
        follower.reportOpenLines();
    }

    @Override
    public void close() throws IOException {
        try (day) {
            follower.close();
        }
    }
}
