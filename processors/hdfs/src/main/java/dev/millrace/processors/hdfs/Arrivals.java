package dev.millrace.processors.hdfs;

import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.Source.Poll;
import dev.millrace.api.State;
import dev.millrace.api.Transaction;
import dev.millrace.delivery.stage.Staging;
import dev.millrace.delivery.store.Faults;
import dev.millrace.delivery.store.FileStore;
import dev.millrace.delivery.store.FileStore.Entry;
import dev.millrace.delivery.store.FileStores;
import dev.millrace.delivery.store.Place;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Hands each version of each file in a directory to a source, once.
 *
 * <p>Invariant: the state names the version of every file that was taken and is still there, and the commit that takes a
 * file writes that entry. Nothing goes by a time of last listing, so an old file that is moved in late is not missed.
 */
final class Arrivals {
    private static final String TAKEN = "taken/";

    private final Selection selection;
    private final Context context;
    private final FileStores stores;
    private final Deque<Entry> due = new ArrayDeque<>();

    /** What was last said of each file or directory in trouble, so that it is not said at every poll. */
    private final Map<Place, String> complaints = new HashMap<>();

    /** What a source does with files. */
    interface Taker {
        /** Routes a FlowFile for a file, and says how much of a commit that fills, from 0 to 1. */
        double take(Entry file, Transaction transaction) throws IOException;

        /** Called once the taking of this version is durable, and again at each listing that still finds it. */
        default void taken(Entry file) throws IOException {}
    }

    Arrivals(Selection selection, Context context, FileStores stores) {
        this.selection = selection;
        this.context = context;
        this.stores = stores;
    }

    void recover() {
        due.clear();
    }

    Poll poll(Taker taker) {
        List<Entry> taken = new ArrayList<>();
        try (Transaction transaction = context.begin()) {
            if (due.isEmpty()) {
                taken.addAll(survey(transaction.state()));
            }
            for (double filled = 0; filled < 1 && !due.isEmpty(); ) {
                Entry file = due.remove();
                try {
                    if (!stores.of(file.place()).isBeingWritten(file.place())) {
                        filled += taker.take(file, transaction);
                        transaction.state().put(TAKEN + file.place().uri(), Locations.version(file));
                        taken.add(file);
                    }
                } catch (NoSuchFileException e) {
                    context.log().debug(file.place() + " has gone or changed since it was listed.");
                } catch (AccessDeniedException e) {
                    complain(file.place(), "A file is left where it is: " + Faults.describe(e));
                } catch (DataException e) {
                    complain(file.place(), "A file is left where it is: " + e.getMessage());
                }
            }
            transaction.commitAndWait();
            release(taken, taker);
        } catch (IOException e) {
            throw Faults.unavailable("take files from " + selection.directory(), e);
        }
        return due.isEmpty() ? Poll.DONE : Poll.MORE;
    }

    /** A file's directory below the one that is listed, with no slash at either end. */
    String folderOf(Entry file) throws IOException {
        return relative(file.place().parent(), stores.resolve(selection.directory()));
    }

    private void release(List<Entry> taken, Taker taker) throws IOException {
        for (Entry file : taken) {
            try {
                taker.taken(file);
            } catch (AccessDeniedException e) {
                complain(file.place(), "A file was taken, and stays where it is: " + Faults.describe(e));
            }
        }
    }

    /** Queues what is due, forgets what is gone, and gives the files that were taken before. */
    private List<Entry> survey(State state) throws IOException {
        Place root = stores.resolve(selection.directory());
        List<Entry> files = new ArrayList<>();
        Set<Place> unread = new HashSet<>();
        walk(root, root, files, unread);
        files.sort(Comparator.comparing(Entry::modified)
                .thenComparing(file -> file.place().path()));
        Map<String, String> known = new HashMap<>(state.withPrefix(TAKEN));
        List<Entry> taken = new ArrayList<>();
        Set<Place> present = new HashSet<>(unread);
        Instant now = context.clock().instant();
        for (Entry file : files) {
            present.add(file.place());
            if (Locations.version(file).equals(known.remove(TAKEN + file.place().uri()))) {
                taken.add(file);
            } else if (context.backfill()
                    .map(day -> day.includes(relative(file.place(), root), file.modified()))
                    .orElseGet(() -> selection.isOfAge(file.modified(), now))) {
                due.add(file);
            }
        }
        for (String key : known.keySet()) {
            Place gone = Place.ofUri(key.substring(TAKEN.length())).orElseThrow();
            if (unread.stream().noneMatch(gone::isWithin)) {
                state.remove(key);
            }
        }
        complaints.keySet().retainAll(present);
        return taken;
    }

    private void walk(Place directory, Place root, List<Entry> files, Set<Place> unread) throws IOException {
        FileStore store = stores.of(directory);
        for (Entry entry : store.list(directory)) {
            if (!isWanted(entry, root)) {
                continue;
            }
            if (!entry.isDirectory()) {
                files.add(entry);
                continue;
            }
            try {
                walk(entry.place(), root, files, unread);
            } catch (NoSuchFileException e) {
                context.log().debug(entry.place() + " has gone since it was listed.");
            } catch (AccessDeniedException e) {
                unread.add(entry.place());
                complain(entry.place(), "A directory is passed over: " + Faults.describe(e));
            }
        }
    }

    private boolean isWanted(Entry entry, Place root) {
        Place place = entry.place();
        String name = place.name();
        // `hdfs dfs -put` writes under that ending, and renames.
        if (Staging.isTemporary(name) || name.endsWith("._COPYING_") || (name.startsWith(".") && !selection.hidden())) {
            return false;
        }
        if (entry.isDirectory()) {
            return selection.subfolders()
                    && (selection.match() != Selection.Match.EVERY_NAME || selection.matchesAny(name));
        }
        return selection.match() == Selection.Match.PATH
                ? selection.matchesAny(relative(place, root), place.path(), place.uri())
                : selection.matchesAny(name);
    }

    private void complain(Place place, String message) {
        if (!message.equals(complaints.put(place, message))) {
            context.log().error(message);
        }
    }

    private static String relative(Place place, Place root) {
        return place.path().substring(root.path().length()).replaceFirst("^/", "");
    }
}
