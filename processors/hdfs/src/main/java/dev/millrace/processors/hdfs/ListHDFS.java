package dev.millrace.processors.hdfs;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.Processor;
import dev.millrace.api.Source;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.Backfilled;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.delivery.store.FileStore;
import dev.millrace.delivery.store.FileStores;
import dev.millrace.delivery.store.HadoopAccess;
import dev.millrace.delivery.store.PathTrials;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Names the files of a directory. {@link Arrivals} remembers which. */
@Processor(every = "10s", oneNode = true, redoable = true)
@Doc("""
        Sends an empty FlowFile for each new or changed file in an HDFS directory, oldest first, for FetchHDFS to read. \
        Its attributes are `filename`, `path` (the directory), `hdfs.owner`, `hdfs.group`, `hdfs.lastModified`, \
        `hdfs.length`, `hdfs.replication` and `hdfs.permissions`. A file waits until its writer has closed it.

        Exactly once: every file is remembered by path, size and time while it is there, so each version is listed \
        once, and an old file that is moved in late is listed too.""")
@Example(title = "CSV files at any depth", yaml = """
        directory: hdfs://warehouse/exports
        pattern: '.*\\.csv'""")
public final class ListHDFS implements Source, AutoCloseable, Connectable {
    private static final int FILES_PER_COMMIT = 1000;

    public record Settings(
            @Doc("The directory to list. A path with no scheme lies in `fs.defaultFS`.")
            String directory,

            @Doc("Whether to look in directories at any depth.") @Default("true")
            boolean subfolders,

            @Doc("A regular expression for the files to list. It must match in full.")
            Optional<Pattern> pattern,

            @Doc("What `pattern` is matched against: a file's name, that and the name of each subdirectory on the way, "
                    + "or its path (in full, or inside `directory`).")
            @Default("name")
            Match match,

            @Doc("Whether to include files and directories whose names start with a dot.") @Default("false")
            boolean hidden,

            @Doc("A file that was modified more recently waits.") @Default("0s")
            Duration minAge,

            @Doc("A file that was modified longer ago is passed over.")
            Optional<Duration> maxAge,

            @Doc("How to reach HDFS.") @Default("{}") HadoopAccess hadoop)
            implements Selection, Backfilled {
        @Override
        public Part inBackfill() {
            return READS_FILES;
        }
    }

    private final Settings settings;
    private final FileStores stores;
    private final Arrivals arrivals;

    public ListHDFS(Settings settings, Context context) {
        this.settings = settings;
        stores = new FileStores(context, settings.hadoop(), FileStores.BarePaths.DEFAULT_FS);
        arrivals = new Arrivals(settings, context, stores);
    }

    @Override
    public void tryConnections(Trials trials) {
        new PathTrials(trials, stores).existing(settings.directory(), AccessMode.READ);
    }

    @Override
    public void recover() {
        arrivals.recover();
    }

    @Override
    public Poll poll() {
        return arrivals.poll(this::send);
    }

    @Override
    public void close() throws IOException {
        stores.close();
    }

    private double send(FileStore.Entry file, Transaction transaction) throws IOException {
        Map<String, String> attributes = Map.of(
                Locations.FILENAME,
                file.place().name(),
                "path",
                Locations.shortest(file.place().parent(), stores),
                "hdfs.owner",
                file.owner(),
                "hdfs.group",
                file.group(),
                "hdfs.lastModified",
                Long.toString(file.modified().toEpochMilli()),
                "hdfs.length",
                Long.toString(file.length()),
                "hdfs.replication",
                Integer.toString(file.replication()),
                "hdfs.permissions",
                file.permissions());
        transaction.route(transaction.create(attributes, transaction.content(new byte[0])), "success");
        return 1.0 / FILES_PER_COMMIT;
    }
}
