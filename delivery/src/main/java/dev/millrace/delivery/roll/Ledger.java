package dev.millrace.delivery.roll;

import dev.millrace.api.Context;
import dev.millrace.api.State;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.DataSize;
import dev.millrace.delivery.stage.Staging;
import dev.millrace.delivery.store.FileStore;
import dev.millrace.delivery.store.FileStores;
import dev.millrace.delivery.store.Place;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * What the processor's state says of its temporary files, and their publication.
 *
 * <p>Invariant: data that has left its queue lies, synced, within the recorded length of a temporary file, or in a
 * published one. The commit that takes the data records that length. So a crash leaves, for each temporary file:
 *
 * <ul>
 *   <li>no entry: nothing in it was committed, and it is deleted;
 *   <li>an open entry: it is cut to the recorded length, and the entry becomes a closed one;
 *   <li>a closed entry, which is the intent to rename it: it is renamed if it is still there. The entry goes only after
 *       the directory is synced.
 * </ul>
 */
final class Ledger {
    private static final String OPEN = "open/";
    private static final String CLOSED = "closed/";
    private static final String LAST_PUBLISHED = "last-published";

    private final Context context;
    private final FileStores stores;
    private final String node;
    private final Staging staging;
    private final Leftovers leftovers;
    private final Set<Place> withNewNames = new HashSet<>();
    private long lastNumber;

    Ledger(Context context, FileStores stores) {
        this.context = context;
        this.stores = stores;
        // A local or NFS rename may replace a file, so two nodes must never want the same name.
        this.node = context.isInCluster() ? "-" + context.id() : "";
        this.staging = new Staging(context, stores);
        this.leftovers = new Leftovers(context.log(), stores);
    }

    /** The time in milliseconds, but always more than the one before, even if the clock is set back. */
    long nextNumber(Instant now) {
        lastNumber = Math.max(lastNumber + 1, now.toEpochMilli());
        return lastNumber;
    }

    /** The place for a new temporary file, which recovery will find whether or not it gets an entry. */
    Place reserve(Series series, long number) throws IOException {
        staging.claim(series.directory());
        leftovers.report(series);
        withNewNames.add(series.directory());
        return staging.temporary(series.directory(), Long.toString(number));
    }

    void syncNewNames() throws IOException {
        staging.sync(withNewNames);
        withNewNames.clear();
    }

    void recordOpen(Entry entry, State state) {
        state.put(OPEN + entry.number(), entry.format());
    }

    void recordClosed(Entry entry, State state) {
        state.remove(OPEN + entry.number());
        state.put(CLOSED + entry.number(), entry.format());
    }

    /** Renames the closed files, whose entries must be durable, in the order in which they were opened. */
    void publish(Transaction transaction, List<Series> stillOpen) throws IOException {
        State state = transaction.state();
        List<Entry> closed = entries(state, CLOSED);
        Set<Place> directories = new HashSet<>();
        long published = lastPublished(state);
        for (Entry entry : closed) {
            published = rename(entry, Math.max(entry.number(), published + 1));
            directories.add(entry.series().directory());
            state.remove(CLOSED + entry.number());
            transaction.count("files", 1);
            transaction.count("bytes", entry.length());
        }
        if (!closed.isEmpty()) {
            staging.sync(directories);
            state.put(LAST_PUBLISHED, Long.toString(published));
        }
        Set<Place> inUse = new HashSet<>();
        stillOpen.forEach(series -> inUse.add(series.directory()));
        staging.releaseExcept(inUse, state);
    }

    /** Leaves only temporary files that are whole and have closed entries, ready to be published. */
    void recover(State state) throws IOException {
        withNewNames.clear();
        List<Entry> open = entries(state, OPEN);
        Queue<Entry> kept = new ConcurrentLinkedQueue<>();
        // HDFS takes seconds to recover each file, and hundreds may be open.
        try (Syncs syncs = new Syncs(context.path())) {
            for (Entry entry : open) {
                syncs.start(() -> cutBack(entry).ifPresent(kept::add));
            }
            syncs.await();
        }
        open.forEach(entry -> state.remove(OPEN + entry.number()));
        kept.forEach(entry -> recordClosed(entry, state));
        Set<Place> intended = new HashSet<>();
        lastNumber = Math.max(lastNumber, lastPublished(state));
        for (Entry entry : entries(state, CLOSED)) {
            intended.add(temporary(entry));
            lastNumber = Math.max(lastNumber, entry.number());
        }
        staging.sweep(intended, state);
    }

    private Optional<Entry> cutBack(Entry entry) throws IOException {
        Place temporary = temporary(entry);
        try {
            long length = stores.of(temporary).truncate(temporary, entry.length());
            if (length < entry.length()) {
                context.log()
                        .error(
                                temporary + " has " + length + " of the " + entry.length() + " bytes that were "
                                        + "synced to it, so something else has cut it. What is left is published. Send the rest again.");
            }
            return Optional.of(new Entry(entry.number(), entry.series(), length, entry.events()));
        } catch (NoSuchFileException e) {
            context.log()
                    .error(
                            temporary + " was removed before it was published, with " + entry.events() + " events in "
                                    + "it. Send them again, and keep other programs away from files whose names start with a dot.");
            return Optional.empty();
        }
    }

    /** Publishes under the first free number from that one on, and returns it. */
    private long rename(Entry entry, long first) throws IOException {
        Place temporary = temporary(entry);
        FileStore store = stores.of(temporary);
        for (long number = first; ; number++) {
            Place target = entry.series().file(number, node);
            try {
                store.rename(temporary, target);
            } catch (FileAlreadyExistsException | NoSuchFileException e) {
                if (store.status(temporary).isPresent()) {
                    if (e instanceof NoSuchFileException) {
                        throw e;
                    }
                    continue;
                }
                if (store.status(target).isEmpty()) {
                    context.log()
                            .warn(target + " is not there, and neither is its temporary file. It counts as "
                                    + "published and since taken away.");
                    return number;
                }
            }
            context.log()
                    .info("Published " + target + ": " + entry.events()
                            + (entry.events() == 1 ? " event, " : " events, ") + new DataSize(entry.length()).rounded()
                            + ".");
            return number;
        }
    }

    private Place temporary(Entry entry) {
        return staging.temporary(entry.series().directory(), Long.toString(entry.number()));
    }

    private static long lastPublished(State state) {
        return state.get(LAST_PUBLISHED).map(Long::parseLong).orElse(0L);
    }

    private static List<Entry> entries(State state, String prefix) {
        List<Entry> entries = new ArrayList<>();
        state.withPrefix(prefix).values().forEach(text -> entries.add(Entry.parse(text)));
        entries.sort(Comparator.comparingLong(Entry::number));
        return entries;
    }

    /** One temporary file, with how much of it counts. */
    record Entry(long number, Series series, long length, long events) {
        /** Fields are parted by slashes, which only the last one can hold. */
        static Entry parse(String text) {
            String[] fields = text.split("/", 6);
            Series series = new Series(Place.ofUri(fields[5]).orElseThrow(), fields[3], fields[4]);
            return new Entry(Long.parseLong(fields[0]), series, Long.parseLong(fields[1]), Long.parseLong(fields[2]));
        }

        String format() {
            return number + "/" + length + "/" + events + "/" + series.prefix() + "/" + series.suffix() + "/"
                    + series.directory().uri();
        }
    }
}
