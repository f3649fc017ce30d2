package dev.millrace.processors.files.follow;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Reading;
import dev.millrace.api.Source.Poll;
import dev.millrace.api.Transaction;
import dev.millrace.processors.files.folder.FileStamp;
import dev.millrace.processors.files.folder.Folder;
import dev.millrace.processors.files.folder.FolderWatch;
import dev.millrace.processors.files.folder.Pace;
import dev.millrace.processors.files.follow.Followed.Status;
import dev.millrace.processors.files.text.BlockReader.Ending;
import dev.millrace.processors.files.text.FileChangedException;
import dev.millrace.processors.files.text.Origin;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Surveys a folder, then gives each file that has something new its turn.
 *
 * <p>Invariant: each mark commits with the blocks that it covers, and nothing outside is ever changed. After a crash,
 * the survey finds the files that hold the last durable marks, and reading goes on from there.
 */
public final class Follower implements AutoCloseable {
    private static final long BYTES_PER_COMMIT = 512 << 10;
    private static final int READS_PER_COMMIT = 256;

    /** Files that have been begun go first, then the oldest; of two equally old, the one that has been rotated. */
    private static final Comparator<Followed> ORDER = Comparator.<Followed>comparingLong(
                    followed -> followed.mark.offset() > 0 ? followed.id : Long.MAX_VALUE)
            .thenComparing(followed -> followed.stamp.modified())
            .thenComparing(followed -> RotatedNames.live(followed.name()).isEmpty())
            .thenComparing(followed -> -RotatedNames.generation(followed.name()))
            .thenComparing(followed -> followed.path);

    private final Context context;
    private final Folder folder;
    private final Following following;
    private final Handles handles = new Handles();
    private final Roster roster = new Roster(handles);
    private final Pace pace = new Pace();
    private final Deque<Followed> queue = new ArrayDeque<>();
    private final FolderWatch watch;
    private final Survey survey;
    private Endings endings;
    private @Nullable Turn turn;
    private volatile Optional<Reading.Lag> lag = Optional.empty();
    private boolean present;
    private boolean unsettled;
    private boolean firing;
    private long firingBegan;

    public Follower(Context context, Folder folder, Following following) {
        this.context = context;
        this.folder = folder;
        this.following = following;
        watch = new FolderWatch(context, this::concerns);
        survey = new Survey(folder, following, roster, handles, watch, context.log());
        endings = new Endings(following, false);
        context.observe(() -> lag);
    }

    private boolean concerns(Path file) {
        return survey.concerns(file);
    }

    public void recover() throws IOException {
        turn = null;
        present = false;
        queue.clear();
        survey.forget();
        handles.releaseAll();
        try (Transaction transaction = context.begin()) {
            roster.load(transaction.state());
        }
    }

    public Poll poll() throws IOException {
        if (following.start().time().filter(Instant.now()::isBefore).isPresent()) {
            return Poll.DONE;
        }
        boolean reading = turn != null || !queue.isEmpty();
        if (!reading && pace.isResting()) {
            return Poll.SOON;
        }
        try (Transaction transaction = context.begin()) {
            if (!reading) {
                survey(transaction);
            }
            long bytes = 0;
            for (int count = 0; count < READS_PER_COMMIT && bytes < BYTES_PER_COMMIT; count++) {
                Followed next = turn != null ? turn.followed() : queue.poll();
                if (next == null) {
                    break;
                }
                long before = next.mark.offset();
                read(next, transaction);
                bytes += next.mark.offset() - before;
            }
            transaction.commit();
        }
        lag = Optional.of(new Reading.Lag(unreadBytes(), Reading.Lag.Unit.BYTES));
        if (turn != null || !queue.isEmpty()) {
            return Poll.MORE;
        }
        firing = unsettled || (present && roster.all().stream().anyMatch(this::isWorthWaitingFor));
        return firing ? Poll.SOON : Poll.DONE;
    }

    /** What the last survey found and is still to be read. For a gzip file that is too little. */
    private long unreadBytes() {
        return Stream.concat(queue.stream(), Stream.ofNullable(turn).map(Turn::followed))
                .mapToLong(followed -> Math.max(0, followed.stamp.size() - followed.mark.offset()))
                .sum();
    }

    private void survey(Transaction transaction) throws IOException {
        pace.begin();
        unsettled = false;
        try {
            boolean wasPresent = present;
            present = survey.run(transaction.state());
            if (present && !wasPresent) {
                endings = new Endings(following, folder.isLocal());
            }
            for (Followed followed : present ? roster.all() : List.<Followed>of()) {
                if (isDue(followed)) {
                    queue.add(followed);
                }
            }
        } catch (MovedException e) {
            unsettled = true;
        }
        List<Followed> ordered = queue.stream().sorted(ORDER).toList();
        queue.clear();
        queue.addAll(ordered);
        if (!firing) {
            firingBegan = System.nanoTime();
        }
        pace.end();
    }

    private boolean isDue(Followed followed) throws IOException {
        if (followed.status == Status.LOST) {
            return handles.has(followed) && isDueThroughItsHandle(followed);
        }
        return hasUnread(followed) && (!followed.stamp.equals(followed.examined) || endsNow(followed));
    }

    /** A gzip file's offset counts other bytes than its size, so it has something unread until it is sealed. */
    private boolean hasUnread(Followed followed) {
        return followed.status == Status.PRESENT
                && (followed.mark.offset() != followed.stamp.size()
                        || followed.name().endsWith(".gz"))
                && followed.stamp.size() > 0
                && following.scope().includes(followed.firstPath);
    }

    private boolean endsNow(Followed followed) {
        Ending ending = endings.of(followed);
        return ending == Ending.EVERYTHING || (ending == Ending.EVENT && followed.openEvent);
    }

    /** A file that was deleted or moved out of sight is read until it has been quiet for a moment, and then let go. */
    private boolean isDueThroughItsHandle(Followed lost) throws IOException {
        long size = handles.get(lost).size();
        if (size != lost.stamp.size()) {
            lost.stamp = new FileStamp(lost.stamp.key(), size, lost.stamp.modified());
            lost.changedAt = System.nanoTime();
        }
        if (lost.mark.offset() < size) {
            return !lost.stamp.equals(lost.examined) || endsNow(lost);
        }
        if (lost.sinceChange().compareTo(Endings.ROTATED_QUIET) >= 0) {
            handles.release(lost);
        }
        return false;
    }

    /** A firing waits for the ends that it found, but not for later ones, or a busy writer would never let it end. */
    private boolean isWorthWaitingFor(Followed followed) {
        if (followed.changedAt - firingBegan > 0) {
            return false;
        }
        return followed.status == Status.LOST ? handles.has(followed) : hasUnread(followed) && endings.isNear(followed);
    }

    private void read(Followed followed, Transaction transaction) throws IOException {
        Turn current = turn;
        turn = null;
        try {
            if (current == null) {
                boolean stoppedHere = followed.stamp.equals(followed.examined);
                Ending ending = stoppedHere ? endings.of(followed) : Ending.NOTHING;
                current = new Turn(followed, handles.get(followed), following, ending);
            }
            if (current.read(transaction)) {
                turn = current;
            } else if (followed.status == Status.SEALED) {
                handles.release(followed);
            } else if (followed.stamp.equals(followed.examined) && !current.couldEnd() && endsNow(followed)) {
                queue.addFirst(followed);
            }
        } catch (MovedException | FileChangedException e) {
            handles.release(followed);
            followed.distrust();
            // The files behind it in the queue may hold what was written after it, and must wait their turn.
            queue.clear();
            unsettled = true;
        } catch (AccessDeniedException e) {
            if (!followed.refused) {
                context.log().error("Cannot read " + followed.path + ": " + Folder.reason(e) + ". It is tried again.");
            }
            followed.refused = true;
        } catch (EOFException unfinished) {
            handles.release(followed);
            followed.examined = followed.stamp;
            if (endings.isFinished(followed)) {
                giveUp(followed, "is a gzip file that is cut short", transaction);
            }
        } catch (ZipException e) {
            handles.release(followed);
            giveUp(followed, "is a damaged gzip file (" + e.getMessage() + ")", transaction);
        }
    }

    private void giveUp(Followed followed, String fault, Transaction transaction) {
        Origin origin = following.origins().apply(followed.path);
        String cause = followed.path + " " + fault + ". Its first " + followed.mark.offset()
                + " bytes of text have been read. Replace it with a good copy to have the rest read.";
        FlowFile notice = transaction.create(origin.attributes(), transaction.content(new byte[0]));
        transaction.fail(notice, cause);
        context.log().error(cause);
        followed.status = Status.SEALED;
        followed.save(transaction.state());
    }

    /** Says which files end in a line that is being held back. */
    public void reportOpenLines() {
        for (Followed followed : roster.all()) {
            if (hasUnread(followed) && followed.stamp.equals(followed.examined)) {
                context.log()
                        .info("The end of " + followed.path + " is unfinished, and is left for a later run. It is sent"
                                + " once it is completed, or the file has been unchanged for 'finished-after'.");
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (watch) {
            handles.releaseAll();
        }
    }
}
