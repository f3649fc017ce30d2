package dev.millrace.server.flow;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** New text for a user's file, durable beside it until it takes its place. Links to it and its permissions stay. */
final class Replacement implements AutoCloseable {
    private final Path file;
    private final Path next;

    Replacement(Path link, String text) throws IOException {
        file = link.toRealPath();
        next = file.resolveSibling("." + file.getFileName() + ".next");
        if (!Files.isWritable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        try {
            Files.copy(file, next, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
            Files.writeString(next, text, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.SYNC);
        } catch (IOException e) {
            Files.deleteIfExists(next);
            throw e;
        }
    }

    void commit() throws IOException {
        try (FileChannel folder = FileChannel.open(file.getParent())) {
            Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
            folder.force(true);
        }
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(next);
    }
}
