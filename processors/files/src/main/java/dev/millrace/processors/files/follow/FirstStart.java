package dev.millrace.processors.files.follow;

import dev.millrace.api.Log;
import dev.millrace.api.State;
import dev.millrace.api.settings.FirstPosition;
import dev.millrace.processors.files.folder.FolderFile;
import dev.millrace.processors.files.follow.TaildirPositions.Position;
import dev.millrace.processors.files.text.FileBytes;
import dev.millrace.processors.files.text.Mark;
import dev.millrace.processors.files.text.Positions;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;

/** Gives a position to the files that are there on the first start and are not to be read from their beginning. */
record FirstStart(Following following, Roster roster, Log log) {
    void apply(Unclaimed unclaimed, State state) throws IOException {
        Map<String, Position> flume =
                following.flumePositionFile().map(TaildirPositions::read).orElse(Map.of());
        Set<FolderFile> unread = following.alreadyRead().isEmpty()
                ? Set.of()
                : new Takeover(following.scope(), roster, log)
                        .apply(following.alreadyRead().get(), unclaimed, state);
        for (FolderFile file : unclaimed.originalsFirst()) {
            if (unread.contains(file)) {
                continue;
            }
            Position adopted = flume.get(file.stamp().key());
            boolean isAdopted = adopted != null && isOf(adopted, file);
            if (!unclaimed.contains(file) || !(isAdopted || following.scope().includes(file.path()))) {
                continue;
            }
            try (FileBytes bytes = Evidence.open(file.path(), file.stamp())) {
                boolean placed = (adopted != null && isAdopted && adopt(adopted, file, bytes, state))
                        || (following.scope().includes(file.path()) && place(file, bytes, state));
                if (placed) {
                    unclaimed.take(file);
                }
            } catch (AccessDeniedException reportedAsANewcomer) {
                // It stays unclaimed.
            }
        }
    }

    /** Inode numbers are reused, and one position file serves several folders, so the name must fit too. */
    private boolean isOf(Position position, FolderFile file) {
        String name = position.file().getFileName().toString();
        return following.scope().names(position.file())
                && (file.path().equals(position.file()) || RotatedNames.mayBeCopy(Unclaimed.name(file), name));
    }

    private boolean adopt(Position position, FolderFile file, FileBytes bytes, State state) throws IOException {
        long offset = position.offset();
        if (bytes.isGzip()) {
            return false;
        }
        boolean fits = offset == 0
                || (offset > 0 && offset == bytes.size())
                || (offset > 0 && Arrays.equals(bytes.read(offset - 1, 1), new byte[] {'\n'}));
        if (fits) {
            log.info("Going on with " + file.path() + " at byte " + offset + ", where Flume stopped.");
        } else {
            log.warn(file.path() + " has been replaced since Flume read " + offset
                    + " bytes of it, so it is read from its start.");
        }
        roster.add(position.file(), file, fits ? markAt(bytes, offset) : Mark.START, state);
        return true;
    }

    private boolean place(FolderFile file, FileBytes bytes, State state) throws IOException {
        FirstPosition start = following.start();
        boolean named = following.scope().names(file.path());
        boolean wanted = start.kind() == FirstPosition.Kind.BEGINNING
                || start.time()
                        .filter(time -> !file.stamp().modified().isBefore(time))
                        .isPresent();
        boolean read = following
                .alreadyRead()
                .filter(files -> files.covers(file, following.scope().root(), start.time()))
                .isPresent();
        boolean left = following
                .alreadyRead()
                .filter(files -> files.leaves(file, following.scope().root()))
                .isPresent();
        if (named && (left || (wanted && !read))) {
            return false;
        }
        boolean finished =
                file.stamp().modified().plus(following.finishedAfter()).isBefore(Instant.now());
        if (!named || bytes.isGzip() || (start.lines() == 0 && finished)) {
            roster.addPassedOver(file, bytes, state);
        } else {
            long offset = Positions.ofLastLines(bytes, bytes.size(), start.lines(), following.format());
            roster.add(file.path(), file, markAt(bytes, offset), state);
        }
        return true;
    }

    static Mark markAt(FileBytes bytes, long offset) throws IOException {
        Mark mark = bytes.markAt(offset);
        if (mark.offset() != offset) {
            throw new MovedException();
        }
        return mark;
    }
}
