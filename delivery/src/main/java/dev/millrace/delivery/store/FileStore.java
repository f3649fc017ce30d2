package dev.millrace.delivery.store;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessMode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What sinks need from a file system, as one user. It is thread-safe.
 *
 * <p>A change to a directory (a file made, renamed or deleted) survives a power cut only after {@link #syncDirectory}.
 * Faults that a caller may act on come as {@code java.nio.file}'s {@code NoSuchFileException}, {@code
 * FileAlreadyExistsException}, {@code NotDirectoryException} and {@code AccessDeniedException}. The reason of a denial
 * names the user and what was refused.
 */
public interface FileStore extends Closeable {
    Optional<Entry> status(Place place) throws IOException;

    /** A directory's entries, hidden ones too, in no order. */
    List<Entry> list(Place directory) throws IOException;

    /** Throws unless the place exists and this user may use it in that way. */
    void checkAccess(Place place, AccessMode mode) throws IOException;

    /** Makes a directory and its missing parents, durably. */
    void createDirectories(Place directory) throws IOException;

    /** Makes a file, which must not exist, in a directory that does. */
    Output create(Place file, Layout layout) throws IOException;

    Output append(Place file) throws IOException;

    InputStream open(Place file) throws IOException;

    /** Whether a writer still has the file open, as far as the store can tell. */
    default boolean isBeingWritten(Place file) throws IOException {
        return false;
    }

    /**
     * Takes a file from a writer that died or failed, and durably cuts off what lies beyond that length.
     *
     * @return the length that it has now, which is less only if the file was damaged
     */
    long truncate(Place file, long length) throws IOException;

    /**
     * Renames within one file system, atomically, unless the target exists.
     *
     * @throws java.nio.file.AtomicMoveNotSupportedException if a mount or an encryption zone lies between the two
     */
    void rename(Place from, Place to) throws IOException;

    /** Renames within one file system, atomically, over a file that may exist. */
    void replace(Place from, Place to) throws IOException;

    /** Deletes a file or an empty directory, and says whether it was there. */
    boolean delete(Place place) throws IOException;

    /** Deletes a file, or a directory with all that it holds, and says whether it was there. */
    boolean deleteTree(Place place) throws IOException;

    void syncDirectory(Place directory) throws IOException;

    /** Changes what is given, and leaves the rest. */
    void setOwner(Place place, Optional<String> owner, Optional<String> group) throws IOException;

    /** A file being written. It is used by one thread at a time, and does no buffering worth relying on. */
    abstract class Output extends OutputStream {
        /** Returns once all that was written would survive a power cut. */
        public abstract void sync() throws IOException;

        /** Syncs and closes. */
        public abstract void complete() throws IOException;

        /** Lets go of the file. Unless it was completed, any part of what was not synced may be in it. */
        @Override
        public abstract void close() throws IOException;

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public abstract void write(byte[] bytes, int offset, int length) throws IOException;
    }

    /** How a new file will be written. */
    enum Layout {
        /** In one go. */
        WHOLE,
        /** With syncs on the way, and perhaps truncated, which rules out erasure coding. */
        GROWING
    }

    /**
     * A file or directory.
     *
     * @param permissions such as {@code rw-r--r--}
     */
    record Entry(
            Place place,
            boolean isDirectory,
            long length,
            Instant modified,
            String owner,
            String group,
            String permissions,
            int replication) {}
}
