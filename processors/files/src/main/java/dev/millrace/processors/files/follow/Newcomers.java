package dev.millrace.processors.files.follow;

import dev.millrace.api.Log;
import dev.millrace.api.State;
import dev.millrace.processors.files.folder.FileStamp;
import dev.millrace.processors.files.folder.Folder;
import dev.millrace.processors.files.folder.FolderFile;
import dev.millrace.processors.files.follow.Followed.Status;
import dev.millrace.processors.files.text.FileBytes;
import dev.millrace.processors.files.text.Mark;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.zip.ZipException;

/**
 * Decides about the files that hold no followed stream. Most are new. But rotation makes a copy or a gzip file while its
 * original is still there, and such a file must wait until it takes the original's place or turns out to differ.
 */
final class Newcomers {
    private final Roster roster;
    private final Scope scope;
    private final Optional<Duration> maxAge;
    private final Log log;
    private Map<Path, Wait> waiting = new HashMap<>();

    /** Why a file waits, which stays true while it has that stamp and the condition holds. */
    private record Wait(FileStamp stamp, BooleanSupplier condition) {}

    Newcomers(Roster roster, Scope scope, Optional<Duration> maxAge, Log log) {
        this.roster = roster;
        this.scope = scope;
        this.maxAge = maxAge;
        this.log = log;
    }

    void forget() {
        waiting.clear();
    }

    /** Whether the file was judged before, and nothing has happened that could change the verdict. */
    boolean isWaiting(FolderFile file) {
        Wait wait = waiting.get(file.path());
        return wait != null
                && wait.stamp().equals(file.stamp())
                && wait.condition().getAsBoolean();
    }

    /** @param unread the files that count although the scope may not include them, with their first paths */
    void admit(Unclaimed unclaimed, Map<FolderFile, Path> unread, State state) throws IOException {
        Map<FolderFile, List<Followed>> originals = new HashMap<>();
        roster.all().forEach(followed -> propose(followed, unclaimed, originals));
        Map<Path, Wait> next = new HashMap<>();
        for (FolderFile file : unclaimed.originalsFirst()) {
            if (!unclaimed.contains(file) || !(unread.containsKey(file) || scope.includes(file.path()))) {
                continue;
            }
            if (isWaiting(file)) {
                next.put(file.path(), waiting.get(file.path()));
                continue;
            }
            if (!unread.containsKey(file) && isTooOld(file)) {
                next.put(file.path(), new Wait(file.stamp(), () -> true));
                continue;
            }
            if (FileBytes.isOtherArchive(file.path())) {
                if (!waiting.containsKey(file.path())) {
                    log.warn(file.path() + " is passed over, as gzip is the only compression that can be read."
                            + " Have it made with gzip, or name it in 'ignore'.");
                }
                next.put(file.path(), new Wait(file.stamp(), () -> true));
                continue;
            }
            try (FileBytes bytes = Evidence.open(file.path(), file.stamp())) {
                List<Followed> proposed = originals.getOrDefault(file, List.of());
                Optional<BooleanSupplier> reason = reasonToWait(file, bytes, proposed);
                if (reason.isPresent()) {
                    next.put(file.path(), new Wait(file.stamp(), reason.get()));
                } else {
                    Followed added = add(file, bytes, unread.getOrDefault(file, file.path()), proposed, state);
                    unclaimed.take(file);
                    propose(added, unclaimed, originals);
                }
            } catch (EOFException unfinishedGzip) {
                next.put(file.path(), new Wait(file.stamp(), () -> true));
            } catch (AccessDeniedException e) {
                if (!waiting.containsKey(file.path())) {
                    log.error("Cannot read " + file.path() + ": " + Folder.reason(e) + ". It waits until it can be.");
                }
                next.put(file.path(), new Wait(file.stamp(), () -> !Files.isReadable(file.path())));
            }
        }
        waiting = next;
    }

    private boolean isTooOld(FolderFile file) {
        return maxAge.isPresent() && file.stamp().modified().plus(maxAge.get()).isBefore(Instant.now());
    }

    private static void propose(Followed original, Unclaimed unclaimed, Map<FolderFile, List<Followed>> originals) {
        for (FolderFile file : unclaimed.namedLike(original)) {
            boolean near = original.mark.offset() >= Mark.SAMPLE || file.isBeside(original.path);
            if (near && original.mayHaveCopyNamed(Unclaimed.name(file))) {
                originals.computeIfAbsent(file, key -> new ArrayList<>()).add(original);
            }
        }
    }

    private Optional<BooleanSupplier> reasonToWait(FolderFile file, FileBytes bytes, List<Followed> originals)
            throws IOException {
        if (!originals.isEmpty() && head(bytes).length == 0 && !isDamaged(bytes)) {
            return Optional.of(() -> true);
        }
        for (Followed original : originals) {
            if (original.status != Status.LOST && Evidence.isStartOf(bytes, Unclaimed.name(file), original)) {
                String key = original.stamp.key();
                byte[] head = bytes.head();
                return Optional.of(() -> roster.holds(original)
                        && original.status != Status.LOST
                        && original.stamp.key().equals(key)
                        && Evidence.startsWith(original.head, head));
            }
        }
        return Optional.empty();
    }

    private Followed add(FolderFile file, FileBytes bytes, Path firstPath, List<Followed> originals, State state)
            throws IOException {
        for (Followed original : originals) {
            if (original.status == Status.LOST && !isDamaged(bytes)) {
                if (bytes.size() != file.stamp().size() && bytes.has(original.mark)) {
                    // It was still being written when the lost file was looked for.
                    throw new MovedException();
                }
                if (Evidence.isEarlyCopy(bytes, file.stamp(), original)) {
                    return roster.addPassedOver(file, bytes, state);
                }
            }
        }
        Followed added = roster.add(firstPath, file, Mark.START, state);
        added.head = head(bytes);
        return added;
    }

    private static byte[] head(FileBytes bytes) throws IOException {
        return isDamaged(bytes) ? new byte[0] : bytes.head();
    }

    /** A damaged gzip file is followed like any other, so that reading it reports the damage. */
    private static boolean isDamaged(FileBytes bytes) throws IOException {
        try {
            bytes.head();
            return false;
        } catch (ZipException e) {
            return true;
        }
    }
}
