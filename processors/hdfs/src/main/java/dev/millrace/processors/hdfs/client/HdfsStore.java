package dev.millrace.processors.hdfs.client;

import dev.millrace.api.Context;
import dev.millrace.delivery.store.FileStoreProvider;
import dev.millrace.delivery.store.HadoopAccess;
import dev.millrace.delivery.store.Place;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.nio.file.AccessMode;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.client.HdfsDataOutputStream;
import org.apache.hadoop.hdfs.client.HdfsDataOutputStream.SyncFlag;

/**
 * Every nameservice that one user can reach. Its clients stay out of Hadoop's cache, which would share them between
 * users and close them at shutdown while files are still being finished.
 */
final class HdfsStore implements FileStoreProvider.Remote {
    private static final Duration RECOVERY_LIMIT = Duration.ofMinutes(2);
    private static final long RECOVERY_POLL_MILLIS = 100;

    private final Configuration settings;
    private final HadoopUser user;
    private final Addresses addresses;
    private final Map<String, DistributedFileSystem> clients = new HashMap<>();

    private HdfsStore(Configuration settings, HadoopUser user) {
        this.settings = settings;
        this.user = user;
        this.addresses = new Addresses(settings, user.home(settings));
    }

    static FileStoreProvider.Remote open(HadoopAccess access, Context context) throws IOException {
        Configuration settings = HadoopSettings.load(access, context.extensions());
        return new HdfsStore(settings, HadoopUser.logIn(access, settings));
    }

    @Override
    public Place qualify(String address) throws IOException {
        return addresses.qualify(address);
    }

    @Override
    public Optional<Entry> status(Place place) throws IOException {
        try {
            return Optional.of(entry(place, call(place, DistributedFileSystem::getFileStatus)));
        } catch (NoSuchFileException | NotDirectoryException e) {
            return Optional.empty();
        }
    }

    @Override
    public List<Entry> list(Place directory) throws IOException {
        FileStatus[] found = call(directory, (client, path) -> client.listStatus(path));
        if (found.length == 1 && found[0].getPath().toUri().getPath().equals(directory.path())) {
            throw new NotDirectoryException(directory.uri());
        }
        return Arrays.stream(found)
                .map(status -> entry(directory.child(status.getPath().getName()), status))
                .toList();
    }

    @Override
    public void checkAccess(Place place, AccessMode mode) throws IOException {
        call(place, (client, path) -> {
            client.access(path, FsAction.valueOf(mode.name()));
            return mode;
        });
    }

    @Override
    public void createDirectories(Place directory) throws IOException {
        try {
            call(directory, (client, path) -> client.mkdirs(path));
        } catch (FileAlreadyExistsException e) {
            throw (IOException) new NotDirectoryException(directory.uri()).initCause(e);
        }
    }

    /** A sync reaches only the block being written, so each earlier one is synced as it is finished. */
    @Override
    public Output create(Place file, Layout layout) throws IOException {
        return new HdfsOutput(file, call(file, (client, path) -> {
            var builder = client.createFile(path).overwrite(false).syncBlock();
            return (layout == Layout.GROWING ? builder.replicate() : builder).build();
        }));
    }

    @Override
    public Output append(Place file) throws IOException {
        return new HdfsOutput(
                file,
                call(file, (client, path) -> client.appendFile(path).syncBlock().build()));
    }

    @Override
    public InputStream open(Place file) throws IOException {
        return call(file, (client, path) -> client.open(path));
    }

    @Override
    public boolean isBeingWritten(Place file) throws IOException {
        return !call(file, DistributedFileSystem::isFileClosed);
    }

    /** A file's length is not known while a writer has its lease, and bytes that were never synced may survive. */
    @Override
    public long truncate(Place file, long length) throws IOException {
        if (!call(file, DistributedFileSystem::recoverLease)) {
            awaitClosed(file);
        }
        long found = call(file, DistributedFileSystem::getFileStatus).getLen();
        if (found > length && !call(file, (client, path) -> client.truncate(path, length))) {
            awaitClosed(file);
        }
        return Math.min(found, length);
    }

    @Override
    public void rename(Place from, Place to) throws IOException {
        rename(from, to, Rename.NONE);
    }

    @Override
    public void replace(Place from, Place to) throws IOException {
        rename(from, to, Rename.OVERWRITE);
    }

    @Override
    public boolean delete(Place place) throws IOException {
        return call(place, (client, path) -> client.delete(path, false));
    }

    @Override
    public boolean deleteTree(Place place) throws IOException {
        return call(place, (client, path) -> client.delete(path, true));
    }

    @Override
    public void syncDirectory(Place directory) {
        // The NameNode has synced its journal before it answers.
    }

    @Override
    public void setOwner(Place place, Optional<String> owner, Optional<String> group) throws IOException {
        call(place, (client, path) -> {
            client.setOwner(path, owner.orElse(null), group.orElse(null));
            return path;
        });
    }

    @Override
    public synchronized void close() throws IOException {
        for (DistributedFileSystem client : clients.values()) {
            client.close();
        }
        clients.clear();
    }

    private void rename(Place from, Place to, Rename option) throws IOException {
        if (!from.sharesFileSystemWith(to)) {
            throw new IllegalArgumentException("No rename leads from " + from + " to " + to + ".");
        }
        try {
            call(from, (client, path) -> {
                client.rename(path, path(to), option);
                return path;
            });
        } catch (FileAlreadyExistsException e) {
            throw (IOException) new FileAlreadyExistsException(to.uri()).initCause(e);
        } catch (IOException e) {
            // HDFS has no exception of its own for a directory that is in a file's way.
            if (e.getClass() == IOException.class
                    && status(to).filter(Entry::isDirectory).isPresent()) {
                throw (IOException)
                        new FileAlreadyExistsException(to.uri(), null, "a directory has that name").initCause(e);
            }
            throw e;
        }
    }

    private void awaitClosed(Place file) throws IOException {
        long start = System.nanoTime();
        while (isBeingWritten(file)) {
            if (System.nanoTime() - start > RECOVERY_LIMIT.toNanos()) {
                throw new IOException("HDFS has not recovered " + file + " in " + RECOVERY_LIMIT.toMinutes()
                        + " minutes. Check the DataNodes that hold its last block");
            }
            try {
                Thread.sleep(RECOVERY_POLL_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw (IOException)
                        new InterruptedIOException("The recovery of " + file + " was interrupted").initCause(e);
            }
        }
    }

    private <T> T call(Place place, Call<T> call) throws IOException {
        DistributedFileSystem client = client(place.authority());
        try {
            return user.call(() -> call.on(client, path(place)));
        } catch (IOException e) {
            throw HdfsFaults.translate(e, place, user);
        }
    }

    /** A client keeps the identity under which it was made. */
    private synchronized DistributedFileSystem client(String authority) throws IOException {
        DistributedFileSystem client = clients.get(authority);
        if (client == null) {
            try {
                client = user.call(() -> {
                    DistributedFileSystem fresh = new DistributedFileSystem();
                    fresh.initialize(URI.create("hdfs://" + authority), settings);
                    return fresh;
                });
            } catch (IllegalArgumentException e) {
                throw new IOException(
                        "hdfs://" + authority + " cannot be used (" + e.getMessage() + "). If that is a "
                                + "nameservice, give the hdfs-site.xml that defines it, by HADOOP_CONF_DIR or 'resources'",
                        e);
            }
            clients.put(authority, client);
        }
        return client;
    }

    private static Path path(Place place) {
        return new Path(null, null, place.path());
    }

    private static Entry entry(Place place, FileStatus status) {
        return new Entry(
                place,
                status.isDirectory(),
                status.getLen(),
                Instant.ofEpochMilli(status.getModificationTime()),
                status.getOwner(),
                status.getGroup(),
                status.getPermission().toString(),
                status.getReplication());
    }

    @FunctionalInterface
    private interface Call<T> {
        T on(DistributedFileSystem client, Path path) throws IOException;
    }

    private final class HdfsOutput extends Output {
        private final Place file;
        private final HdfsDataOutputStream out;

        HdfsOutput(Place file, FSDataOutputStream out) {
            this.file = file;
            this.out = (HdfsDataOutputStream) out;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            try {
                out.write(bytes, offset, length);
            } catch (IOException e) {
                throw HdfsFaults.translate(e, file, user);
            }
        }

        /** Telling the NameNode the length is also how a writer learns that its file was deleted. */
        @Override
        public void sync() throws IOException {
            call(file, (client, path) -> {
                out.hsync(EnumSet.of(SyncFlag.UPDATE_LENGTH));
                return path;
            });
        }

        @Override
        public void complete() throws IOException {
            call(file, (client, path) -> {
                out.close();
                return path;
            });
        }

        @Override
        public void close() throws IOException {
            out.close();
        }
    }
}
