package dev.millrace.engine.storage;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Supplier;

/** Segments as files in one or more folders. A segment stays in the folder in which it was made. */
final class LocalSegmentFiles implements SegmentFiles {
    private final Supplier<StorageSettings> settings;
    private final SegmentArchive archive;
    private final Set<ContentFolder> folders = new CopyOnWriteArraySet<>();
    private final Map<Long, ContentFolder> homes = new ConcurrentHashMap<>();
    private final Set<ContentFolder> withNewNames = ConcurrentHashMap.newKeySet();
    private volatile List<ContentFolder> inUse = List.of();
    private int turn;

    LocalSegmentFiles(Supplier<StorageSettings> settings) {
        this.settings = settings;
        this.archive = new SegmentArchive(settings);
    }

    SegmentArchive archive() {
        return archive;
    }

    /** From now on reads all the content folders of a layout, and writes to those in use. */
    synchronized void follow(Layout layout) throws IOException {
        for (Path path : layout.allContent()) {
            Trees.createDurably(path);
            ContentFolder folder = new ContentFolder(path);
            if (folders.add(folder)) {
                archive.adopt(folder);
            }
        }
        inUse = layout.content().stream().map(ContentFolder::new).toList();
    }

    /** Stops reading a folder that is out of use, if nothing is left in it. */
    synchronized boolean release(Path path) throws IOException {
        ContentFolder folder = new ContentFolder(path);
        if (homes.containsValue(folder) || !folder.liveSegments().isEmpty() || !archive.release(folder)) {
            return false;
        }
        folders.remove(folder);
        withNewNames.remove(folder);
        Trees.delete(folder.archive());
        return true;
    }

    @Override
    public synchronized Map<Long, Long> list() throws IOException {
        Map<Long, Long> lengths = new HashMap<>();
        homes.clear();
        for (ContentFolder folder : folders) {
            for (Map.Entry<Long, Path> segment : folder.liveSegments().entrySet()) {
                lengths.put(segment.getKey(), Files.size(segment.getValue()));
                homes.put(segment.getKey(), folder);
            }
        }
        return lengths;
    }

    @Override
    public Output create(long id) throws IOException {
        archive.makeRoom();
        FileOutputStream stream = createFile(id);
        return new Output() {
            @Override
            public void append(byte[] bytes, int length) throws IOException {
                stream.write(bytes, 0, length);
            }

            @Override
            public void sync() throws IOException {
                stream.getFD().sync();
            }

            @Override
            public void close() throws IOException {
                stream.close();
            }
        };
    }

    @Override
    public void syncNames() throws IOException {
        for (ContentFolder folder : folders) {
            if (withNewNames.remove(folder)) {
                Trees.sync(folder.path());
            }
        }
    }

    /** Opens the file for each read. That costs little beside a 64 KB chunk, and no reader can leak a handle. */
    @Override
    public int read(long id, long position, byte[] into, int offset, int length) throws IOException {
        for (Path place : places(id)) {
            try (FileChannel channel = FileChannel.open(place)) {
                ByteBuffer buffer = ByteBuffer.wrap(into, offset, length);
                int total = 0;
                while (total < length) {
                    int read = channel.read(buffer, position + total);
                    if (read < 0) {
                        break;
                    }
                    total += read;
                }
                return total;
            } catch (NoSuchFileException notHere) {
                // It has moved to one of the later places, or is gone.
            }
        }
        return 0;
    }

    @Override
    public boolean exists(long id) {
        return places(id).stream().anyMatch(Files::exists);
    }

    @Override
    public void retire(long id) throws IOException {
        ContentFolder home = homes.get(id);
        if (home == null || !settings.get().archive().enabled()) {
            delete(id);
            return;
        }
        try {
            archive.add(home, id);
            homes.remove(id);
        } catch (IOException noRoomInTheArchive) {
            delete(id);
        }
    }

    @Override
    public void delete(long id) throws IOException {
        for (ContentFolder folder : folders) {
            Files.deleteIfExists(folder.live(id));
        }
        homes.remove(id);
    }

    @Override
    public String describe(long id) {
        return places(id).get(0).toString();
    }

    private synchronized FileOutputStream createFile(long id) throws IOException {
        ContentFolder folder = nextFolder();
        // Not a channel, which an interrupt of any one writer would close for all of them.
        FileOutputStream stream = new FileOutputStream(folder.live(id).toFile());
        homes.put(id, folder);
        withNewNames.add(folder);
        return stream;
    }

    /** The next in turn that has room, or else the one with the most. */
    private ContentFolder nextFolder() {
        for (int tried = 0; tried < inUse.size(); tried++) {
            turn = (turn + 1) % inUse.size();
            if (!Disk.under(Disk.CONTENT, inUse.get(turn).path(), settings.get())
                    .nearlyFull()) {
                return inUse.get(turn);
            }
        }
        return inUse.stream()
                .max(Comparator.comparingLong(folder -> folder.path().toFile().getUsableSpace()))
                .orElseThrow();
    }

    /** Where a segment may be. The archive comes last, so a reader cannot miss one that is moving there. */
    private List<Path> places(long id) {
        ContentFolder home = homes.get(id);
        List<Path> places = new ArrayList<>();
        for (ContentFolder folder : home == null ? folders : List.of(home)) {
            places.add(folder.live(id));
            places.add(folder.archived(id));
        }
        return places;
    }
}
