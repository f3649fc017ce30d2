package dev.millrace.processors.files.follow;

import dev.millrace.api.Log;
import dev.millrace.api.State;
import dev.millrace.api.UnavailableException;
import dev.millrace.processors.files.folder.Folder;
import dev.millrace.processors.files.folder.FolderFile;
import dev.millrace.processors.files.folder.FolderWatch;
import dev.millrace.processors.files.folder.Listing;
import dev.millrace.processors.files.follow.Followed.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Brings the roster into line with the folder. Most often files have only grown, which one listing shows. */
final class Survey {
    private static final String STARTED = "started";
    private static final String MOUNT = "mount";
    private static final Duration LOST_FILES_KEPT = Duration.ofMinutes(10);
    private static final int MOST_LISTINGS = 4;

    private final Folder folder;
    private final Following following;
    private final Roster roster;
    private final Handles handles;
    private final FolderWatch watch;
    private final Log log;
    private final Locator locator;
    private final Newcomers newcomers;
    private volatile Set<Path> followedPaths = Set.of();
    private boolean away;

    Survey(Folder folder, Following following, Roster roster, Handles handles, FolderWatch watch, Log log) {
        this.folder = folder;
        this.following = following;
        this.roster = roster;
        this.handles = handles;
        this.watch = watch;
        this.log = log;
        locator = new Locator(roster, handles, log);
        newcomers = new Newcomers(roster, following.scope(), following.maxAge(), log);
    }

    void forget() {
        newcomers.forget();
    }

    /** Whether a change to a file matters. It may be called on any thread. */
    boolean concerns(Path file) {
        return followedPaths.contains(file) || following.scope().includes(file);
    }

    /**
     * Says whether the folder is there to be read.
     *
     * @throws MovedException if it changed meanwhile; what was found until then holds
     */
    boolean run(State state) throws IOException {
        notePaths();
        Optional<Listing> listing = listConcerned(state);
        if (listing.isEmpty()) {
            handles.releaseAll();
            return false;
        }
        watch.watch(listing.get().folders());
        boolean started = state.get(STARTED).isPresent();
        if (!started || !onlyGrew(listing.get(), state)) {
            Unclaimed unclaimed = new Unclaimed(listAll().files());
            Map<FolderFile, Path> unread = locator.locate(unclaimed, state);
            if (!started) {
                new FirstStart(following, roster, log).apply(unclaimed, state);
                state.put(STARTED, "");
            }
            newcomers.admit(unclaimed, unread, state);
            notePaths();
        }
        for (Followed followed : roster.all()) {
            if (followed.status == Status.LOST && followed.sinceChange().compareTo(LOST_FILES_KEPT) > 0) {
                roster.remove(followed, state);
            }
        }
        return true;
    }

    private void notePaths() {
        followedPaths = roster.all().stream()
                .filter(followed -> followed.status != Status.LOST)
                .map(followed -> followed.path)
                .collect(Collectors.toUnmodifiableSet());
    }

    /** An empty folder that is not the one listed before is taken for a mount point whose share is away. */
    private Optional<Listing> listConcerned(State state) {
        Listing listing;
        try {
            listing = folder.list(relative -> concerns(folder.root().resolve(relative)));
        } catch (UnavailableException e) {
            if (!away) {
                log.warn(String.valueOf(e.getMessage()));
            }
            away = true;
            // As with tail -F, a file that appears after the start is read from its beginning.
            if (state.get(STARTED).isEmpty()
                    && following.flumePositionFile().isEmpty()
                    && following.alreadyRead().isEmpty()) {
                state.put(STARTED, "");
            }
            return Optional.empty();
        }
        away = false;
        if (!state.get(MOUNT).equals(Optional.of(listing.mount()))) {
            if (listing.files().isEmpty() && !followedPaths.isEmpty()) {
                return Optional.empty();
            }
            state.put(MOUNT, listing.mount());
        }
        return Optional.of(listing);
    }

    private boolean onlyGrew(Listing listing, State state) throws IOException {
        Map<Path, FolderFile> files = new HashMap<>();
        listing.files().forEach(file -> files.put(file.path(), file));
        Set<Object> found = new HashSet<>();
        for (Followed followed : roster.all()) {
            if (followed.status != Status.LOST) {
                FolderFile file = files.get(followed.path);
                if (file == null
                        || !file.stamp().key().equals(followed.stamp.key())
                        || !locator.stillHolds(file, followed)) {
                    return false;
                }
                followed.moveTo(file, state);
                found.add(file.identity());
            }
        }
        return listing.files().stream().allMatch(file -> found.contains(file.identity()) || newcomers.isWaiting(file));
    }

    /** A file that is renamed during a listing can be missing from it, so two in a row must agree on those followed. */
    private Listing listAll() throws MovedException {
        Map<Path, String> before = null;
        for (int attempt = 0; attempt < MOST_LISTINGS; attempt++) {
            Listing listing = folder.list(relative -> true);
            Map<Path, String> keys = new HashMap<>();
            Set<String> followedKeys = new HashSet<>();
            roster.all().forEach(followed -> followedKeys.add(followed.stamp.key()));
            listing.files().stream()
                    .filter(file -> followedKeys.contains(file.stamp().key()))
                    .forEach(file -> keys.put(file.path(), file.stamp().key()));
            if (keys.equals(before)) {
                return listing;
            }
            before = keys;
        }
        throw new MovedException();
    }
}
