package dev.millrace.processors.files.folder;

import dev.millrace.api.Context;
import dev.millrace.api.Reading;
import dev.millrace.api.Source.Poll;
import dev.millrace.api.State;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.FirstPosition;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A folder into which finished files are dropped, as a queue of those still to be taken. One listing serves until all
 * its files are taken, so the work grows with their number and not with its square.
 */
public final class Inbox implements AutoCloseable {
    private final Context context;
    private final Folder folder;
    private final Rules rules;
    private final Ledger ledger;
    private final Removals removals;
    private final FolderWatch watch;
    private final Readiness readiness;
    private final Pace pace = new Pace();
    private final Deque<FolderFile> queue = new ArrayDeque<>();
    private final Set<String> removalTried = new HashSet<>();
    private @Nullable Boolean local;
    private volatile Optional<Reading.Lag> lag = Optional.empty();
    private boolean stale;

    /** What a source decides about the files in its folder. */
    public interface Rules {
        /** Whether a file belongs to the source, by its path inside the folder. It is called on any thread. */
        boolean matches(Path relative);

        /** Whether a file that has not been taken in its present version is to be taken now. */
        boolean accepts(FolderFile file, Ledger.@Nullable Entry known);

        /** How a file that has been taken leaves the folder, if it does. */
        Optional<Removal> removal(FolderFile file);

        Comparator<FolderFile> order();

        FirstPosition start();

        Duration quietPeriod();

        boolean readsLines();

        /** Notes what was done with these files before the source's first start. */
        default void adopt(Listing listing, Ledger ledger, State state) throws IOException {}
    }

    public Inbox(Context context, Folder folder, Rules rules) {
        this.context = context;
        this.folder = folder;
        this.rules = rules;
        ledger = new Ledger(folder);
        removals = new Removals(context, this::forget);
        Predicate<Path> matters = path -> rules.matches(folder.root().relativize(path));
        watch = new FolderWatch(context, matters);
        readiness = new Readiness(rules.quietPeriod(), rules.readsLines(), watch, context.log());
        context.observe(() -> lag);
    }

    public Ledger ledger() {
        return ledger;
    }

    public void recover() throws IOException {
        queue.clear();
        removalTried.clear();
        local = null;
        try (Transaction transaction = context.begin()) {
            ledger.load(transaction.state());
        }
        removals.recover();
    }

    /** Whether the two stamps can be of one file. On a network mount, a key says nothing. */
    public boolean mayBeOneFile(FileStamp known, FileStamp found) {
        return known.key().equals(found.key()) || !isLocal();
    }

    /** Lists the folder if the queue is empty. It is called with no transaction open. */
    public void refill() throws IOException {
        if (!queue.isEmpty()) {
            return;
        }
        stale = pace.isResting();
        if (stale) {
            return;
        }
        removals.complete();
        watch.takeChange();
        isLocal();
        pace.begin();
        Listing listing = folder.list(rules::matches);
        List<FolderFile> wanted = new ArrayList<>();
        try (Transaction transaction = context.begin()) {
            reconcile(listing, transaction.state());
            for (FolderFile file : listing.files()) {
                if (isWanted(file, transaction.state())) {
                    wanted.add(file);
                }
            }
            transaction.commit();
        }
        pace.end();
        watch.watch(listing.folders());
        Comparator<FolderFile> halfReadFirst = Comparator.comparing(file -> !isHalfRead(file));
        readiness.finished(wanted, isLocal()).stream()
                .sorted(halfReadFirst.thenComparing(rules.order()))
                .forEach(queue::add);
    }

    /** The next file that is still as it was listed. */
    public Optional<FolderFile> next() throws IOException {
        for (FolderFile file = queue.poll(); file != null; file = queue.poll()) {
            if (FileStamp.of(file.path()).equals(Optional.of(file.stamp()))) {
                return Optional.of(file);
            }
            lookAgain();
        }
        return Optional.empty();
    }

    /** Asks for another listing in this firing, because a file has changed since the last. */
    public void lookAgain() {
        stale = true;
    }

    /** Notes that all of a file is in this transaction or an earlier one. */
    public void taken(State state, FolderFile file, Ledger.Entry entry) {
        ledger.put(state, file.name(), entry);
        planRemoval(state, file);
    }

    /**
     * Removes the files that are due, after the source's transaction has committed, and says what is left.
     *
     * @param reading whether the source is in the middle of a file
     */
    public Poll endPoll(boolean reading) throws IOException {
        boolean more = reading || !queue.isEmpty();
        lag = Optional.of(new Reading.Lag(queue.size() + (reading ? 1L : 0L), Reading.Lag.Unit.FILES));
        if (!more || removals.isDue()) {
            removals.complete();
        }
        if (more) {
            return Poll.MORE;
        }
        return stale || readiness.isWaiting() ? Poll.SOON : Poll.DONE;
    }

    /** Removes the files that have been taken, on a clean stop. */
    public void stop() throws IOException {
        removals.complete();
    }

    private boolean isLocal() {
        if (local == null) {
            local = folder.isLocal();
        }
        return local;
    }

    private void reconcile(Listing listing, State state) throws IOException {
        if (!ledger.hasStarted(state)) {
            rules.adopt(listing, ledger, state);
        }
        ledger.start(state, listing, rules.start());
        Map<FileStamp, String> formerNames = new HashMap<>();
        Map<String, Ledger.Entry> missing = new HashMap<>(ledger.forgetMissing(state, listing));
        missing.forEach((name, entry) -> formerNames.put(entry.stamp(), name));
        removalTried.removeAll(missing.keySet());
        for (FolderFile file : listing.files()) {
            Ledger.Entry renamed = missing.isEmpty() ? null : missing.remove(formerNames.get(file.stamp()));
            if (renamed != null) {
                ledger.put(state, file.name(), renamed);
            }
        }
        missing.forEach((name, entry) -> {
            if (entry.status() == Ledger.Status.READING) {
                context.log()
                        .warn(folder.resolve(name) + " was removed when only its first "
                                + entry.mark().offset() + " bytes had been read.");
            }
        });
    }

    private boolean isWanted(FolderFile file, State state) {
        Ledger.Entry known = ledger.get(file.name());
        if (known == null || !known.stamp().sameVersion(file.stamp())) {
            return rules.accepts(file, null);
        }
        if (known.status() == Ledger.Status.SKIPPED) {
            return false;
        }
        if (known.status() != Ledger.Status.TAKEN) {
            return rules.accepts(file, known);
        }
        // A file that stays may be restored or synced under a new key. One that was to go has been dropped again.
        if (!mayBeOneFile(known.stamp(), file.stamp()) && rules.removal(file).isPresent()) {
            return rules.accepts(file, null);
        }
        if (!removalTried.contains(file.name())) {
            planRemoval(state, file);
        }
        return false;
    }

    private boolean isHalfRead(FolderFile file) {
        Ledger.Entry known = ledger.get(file.name());
        return known != null && known.status() == Ledger.Status.READING;
    }

    private void planRemoval(State state, FolderFile file) {
        rules.removal(file).ifPresent(removal -> {
            removalTried.add(file.name());
            removals.plan(state, removal);
        });
    }

    private void forget(State state, String name) {
        ledger.remove(state, name);
        removalTried.remove(name);
    }

    @Override
    public void close() throws IOException {
        watch.close();
    }
}
