package dev.millrace.processors.files.follow;

import dev.millrace.api.Log;
import dev.millrace.api.State;
import dev.millrace.processors.files.folder.AlreadyRead;
import dev.millrace.processors.files.folder.AlreadyRead.Part;
import dev.millrace.processors.files.folder.FolderFile;
import dev.millrace.processors.files.text.FileBytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;

/**
 * On a first start, goes on from the offsets of {@code already-read}. A file may have been rotated since then, so it is
 * found by its checksum among the later forms of its name.
 */
record Takeover(Scope scope, Roster roster, Log log) {
    private static final int CHUNK = 1 << 20;

    /** Places the files that were begun, and gives those that were written after them, of which nothing was read. */
    Set<FolderFile> apply(AlreadyRead read, Unclaimed unclaimed, State state) throws IOException {
        Set<FolderFile> unread = new HashSet<>();
        List<FolderFile> files = unclaimed.originalsFirst();
        for (Part part : read.parts()) {
            List<FolderFile> forms = files.stream()
                    .filter(unclaimed::contains)
                    .filter(file -> isNamed(part, file) || isLaterForm(part, file))
                    .sorted(Comparator.comparing(file -> file.stamp().modified()))
                    .toList();
            boolean placed = part.offset() == 0;
            for (FolderFile file : forms) {
                if (!placed && place(part, file, state)) {
                    placed = true;
                    unclaimed.take(file);
                } else if (isNamed(part, file)
                        || file.stamp().modified().toEpochMilli()
                                > part.modified().toEpochMilli()) {
                    unread.add(file);
                }
            }
            if (!placed) {
                log.warn("No file starts with the " + part.offset() + " bytes that were read of " + part.file()
                        + ", so those of that name that have changed since are read from their start.");
            }
        }
        return unread;
    }

    private boolean isNamed(Part part, FolderFile file) {
        return AlreadyRead.isSame(part.file(), file.path(), scope.root());
    }

    /** Compression may cut a file's time to whole seconds. */
    private boolean isLaterForm(Part part, FolderFile file) {
        return RotatedNames.mayBeCopy(Unclaimed.name(file), name(part))
                && file.stamp().modified().plusSeconds(1).isAfter(part.modified())
                && AlreadyRead.isSame(part.file(), file.path().resolveSibling(name(part)), scope.root());
    }

    private static String name(Part part) {
        return String.valueOf(part.file().getFileName());
    }

    private boolean place(Part part, FolderFile file, State state) throws IOException {
        try (FileBytes bytes = Evidence.open(file.path(), file.stamp())) {
            if (!startsWith(bytes, part)) {
                return false;
            }
            Path firstPath = file.path().resolveSibling(name(part));
            roster.add(firstPath, file, FirstStart.markAt(bytes, part.offset()), state);
            log.info("Going on with " + file.path() + " at byte " + part.offset() + ".");
            return true;
        }
    }

    private static boolean startsWith(FileBytes bytes, Part part) throws IOException {
        CRC32 checksum = new CRC32();
        for (long position = 0; position < part.offset(); position += CHUNK) {
            int wanted = (int) Math.min(CHUNK, part.offset() - position);
            byte[] chunk = bytes.read(position, wanted);
            if (chunk.length < wanted) {
                return false;
            }
            checksum.update(chunk);
        }
        return checksum.getValue() == part.checksum();
    }
}
