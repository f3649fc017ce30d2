package dev.millrace.processors.hdfs;

import dev.millrace.api.Connectable;
import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Source;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.delivery.encoding.Compression;
import dev.millrace.delivery.store.FileStore;
import dev.millrace.delivery.store.FileStores;
import dev.millrace.delivery.store.HadoopAccess;
import dev.millrace.delivery.store.PathTrials;
import dev.millrace.delivery.store.Place;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Takes the files of a directory. {@link Arrivals} remembers which, and so which may be deleted. */
@Processor(every = "10s", oneNode = true)
@Doc("""
        Reads each file in an HDFS directory into a FlowFile, oldest first, and then deletes it. The attributes are \
        `filename`, `path` (its directory inside `directory`, or `./`) and `hadoop.file.url`. A file waits until its \
        writer has closed it. One that cannot be read or decompressed is reported and stays, and the others go on.

        Exactly once: a file is deleted only after its FlowFile is durable, and only if it has not changed since.""")
@Example(title = "Take and decompress all that arrives", yaml = """
        directory: hdfs://warehouse/inbox
        compression: automatic""")
public final class GetHDFS implements Source, AutoCloseable, Connectable {
    private static final int FILES_PER_COMMIT = 100;
    private static final long BYTES_PER_COMMIT = 64L << 20;

    public record Settings(
            @Doc("The directory to take from. A path with no scheme lies in `fs.defaultFS`.")
            String directory,

            @Doc("Whether to take from directories at any depth. They are not deleted.") @Default("true")
            boolean subfolders,

            @Doc("A regular expression for the files to take. It must match in full.")
            Optional<Pattern> pattern,

            @Doc("What `pattern` is tried on: `name`, `every-name` or `path`, as in ListHDFS.") @Default("name")
            Match match,

            @Doc("Whether to take from names that start with a dot.") @Default("false")
            boolean hidden,

            @Doc("How long a file must be unchanged before it is taken.") @Default("0s")
            Duration minAge,

            @Doc("An older file is left where it is.") Optional<Duration> maxAge,

            @Doc("Whether files stay where they are. Each version is still taken only once.") @Default("false")
            boolean keep,

            @Doc("How files are compressed, as in FetchHDFS.") @Default("none")
            Compression compression,

            @Doc("How to reach HDFS.") @Default("{}") HadoopAccess hadoop)
            implements Selection {
        @Override
        public void check(Findings findings) {
            Selection.super.check(findings);
            Download.check(compression, findings);
        }
    }

    private final String directory;
    private final boolean keep;
    private final FileStores stores;
    private final Arrivals arrivals;
    private final Download download;

    public GetHDFS(Settings settings, Context context) {
        directory = settings.directory();
        keep = settings.keep();
        stores = new FileStores(context, settings.hadoop(), FileStores.BarePaths.DEFAULT_FS);
        arrivals = new Arrivals(settings, context, stores);
        download = new Download(settings.compression(), settings.hadoop(), context, stores);
    }

    @Override
    public void tryConnections(Trials trials) {
        new PathTrials(trials, stores)
                .existing(directory, AccessMode.READ, keep ? AccessMode.EXECUTE : AccessMode.WRITE);
    }

    @Override
    public void recover() {
        arrivals.recover();
    }

    @Override
    public Poll poll() {
        return arrivals.poll(new Taker());
    }

    @Override
    public void close() throws IOException {
        stores.close();
    }

    private final class Taker implements Arrivals.Taker {
        @Override
        public double take(FileStore.Entry file, Transaction transaction) throws IOException {
            Place place = file.place();
            Content content = download.read(place, transaction);
            if (!isUnchanged(file)) {
                throw new NoSuchFileException(place.uri());
            }
            String folder = arrivals.folderOf(file);
            FlowFile flowFile = transaction.create(
                    Map.of(
                            Locations.FILENAME,
                            download.name(place),
                            "path",
                            folder.isEmpty() ? "./" : folder,
                            Locations.URL,
                            place.uri()),
                    content);
            transaction.received(flowFile, place.uri());
            transaction.route(flowFile, "success");
            return Math.max(1.0 / FILES_PER_COMMIT, (double) content.size() / BYTES_PER_COMMIT);
        }

        /** A file that was opened again to be added to still shows its old size and time. */
        @Override
        public void taken(FileStore.Entry file) throws IOException {
            FileStore store = stores.of(file.place());
            if (!keep && isUnchanged(file) && !store.isBeingWritten(file.place())) {
                store.delete(file.place());
                store.syncDirectory(file.place().parent());
            }
        }

        private boolean isUnchanged(FileStore.Entry file) throws IOException {
            return Locations.has(file.place(), Locations.version(file), stores);
        }
    }
}
