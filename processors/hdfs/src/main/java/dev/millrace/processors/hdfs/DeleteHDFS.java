package dev.millrace.processors.hdfs;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Source;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.Batching;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.delivery.store.FileStore;
import dev.millrace.delivery.store.FileStores;
import dev.millrace.delivery.store.HadoopAccess;
import dev.millrace.delivery.store.PathTrials;
import dev.millrace.delivery.store.Place;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Deletes, and then commits. Nothing downstream can act before that commit, so a repeat after a crash is harmless. */
@Processor(every = "1m", oneNode = true)
@Doc("""
        Deletes the files or directories that a path or glob names, for each FlowFile, or on its schedule if it has no \
        input. They do not go to HDFS's trash. A path that names nothing is a success. It sets `hdfs.filename`, \
        `hdfs.path` and `hadoop.file.url` to the last thing deleted.

        Only the text of `path` is a glob: a `*` in an attribute is a plain character. If an expression gives nothing, \
        `.`, `/` or a path with `..`, nothing is deleted and the FlowFile goes to `failure`. The root is never deleted.

        After a crash the delete is repeated, and the FlowFile goes on once.""")
@Example(title = "Empty a partition before it is loaded again", yaml = "path: /warehouse/orders/day=${day}/*")
public final class DeleteHDFS implements Task, Source, AutoCloseable, Connectable {
    public record Settings(
            @Doc("What to delete. Its text may hold `*`, `?`, `[a-z]` and `{a,b}`.")
            Expression path,

            @Doc("Whether a directory goes with all that it holds. If not, one that holds anything is a failure.")
            @Default("true")
            boolean recursive,

            @Doc("How to reach HDFS.") @Default("{}") HadoopAccess hadoop)
            implements Checked, Batching {
        @Override
        public void check(Findings findings) {
            FileStores.checkAddress("path", path.source(), findings);
            hadoop.check(findings);
        }

        /** A path made from a FlowFile's own name is a tidying up, not the emptying of a shared directory. */
        @Override
        public Role batching() {
            return path.reads(Locations.FILENAME) ? Role.NONE : Role.OVERWRITES;
        }
    }

    private final Settings settings;
    private final Context context;
    private final FileStores stores;

    public DeleteHDFS(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
        this.stores = new FileStores(context, settings.hadoop(), FileStores.BarePaths.DEFAULT_FS);
    }

    @Override
    public void tryConnections(Trials trials) {
        new PathTrials(trials, stores).deletionsIn("path", settings.path());
    }

    @Override
    public void run() {
        try (Transaction transaction = context.begin()) {
            transaction.take().ifPresent(flowFile -> attempt(flowFile, transaction));
            transaction.commitAndWait();
        }
    }

    @Override
    public Poll poll() {
        try (Transaction transaction = context.begin()) {
            attempt(transaction.create(Map.of(), transaction.content(new byte[0])), transaction);
            transaction.commitAndWait();
        }
        return Poll.DONE;
    }

    @Override
    public void close() throws IOException {
        stores.close();
    }

    private void attempt(FlowFile flowFile, Transaction transaction) {
        Attempts.attempt("delete " + settings.path().source(), flowFile, transaction, () -> {
            Place glob = stores.resolve(WholePath.evaluate(settings.path(), flowFile, Glob::escape));
            if (glob.name().isEmpty()) {
                throw new DataException(glob + " is the root, which is never deleted. Correct 'path'.");
            }
            FileStore store = stores.of(glob);
            List<FileStore.Entry> found = Glob.expand(glob, store);
            FlowFile described = flowFile;
            for (FileStore.Entry entry : found) {
                Place place = entry.place();
                delete(entry, store);
                transaction.count("deleted", 1);
                described = flowFile.with(Map.of(
                        "hdfs.filename",
                        place.name(),
                        "hdfs.path",
                        Locations.shortest(place.parent(), stores),
                        Locations.URL,
                        place.uri()));
            }
            context.log().debug(glob + " named " + found.size() + " file(s) or directories, which were deleted.");
            transaction.route(described, "success");
        });
    }

    private void delete(FileStore.Entry entry, FileStore store) throws IOException {
        Place place = entry.place();
        if (settings.recursive()) {
            store.deleteTree(place);
        } else if (entry.isDirectory() && !store.list(place).isEmpty()) {
            throw new DataException(place + " is not empty. Set 'recursive' to delete all that it holds.");
        } else {
            store.delete(place);
        }
        store.syncDirectory(place.parent());
    }
}
