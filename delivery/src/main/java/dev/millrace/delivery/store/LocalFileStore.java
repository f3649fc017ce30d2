package dev.millrace.delivery.store;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The files of this machine, through {@code java.nio}. */
final class LocalFileStore implements FileStore {
    @Override
    public Optional<Entry> status(Place place) throws IOException {
        try {
            PosixFileAttributes found = Files.readAttributes(place.toLocalPath(), PosixFileAttributes.class);
            return Optional.of(new Entry(
                    place,
                    found.isDirectory(),
                    found.size(),
                    found.lastModifiedTime().toInstant(),
                    found.owner().getName(),
                    found.group().getName(),
                    PosixFilePermissions.toString(found.permissions()),
                    1));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (FileSystemException e) {
            // The JDK has no class for a path that leads through a file.
            if (leadsThroughFile(place.toLocalPath())) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public List<Entry> list(Place directory) throws IOException {
        List<Entry> entries = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(directory.toLocalPath())) {
            for (Path child : children) {
                status(Place.local(child)).ifPresent(entries::add);
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
        return entries;
    }

    @Override
    public void checkAccess(Place place, AccessMode mode) throws IOException {
        Path path = place.toLocalPath();
        path.getFileSystem().provider().checkAccess(path, mode);
    }

    @Override
    public void createDirectories(Place directory) throws IOException {
        Path path = directory.toLocalPath();
        if (Files.isDirectory(path)) {
            return;
        }
        createDirectories(directory.parent());
        try {
            Files.createDirectory(path);
        } catch (FileAlreadyExistsException e) {
            if (!Files.isDirectory(path)) {
                throw (IOException) new NotDirectoryException(path.toString()).initCause(e);
            }
        } catch (AccessDeniedException e) {
            throw denied(directory.parent(), e);
        }
        syncDirectory(directory.parent());
    }

    @Override
    public Output create(Place file, Layout layout) throws IOException {
        try {
            return new LocalOutput(file.toLocalPath(), FileChannel.open(file.toLocalPath(), CREATE_NEW, WRITE));
        } catch (AccessDeniedException e) {
            throw denied(file.parent(), e);
        }
    }

    @Override
    public Output append(Place file) throws IOException {
        return new LocalOutput(file.toLocalPath(), FileChannel.open(file.toLocalPath(), APPEND));
    }

    @Override
    public InputStream open(Place file) throws IOException {
        return Files.newInputStream(file.toLocalPath());
    }

    @Override
    public long truncate(Place file, long length) throws IOException {
        try (FileChannel channel = FileChannel.open(file.toLocalPath(), WRITE)) {
            channel.truncate(length).force(true);
            return channel.size();
        }
    }

    /** The JDK looks for the target and then renames. The lock makes that one step for all of this process. */
    @Override
    public synchronized void rename(Place from, Place to) throws IOException {
        if (Files.exists(to.toLocalPath(), LinkOption.NOFOLLOW_LINKS)) {
            throw new FileAlreadyExistsException(to.toString());
        }
        replace(from, to);
    }

    @Override
    public void replace(Place from, Place to) throws IOException {
        if (Files.isDirectory(to.toLocalPath(), LinkOption.NOFOLLOW_LINKS)) {
            throw new FileAlreadyExistsException(to.toString(), null, "a directory has that name");
        }
        Files.move(from.toLocalPath(), to.toLocalPath(), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public boolean delete(Place place) throws IOException {
        return Files.deleteIfExists(place.toLocalPath());
    }

    @Override
    public boolean deleteTree(Place place) throws IOException {
        if (Files.isDirectory(place.toLocalPath(), LinkOption.NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> children = Files.newDirectoryStream(place.toLocalPath())) {
                for (Path child : children) {
                    deleteTree(Place.local(child));
                }
            }
        }
        return delete(place);
    }

    @Override
    public void syncDirectory(Place directory) throws IOException {
        try (FileChannel channel = FileChannel.open(directory.toLocalPath(), READ)) {
            channel.force(true);
        }
    }

    @Override
    public void setOwner(Place place, Optional<String> owner, Optional<String> group) throws IOException {
        Path path = place.toLocalPath();
        UserPrincipalLookupService names = path.getFileSystem().getUserPrincipalLookupService();
        PosixFileAttributeView view = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        try {
            if (group.isPresent()) {
                view.setGroup(names.lookupPrincipalByGroupName(group.get()));
            }
            if (owner.isPresent()) {
                view.setOwner(names.lookupPrincipalByName(owner.get()));
            }
        } catch (UserPrincipalNotFoundException | FileSystemException e) {
            String reason = "the user " + System.getProperty("user.name") + " cannot give it to " + owner.orElse("")
                    + ":" + group.orElse("");
            throw (IOException) new AccessDeniedException(place.toString(), null, reason).initCause(e);
        }
    }

    @Override
    public void close() {}

    private static boolean leadsThroughFile(Path path) {
        Path parent = path.getParent();
        return parent != null && (Files.isRegularFile(parent) || leadsThroughFile(parent));
    }

    private static IOException denied(Place directory, AccessDeniedException cause) {
        String reason = "the user " + System.getProperty("user.name") + " lacks the permission to write there";
        return (IOException) new AccessDeniedException(directory.toString(), null, reason).initCause(cause);
    }

    private static final class LocalOutput extends Output {
        /** The JDK copies each write into native memory of that size, which the thread then keeps. */
        private static final int MAX_WRITE = 1 << 20;

        private final Path path;
        private final FileChannel channel;

        LocalOutput(Path path, FileChannel channel) {
            this.path = path;
            this.channel = channel;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            int done = 0;
            while (done < length) {
                done += channel.write(ByteBuffer.wrap(bytes, offset + done, Math.min(MAX_WRITE, length - done)));
            }
        }

        @Override
        public void sync() throws IOException {
            channel.force(false);
            // Writes to a deleted file succeed, and go nowhere.
            if (!Files.exists(path)) {
                throw new NoSuchFileException(path.toString(), null, "it was removed while it was being written");
            }
        }

        @Override
        public void complete() throws IOException {
            try (channel) {
                sync();
            }
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
