package dev.millrace.testkit;

import dev.millrace.api.Context;
import dev.millrace.delivery.store.FileStore;
import dev.millrace.delivery.store.FileStoreProvider;
import dev.millrace.delivery.store.FileStores;
import dev.millrace.delivery.store.HadoopAccess;
import dev.millrace.delivery.store.Place;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The real file stores, behind schemes of their own, with a {@link Mishap} in between. */
public final class WatchedStores implements FileStoreProvider {
    static final String PREFIX = "watched+";

    @Override
    public Set<String> schemes() {
        return Set.of(PREFIX + "file", PREFIX + "hdfs");
    }

    @Override
    public Remote open(HadoopAccess access, Context context) {
        return new Watched(new FileStores(context, access, FileStores.BarePaths.LOCAL), Mishap.current());
    }

    private static Place real(Place place) {
        return new Place(place.scheme().substring(PREFIX.length()), place.authority(), place.path());
    }

    private static Place watched(Place place) {
        return new Place(PREFIX + place.scheme(), place.authority(), place.path());
    }

    private static FileStore.Entry watched(FileStore.Entry entry) {
        return new FileStore.Entry(
                watched(entry.place()),
                entry.isDirectory(),
                entry.length(),
                entry.modified(),
                entry.owner(),
                entry.group(),
                entry.permissions(),
                entry.replication());
    }

    private record Watched(FileStores stores, Mishap mishap) implements Remote {
        @Override
        public Place qualify(String address) throws IOException {
            return watched(stores.resolve(address.substring(PREFIX.length())));
        }

        @Override
        public Optional<Entry> status(Place place) throws IOException {
            return of(place).status(real(place)).map(WatchedStores::watched);
        }

        @Override
        public List<Entry> list(Place directory) throws IOException {
            return of(directory).list(real(directory)).stream()
                    .map(WatchedStores::watched)
                    .toList();
        }

        @Override
        public InputStream open(Place file) throws IOException {
            return of(file).open(real(file));
        }

        @Override
        public void checkAccess(Place place, AccessMode mode) throws IOException {
            of(place).checkAccess(real(place), mode);
        }

        @Override
        public boolean isBeingWritten(Place file) throws IOException {
            return of(file).isBeingWritten(real(file));
        }

        @Override
        public void createDirectories(Place directory) throws IOException {
            change(() -> of(directory).createDirectories(real(directory)));
        }

        @Override
        public Output create(Place file, Layout layout) throws IOException {
            return mishap.step(() -> {
                Output out = of(file).create(real(file), layout);
                undoUnlessSynced(
                        file,
                        file.parent(),
                        () -> Files.deleteIfExists(real(file).toLocalPath()));
                return new WatchedOutput(file, out, 0);
            });
        }

        @Override
        public Output append(Place file) throws IOException {
            long length = status(file).orElseThrow().length();
            return mishap.step(() -> new WatchedOutput(file, of(file).append(real(file)), length));
        }

        @Override
        public long truncate(Place file, long length) throws IOException {
            return mishap.step(() -> of(file).truncate(real(file), length));
        }

        @Override
        public void rename(Place from, Place to) throws IOException {
            change(() -> {
                of(from).rename(real(from), real(to));
                undoUnlessSynced(
                        to,
                        to.parent(),
                        () -> Files.move(real(to).toLocalPath(), real(from).toLocalPath()));
            });
        }

        @Override
        public void replace(Place from, Place to) throws IOException {
            change(() -> of(from).replace(real(from), real(to)));
        }

        @Override
        public boolean delete(Place place) throws IOException {
            return mishap.step(() -> of(place).delete(real(place)));
        }

        @Override
        public boolean deleteTree(Place place) throws IOException {
            return mishap.step(() -> of(place).deleteTree(real(place)));
        }

        @Override
        public void syncDirectory(Place directory) throws IOException {
            change(() -> {
                of(directory).syncDirectory(real(directory));
                mishap.synced(directory);
            });
        }

        @Override
        public void setOwner(Place place, Optional<String> owner, Optional<String> group) throws IOException {
            change(() -> of(place).setOwner(real(place), owner, group));
        }

        @Override
        public void close() throws IOException {
            mishap.close(stores);
        }

        private FileStore of(Place place) throws IOException {
            mishap.requireAlive();
            return stores.of(real(place));
        }

        private void change(Closeable change) throws IOException {
            mishap.step(() -> {
                change.close();
                return true;
            });
        }

        private void undoUnlessSynced(Place file, Object syncedBy, Closeable undo) {
            if (real(file).isLocal()) {
                mishap.changed(syncedBy, undo);
            }
        }

        private final class WatchedOutput extends Output {
            private final Place file;
            private final Output out;
            private long length;

            WatchedOutput(Place file, Output out, long length) {
                this.file = file;
                this.out = out;
                this.length = length;
            }

            @Override
            public void write(byte[] bytes, int offset, int size) throws IOException {
                change(() -> {
                    long before = length;
                    out.write(bytes, offset, size);
                    length += size;
                    undoUnlessSynced(file, this, () -> {
                        if (Files.exists(real(file).toLocalPath())) {
                            stores.of(real(file)).truncate(real(file), before);
                        }
                    });
                });
            }

            @Override
            public void sync() throws IOException {
                change(() -> {
                    out.sync();
                    mishap.synced(this);
                });
            }

            @Override
            public void complete() throws IOException {
                change(() -> {
                    out.complete();
                    mishap.synced(this);
                });
            }

            @Override
            public void close() throws IOException {
                mishap.close(out);
            }
        }
    }
}
