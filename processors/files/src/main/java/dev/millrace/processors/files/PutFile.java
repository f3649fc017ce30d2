package dev.millrace.processors.files;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Sink;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.Backfilled;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Min;
import dev.millrace.delivery.stage.Conflict;
import dev.millrace.delivery.stage.WholeFiles;
import dev.millrace.delivery.store.FileStores;
import dev.millrace.delivery.store.HadoopAccess;
import dev.millrace.delivery.store.PathTrials;
import dev.millrace.delivery.store.Place;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes each FlowFile as a local file. {@link WholeFiles} says what a crash leaves. */
@Processor
@Doc("""
        Writes each FlowFile as a file named by its `filename` attribute, or by its UUID if it has none. A name with a \
        slash goes to `failure`, as does a value that would put `..` in the folder's path. A full or failing disk makes \
        the data wait.

        Exactly once: a file is written under a hidden name, synced, recorded and then renamed, so readers never see \
        part of one, and a crash neither loses it nor writes it twice.""")
@Example(title = "A folder for each day", yaml = """
        directory: /data/out/${now():format('yyyy-MM-dd')}
        conflict: replace""")
public final class PutFile implements Sink, Connectable {
    public record Settings(
            @Doc("The folder to write in.") Expression directory,

            @Doc("If the file exists: go to `failure`, replace it, leave it and go to `success`, or add to its end.")
            @Default("fail")
            Conflict conflict,

            @Doc("Whether to make a missing folder. If not, the FlowFile goes to `failure`.") @Default("true")
            boolean createDirectories,

            @Doc("A FlowFile goes to `failure` if its folder already holds this many files.") @Min("1")
            Optional<Integer> maxFiles,

            @Doc("The file's modification time, such as `2024-05-01T09:00:00+0900`.")
            Optional<Expression> modified,

            @Doc("The file's permissions, such as `rw-r-----` or `640`. A folder made for it gets the like.")
            Optional<Expression> permissions,

            @Doc("The owner of the file, and of a folder made for it.")
            Optional<Expression> owner,

            @Doc("The group of the file, and of a folder made for it.")
            Optional<Expression> group)
            implements Checked, Backfilled {
        @Override
        public Part inBackfill() {
            return conflict.inBackfill();
        }

        @Override
        public void check(Findings findings) {
            check("modified", modified, PutFile::time, findings);
            check("permissions", permissions, Permissions::read, findings);
            if (directory
                    .constant()
                    .flatMap(Place::ofUri)
                    .filter(place -> !place.isLocal())
                    .isPresent()) {
                findings.error(
                        "directory",
                        "'directory' is '" + directory.source() + "', which is not on this machine. Use PutHDFS.");
            }
        }

        private static void check(String name, Optional<Expression> value, Consumer<String> reader, Findings findings) {
            try {
                value.flatMap(Expression::constant).ifPresent(reader);
            } catch (DataException e) {
                findings.error(name, String.valueOf(e.getMessage()));
            }
        }
    }

    private final Settings settings;
    private final FileStores stores;
    private final WholeFiles files;

    public PutFile(Settings settings, Context context) {
        this.settings = settings;
        stores = new FileStores(context, HadoopAccess.DEFAULT, FileStores.BarePaths.LOCAL);
        files = new WholeFiles(context, stores);
    }

    @Override
    public void tryConnections(Trials trials) {
        PathTrials paths = new PathTrials(trials, stores);
        if (settings.createDirectories()) {
            paths.target("directory", settings.directory());
        } else {
            paths.existing("directory", settings.directory(), AccessMode.WRITE);
        }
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
    public void recover() {
        files.recover();
    }

    private static FileTime time(String text) {
        try {
            boolean offsetHasColon = text.matches(".*([+-]\\d\\d:\\d\\d|Z)");
            return FileTime.from(
                    (offsetHasColon ? OffsetDateTime.parse(text) : OffsetDateTime.parse(text, FileAttributes.TIME))
                            .toInstant());
        } catch (DateTimeParseException e) {
            throw new DataException("'modified' is '" + text + "'. Write, for example, '2024-05-01T09:00:00+0900'.", e);
        }
    }

    /** A setting's value for a FlowFile. As in NiFi, an empty one is as good as none. */
    private static Optional<String> value(Optional<Expression> setting, FlowFile flowFile) {
        return setting.map(expression -> expression.evaluate(flowFile).strip()).filter(text -> !text.isEmpty());
    }

    private final class Author implements WholeFiles.Author {
        @Override
        public Place target(FlowFile flowFile) throws IOException {
            Place folder = LocalPaths.resolve(settings.directory(), flowFile, stores);
            Place target = stores.resolve(
                    folder,
                    flowFile.attributes().getOrDefault("filename", flowFile.id().toString()));
            makeIfMissing(folder, flowFile);
            if (settings.maxFiles().isPresent()) {
                checkRoom(folder.toLocalPath(), settings.maxFiles().get());
            }
            return target;
        }

        private void makeIfMissing(Place folder, FlowFile flowFile) throws IOException {
            if (Files.isDirectory(folder.toLocalPath())) {
                return;
            }
            if (!settings.createDirectories()) {
                throw new DataException(
                        "There is no folder " + folder + ". Make it, or set 'create-directories' to true.");
            }
            Optional<Permissions> permissions =
                    value(settings.permissions(), flowFile).map(Permissions::read);
            makeIfMissing(folder.parent(), flowFile);
            stores.of(folder).createDirectories(folder);
            if (permissions.isPresent()) {
                Files.setPosixFilePermissions(
                        folder.toLocalPath(), permissions.get().ofFolder());
            }
            setOwner(folder, flowFile);
        }

        /** Staged files lie in the folder too, so those of this batch are counted. */
        private void checkRoom(Path folder, int most) throws IOException {
            try (Stream<Path> entries = Files.list(folder)) {
                if (entries.filter(entry -> !Files.isDirectory(entry))
                                .limit(most)
                                .count()
                        == most) {
                    throw new DataException(
                            folder + " already holds " + most + " files. Remove some, or raise 'max-files'.");
                }
            }
        }

        @Override
        public FlowFile write(FlowFile flowFile, Place target, OutputStream out, Transaction transaction)
                throws IOException {
            try (InputStream in = flowFile.content().open()) {
                in.transferTo(out);
            }
            return flowFile;
        }

        @Override
        public void finish(FlowFile flowFile, Place temporary) throws IOException {
            Optional<FileTime> modified = value(settings.modified(), flowFile).map(PutFile::time);
            if (modified.isPresent()) {
                Files.setLastModifiedTime(temporary.toLocalPath(), modified.get());
            }
            Optional<Permissions> permissions =
                    value(settings.permissions(), flowFile).map(Permissions::read);
            if (permissions.isPresent()) {
                Files.setPosixFilePermissions(
                        temporary.toLocalPath(), permissions.get().ofFile());
            }
            setOwner(temporary, flowFile);
        }

        private void setOwner(Place place, FlowFile flowFile) throws IOException {
            Optional<String> owner = value(settings.owner(), flowFile);
            Optional<String> group = value(settings.group(), flowFile);
            if (owner.isPresent() || group.isPresent()) {
                stores.of(place).setOwner(place, owner, group);
            }
        }
    }
}
