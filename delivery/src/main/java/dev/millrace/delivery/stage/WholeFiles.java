package dev.millrace.delivery.stage;

import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.DataSize;
import dev.millrace.delivery.store.Faults;
import dev.millrace.delivery.store.FileStore;
import dev.millrace.delivery.store.FileStores;
import dev.millrace.delivery.store.Place;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Writes each FlowFile as one file, exactly once. A {@link dev.millrace.api.Sink} hands its three calls on to this.
 *
 * <p>Invariant: a FlowFile is held from the commit of its intent until its file is durably published, and while that
 * intent stands, the temporary file exists, whole and synced, if and only if the file is not yet published. A crash
 * before the intent leaves the FlowFile in its queue, and a temporary file that recovery deletes. After it, recovery
 * renames what is still there. An append first commits the length of its target, so that a repeat can cut back to it.
 */
public final class WholeFiles {
    private static final String BIN = "staged";
    private static final String INTENT = "whole-file/";
    private static final String APPEND_AT = "append-at/";
    private static final String SUCCESS = "success";
    private static final int BATCH_COUNT = 500;
    private static final long BATCH_BYTES = 256L << 20;
    private static final int BUFFER_BYTES = 64 << 10;

    private final Context context;
    private final FileStores stores;
    private final Staging staging;

    /** What one processor makes of a FlowFile. A {@link DataException} or a refusal sends that one to failure. */
    public interface Author {
        /** Where the file goes. Its directory is made if it is missing. */
        Place target(FlowFile flowFile) throws IOException;

        /** Writes the file, and gives the version of the FlowFile that goes to {@code success} once it is published. */
        FlowFile write(FlowFile flowFile, Place target, OutputStream out, Transaction transaction) throws IOException;

        /** Sets the owner, permissions or times of the finished file, before it is published. */
        default void finish(FlowFile flowFile, Place temporary) throws IOException {}

        /** The version of a FlowFile that goes to {@code success} when its target exists and is left alone. */
        default FlowFile ignored(FlowFile flowFile, Place target) throws IOException {
            return flowFile;
        }
    }

    public WholeFiles(Context context, FileStores stores) {
        this.context = context;
        this.stores = stores;
        this.staging = new Staging(context, stores);
    }

    /** Takes a batch of input and stages it. */
    public void prepare(Transaction transaction, Conflict conflict, Author author) {
        Set<Place> directories = new HashSet<>();
        try {
            for (FlowFile flowFile : transaction.take(BATCH_COUNT, BATCH_BYTES)) {
                try {
                    stage(transaction, flowFile, conflict, author, directories);
                } catch (DataException e) {
                    transaction.fail(flowFile, String.valueOf(e.getMessage()));
                } catch (IOException e) {
                    if (!Faults.isRefusal(e)) {
                        throw e;
                    }
                    transaction.fail(flowFile, "Cannot write the file: " + Faults.describe(e));
                }
            }
            staging.sync(directories);
        } catch (IOException e) {
            throw Faults.unavailable("write files" + (directories.isEmpty() ? "" : " in " + directories), e);
        }
    }

    /** Publishes what is staged, and routes its FlowFiles. */
    public void publish(Transaction transaction) {
        Set<Place> directories = new HashSet<>();
        try {
            for (FlowFile flowFile : transaction.takeHeld(BIN, Integer.MAX_VALUE)) {
                Intent intent = Intent.parse(
                        transaction.state().get(INTENT + flowFile.id()).orElseThrow());
                directories.add(intent.target().parent());
                publish(transaction, flowFile, intent);
                transaction.state().remove(INTENT + flowFile.id());
            }
            staging.sync(directories);
        } catch (IOException e) {
            throw Faults.unavailable("publish files in " + directories, e);
        }
        staging.releaseExcept(Set.of(), transaction.state());
    }

    /** Deletes what was never committed, and publishes what was. */
    public void recover() {
        try (Transaction transaction = context.begin()) {
            Set<Place> intended = new HashSet<>();
            for (Map.Entry<String, String> entry :
                    transaction.state().withPrefix(INTENT).entrySet()) {
                Place directory = Intent.parse(entry.getValue()).target().parent();
                intended.add(staging.temporary(directory, entry.getKey().substring(INTENT.length())));
            }
            staging.sweep(intended, transaction.state());
            publish(transaction);
            transaction.commitAndWait();
        } catch (IOException e) {
            throw Faults.unavailable("reach the files that were being written", e);
        }
    }

    private void stage(
            Transaction transaction, FlowFile flowFile, Conflict conflict, Author author, Set<Place> directories)
            throws IOException {
        Place target = author.target(flowFile);
        FileStore store = stores.of(target);
        if (List.of(Conflict.FAIL, Conflict.IGNORE).contains(conflict)
                && store.status(target).isPresent()) {
            settleConflict(
                    transaction,
                    conflict == Conflict.IGNORE ? author.ignored(flowFile, target) : flowFile,
                    new Intent(conflict, target));
            return;
        }
        staging.claim(target.parent());
        directories.add(target.parent());
        Place temporary = staging.temporary(target.parent(), flowFile.id().toString());
        FileStore.Output output = store.create(temporary, FileStore.Layout.WHOLE);
        try (output) {
            OutputStream buffered = new BufferedOutputStream(output, BUFFER_BYTES) {
                @Override
                public void close() {
                    // A format's writer may close its stream, which must stay open for the sync.
                }
            };
            FlowFile written = author.write(flowFile, target, buffered, transaction);
            buffered.flush();
            output.complete();
            author.finish(written, temporary);
            transaction.hold(written, BIN);
            transaction.state().put(INTENT + written.id(), new Intent(conflict, target).format());
        } catch (DataException | IOException e) {
            if (!(e instanceof IOException fault) || Faults.isRefusal(fault)) {
                store.delete(temporary);
            }
            throw e;
        }
    }

    private void publish(Transaction transaction, FlowFile flowFile, Intent intent) throws IOException {
        Place target = intent.target();
        FileStore store = stores.of(target);
        Place temporary = staging.temporary(target.parent(), flowFile.id().toString());
        String refusalKey = "refused/" + flowFile.id();
        Optional<String> refusal = transaction.state().get(refusalKey);
        if (refusal.isEmpty()) {
            try {
                moveIntoPlace(store, temporary, intent, flowFile);
            } catch (IOException e) {
                if (!Faults.isRefusal(e)) {
                    throw e;
                }
                // Once the temporary file is gone, only this note tells a refusal from a publication.
                refusal = Optional.of(e instanceof FileAlreadyExistsException ? "" : Faults.describe(e));
                note(refusalKey, refusal.get());
            }
        }
        if (intent.conflict() == Conflict.APPEND) {
            transaction.state().remove(APPEND_AT + flowFile.id());
        }
        if (refusal.isEmpty()) {
            transaction.sent(flowFile, target.uri());
            transaction.count("files", 1);
            context.log()
                    .info("Published " + target + ", from "
                            + new DataSize(flowFile.content().size()).rounded() + " of input.");
            transaction.route(flowFile, SUCCESS);
            return;
        }
        store.delete(temporary);
        transaction.state().remove(refusalKey);
        if (refusal.get().isEmpty()) {
            settleConflict(transaction, flowFile, intent);
        } else {
            transaction.fail(flowFile, "Cannot publish " + target + ": " + refusal.get());
        }
    }

    private void moveIntoPlace(FileStore store, Place temporary, Intent intent, FlowFile flowFile) throws IOException {
        Place target = intent.target();
        if (store.status(temporary).isEmpty()) {
            if (store.status(target).isEmpty()) {
                context.log()
                        .warn(target + " is not there, and neither is its temporary file. It counts as published "
                                + "and since taken away.");
            }
        } else if (intent.conflict() == Conflict.REPLACE) {
            store.replace(temporary, target);
        } else if (intent.conflict() == Conflict.APPEND && store.status(target).isPresent()) {
            append(store, temporary, target, APPEND_AT + flowFile.id());
        } else {
            store.rename(temporary, target);
        }
    }

    private void append(FileStore store, Place temporary, Place target, String key) throws IOException {
        if (store.status(target).filter(FileStore.Entry::isDirectory).isPresent()) {
            throw new FileAlreadyExistsException(target.toString());
        }
        // The target may have been renamed into place a moment ago.
        store.syncDirectory(target.parent());
        Optional<String> start;
        try (Transaction transaction = context.begin()) {
            start = transaction.state().get(key);
        }
        long length = store.truncate(target, start.map(Long::parseLong).orElse(Long.MAX_VALUE));
        note(key, Long.toString(length));
        try (InputStream in = store.open(temporary);
                FileStore.Output out = store.append(target)) {
            in.transferTo(out);
            out.complete();
        }
        store.delete(temporary);
        // Else a repeat of this append would cut off the next one.
        store.syncDirectory(target.parent());
    }

    private void settleConflict(Transaction transaction, FlowFile flowFile, Intent intent) {
        if (intent.conflict() == Conflict.IGNORE) {
            context.log().info(intent.target() + " already exists, and is left as it is.");
            transaction.route(flowFile, SUCCESS);
        } else if (intent.conflict() == Conflict.FAIL) {
            transaction.fail(
                    flowFile,
                    intent.target() + " already exists. Remove it, or choose another way to settle conflicts.");
        } else {
            transaction.fail(flowFile, intent.target() + " is a directory, so a file cannot have that name.");
        }
    }

    private void note(String key, String value) {
        try (Transaction transaction = context.begin()) {
            transaction.state().put(key, value);
            transaction.commitAndWait();
        }
    }

    private record Intent(Conflict conflict, Place target) {
        static Intent parse(String text) {
            String[] parts = text.split(" ", 2);
            return new Intent(Conflict.valueOf(parts[0]), Place.ofUri(parts[1]).orElseThrow());
        }

        String format() {
            return conflict.name() + " " + target.uri();
        }
    }
}
