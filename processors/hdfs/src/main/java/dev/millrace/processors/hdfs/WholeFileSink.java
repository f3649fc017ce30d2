package dev.millrace.processors.hdfs;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Sink;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.Backfilled;
import dev.millrace.delivery.stage.Conflict;
import dev.millrace.delivery.stage.WholeFiles;
import dev.millrace.delivery.store.FileStores;
import dev.millrace.delivery.store.HadoopAccess;
import dev.millrace.delivery.store.PathTemplate;
import dev.millrace.delivery.store.PathTrials;
import dev.millrace.delivery.store.Place;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** Puts one file for each FlowFile in a directory, with its owner and attributes. {@link WholeFiles} says what a crash leaves. */
abstract class WholeFileSink implements Sink, AutoCloseable, Connectable {
    /** The settings that say where and how a file is put. */
    interface Destination extends Backfilled {
        Expression directory();

        Conflict conflict();

        Optional<Umask> umask();

        Optional<Expression> owner();

        Optional<Expression> group();

        @Override
        default Part inBackfill() {
            return conflict().inBackfill();
        }
    }

    private final Destination settings;
    private final FileStores stores;
    private final PathTemplate directory;
    private final Ownership ownership;
    private final WholeFiles files;

    WholeFileSink(Destination settings, HadoopAccess access, Context context) {
        HadoopAccess masked =
                settings.umask().map(umask -> umask.appliedTo(access)).orElse(access);
        this.settings = settings;
        stores = new FileStores(context, masked, FileStores.BarePaths.DEFAULT_FS);
        directory = PathTemplate.of(settings.directory(), stores);
        ownership = new Ownership(context, stores, settings.owner(), settings.group());
        files = new WholeFiles(context, stores);
    }

    @Override
    public void tryConnections(Trials trials) {
        new PathTrials(trials, stores).target("directory", settings.directory());
    }

    /** The file's name, given the FlowFile's own. */
    String name(String filename) {
        return filename;
    }

    /** Writes the file's bytes, and gives the version of the FlowFile that goes on. */
    abstract FlowFile write(FlowFile flowFile, OutputStream out, Transaction transaction) throws IOException;

    @Override
    public void recover() {
        files.recover();
    }

    @Override
    public void prepare(Transaction transaction) {
        files.prepare(transaction, settings.conflict(), new Author());
    }

    @Override
    public void publish(Transaction transaction) {
        files.publish(transaction);
    }

    @Override
    public void close() throws IOException {
        stores.close();
    }

    private final class Author implements WholeFiles.Author {
        @Override
        public Place target(FlowFile flowFile) throws IOException {
            String filename = flowFile.attributes()
                    .getOrDefault(Locations.FILENAME, flowFile.id().toString());
            Place target = stores.resolve(directory.resolve(Expression.Scope.of(flowFile)), name(filename));
            ownership.makeDirectory(target.parent(), flowFile);
            return target;
        }

        @Override
        public FlowFile write(FlowFile flowFile, Place target, OutputStream out, Transaction transaction)
                throws IOException {
            return WholeFileSink.this.write(flowFile, out, transaction).with(Locations.ofDelivered(target, stores));
        }

        @Override
        public void finish(FlowFile flowFile, Place temporary) throws IOException {
            ownership.apply(temporary, flowFile);
        }

        @Override
        public FlowFile ignored(FlowFile flowFile, Place target) throws IOException {
            return flowFile.with(Locations.ofDelivered(target, stores));
        }
    }
}
