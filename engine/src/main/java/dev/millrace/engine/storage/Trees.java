package dev.millrace.engine.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Durable operations on folders. */
public final class Trees {
    private Trees() {}

    /** Syncs a file, or the names in a folder. */
    static void sync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        }
    }

    static void createDurably(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            createDurably(parent);
            Files.createDirectories(folder);
            sync(parent);
        }
    }

    static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        }
    }

    /** Copies a file or a tree into a folder, and syncs all of it but its own name. */
    static void copyInto(Path folder, Path source) throws IOException {
        Path copy = Files.copy(source, folder.resolve(source.getFileName()));
        if (Files.isDirectory(source)) {
            for (Path entry : entries(source)) {
                copyInto(copy, entry);
            }
        }
        sync(copy);
    }

    /** Deletes a file or a tree, if it is there. Links are not followed. */
    public static void delete(Path tree) throws IOException {
        if (Files.isDirectory(tree, LinkOption.NOFOLLOW_LINKS)) {
            for (Path entry : entries(tree)) {
                delete(entry);
            }
        }
        Files.deleteIfExists(tree);
    }

    /** Takes a lock that ends with the channel or the process, unless somebody has it. */
    static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }
}
