package dev.millrace.engine.storage;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A data folder's hold on its folders outside. Each has a locked file with the data folder's id. Two nodes that shared
 * a folder would delete each other's segments, and one that took an empty mount point for its disk would lose all.
 */
final class Claims implements AutoCloseable {
    static final String OWNER = ".millrace-owner";

    private final Map<Path, FileChannel> held = new HashMap<>();

    /** Takes up a folder that the layout records. */
    void resume(Path folder, Layout layout) throws IOException {
        if (!Files.exists(folder.resolve(OWNER))) {
            throw new RefusedException("Part of the data folder " + layout.root() + " lies in " + folder
                    + ", but is not there. Mount or restore it. If it is lost for good, remove its line from "
                    + layout.root().resolve(Layout.FILE) + " to go on without what it held.");
        }
        take(folder, layout);
    }

    /** Takes a folder that is new, empty or this data folder's own. */
    void take(Path folder, Layout layout) throws IOException {
        if (held.containsKey(folder)) {
            return;
        }
        Trees.createDurably(folder);
        Path owner = folder.resolve(OWNER);
        if (!Files.exists(owner) && !Trees.entries(folder).isEmpty()) {
            throw new RefusedException(
                    folder + " holds files that are not this node's. Empty it, or choose another folder.");
        }
        FileChannel channel = FileChannel.open(owner, CREATE, READ, WRITE);
        try {
            if (!Trees.tryLock(channel) || !isSigned(channel, layout.id())) {
                throw new RefusedException(folder + " belongs to another data folder than " + layout.root()
                        + ". Choose another folder, or delete that one if its node is gone for good.");
            }
            Trees.sync(folder);
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
        held.put(folder, channel);
    }

    /** Lets go of all other folders. One that holds nothing is removed. */
    void keepOnly(Collection<Path> needed) throws IOException {
        for (Map.Entry<Path, FileChannel> claim : Map.copyOf(held).entrySet()) {
            Path folder = claim.getKey();
            if (!needed.contains(folder)) {
                held.remove(folder);
                claim.getValue().close();
                if (Trees.entries(folder).equals(List.of(folder.resolve(OWNER)))) {
                    Trees.delete(folder);
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        for (FileChannel channel : held.values()) {
            channel.close();
        }
        held.clear();
    }

    /** Signs a file that is empty. It reads through the locked channel, as closing any other would end the lock. */
    private static boolean isSigned(FileChannel channel, String id) throws IOException {
        if (channel.size() > 0) {
            return new String(Channels.newInputStream(channel).readNBytes(100), US_ASCII).equals(id);
        }
        channel.write(ByteBuffer.wrap(id.getBytes(US_ASCII)));
        channel.force(true);
        return true;
    }
}
