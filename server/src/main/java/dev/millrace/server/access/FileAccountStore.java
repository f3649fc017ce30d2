package dev.millrace.server.access;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.core.JacksonException;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.node.PrivateFile;
import dev.millrace.server.http.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Accounts in one file of the data folder, which a command may change while the node runs. */
public final class FileAccountStore implements AccountStore {
    /** A file lock keeps out other processes only. */
    private static final Object IN_THIS_PROCESS = new Object();

    private final Path file;
    private volatile Parsed last = new Parsed("", Contents.empty());

    private record Parsed(String text, Contents contents) {}

    public FileAccountStore(Path data) {
        this.file = data.resolve("access/accounts.json");
    }

    @Override
    public Contents read() {
        String text = text();
        Parsed parsed = last;
        if (!text.equals(parsed.text())) {
            parsed = new Parsed(text, parse(text));
            last = parsed;
        }
        return parsed.contents();
    }

    @Override
    public void update(Consumer<Contents> change) {
        synchronized (IN_THIS_PROCESS) {
            try (FileChannel lock =
                    FileChannel.open(Files.createDirectories(file.getParent()).resolve("lock"), CREATE, WRITE)) {
                lock.lock();
                Contents contents = parse(text());
                change.accept(contents);
                PrivateFile.write(
                        file, Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(contents) + "\n");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private String text() {
        try {
            return Files.readString(file);
        } catch (NoSuchFileException none) {
            return "";
        } catch (IOException e) {
            throw new RefusedException("Cannot read the node's users (" + e + ").", e);
        }
    }

    private Contents parse(String text) {
        try {
            return text.isEmpty() ? Contents.empty() : Json.MAPPER.readValue(text, Contents.class);
        } catch (JacksonException e) {
            // The parser's message would quote the file.
            throw new RefusedException(
                    file + " is damaged. Restore it from a backup, or delete it and add the users again.");
        }
    }
}
