package dev.millrace.processors.hdfs;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.Backfilled;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.delivery.encoding.Compression;
import dev.millrace.delivery.store.FileStores;
import dev.millrace.delivery.store.HadoopAccess;
import dev.millrace.delivery.store.PathTemplate;
import dev.millrace.delivery.store.PathTrials;
import dev.millrace.delivery.store.Place;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.util.Map;

/** Replaces a FlowFile's content by a file's. */
@Processor(redoable = true)
@Doc("""
        Replaces each FlowFile's content by that of a file in HDFS, which stays where it is. It sets `filename` and \
        `hadoop.file.url`. A file that is missing, denied or cannot be decompressed sends its FlowFile to `failure`. \
        While HDFS is down, data waits.

        Exactly once: after a crash the file is read again, and the FlowFile goes on once.""")
@Example(title = "Read what ListHDFS names, and decompress it by its extension", yaml = "compression: automatic")
public final class FetchHDFS implements Task, AutoCloseable, Connectable {
    public record Settings(
            @Doc("The file to read.") @Default("${path}/${filename}")
            Expression path,

            @Doc("How the file is compressed: `none`, `automatic` (by its extension), `gzip`, `bzip2`, `deflate`, "
                    + "`snappy`, `lz4`, `zstd` or a codec's class. The extension is taken off `filename`.")
            @Default("none")
            Compression compression,

            @Doc("How to reach HDFS.") @Default("{}") HadoopAccess hadoop)
            implements Checked, Backfilled {
        @Override
        public Part inBackfill() {
            return Part.reads("It only reads files.");
        }

        @Override
        public void check(Findings findings) {
            FileStores.checkAddress("path", path.source(), findings);
            Download.check(compression, findings);
            hadoop.check(findings);
        }
    }

    private final Settings settings;
    private final Context context;
    private final FileStores stores;
    private final PathTemplate path;
    private final Download download;

    public FetchHDFS(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
        this.stores = new FileStores(context, settings.hadoop(), FileStores.BarePaths.DEFAULT_FS);
        this.path = PathTemplate.of(settings.path(), stores);
        this.download = new Download(settings.compression(), settings.hadoop(), context, stores);
    }

    @Override
    public void tryConnections(Trials trials) {
        new PathTrials(trials, stores).existing("path", settings.path(), AccessMode.READ);
    }

    @Override
    public void run() {
        try (Transaction transaction = context.begin()) {
            transaction
                    .take()
                    .ifPresent(flowFile -> Attempts.attempt(
                            "read " + settings.path().source(),
                            flowFile,
                            transaction,
                            () -> fetch(flowFile, transaction)));
            transaction.commit();
        }
    }

    @Override
    public void close() throws IOException {
        stores.close();
    }

    private void fetch(FlowFile flowFile, Transaction transaction) throws IOException {
        Place file = path.resolve(Expression.Scope.of(flowFile));
        if (Locations.existing(file, stores).isDirectory()) {
            throw new DataException(file + " is a directory. Name a file, or list the directory with ListHDFS.");
        }
        FlowFile fetched = flowFile.withContent(download.read(file, transaction))
                .with(Map.of(Locations.FILENAME, download.name(file), Locations.URL, file.uri()));
        transaction.received(fetched, file.uri());
        transaction.route(fetched, "success");
    }
}
