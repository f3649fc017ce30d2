package dev.millrace.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.core.JacksonException;
import dev.millrace.api.settings.Doc;
import dev.millrace.server.http.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Who did what, as lines of JSON in files of a bounded total size. A crash can tear only the last line. */
public final class AuditTrail {
    private static final int FILES = 25;
    private static final long FILE_BYTES = 4 << 20;

    private final Path folder;
    private final long fileBytes;

    /** One request, or one command on a stopped node. */
    public record AuditEntry(
            Instant time,
            String user,
            String address,
            String method,
            String path,
            int status,

            @Doc("What it concerned: names, and never values.") @Nullable
            String detail) {}

    public AuditTrail(Path data) {
        this(data, FILE_BYTES);
    }

    AuditTrail(Path data, long fileBytes) {
        this.folder = data.resolve("access");
        this.fileBytes = fileBytes;
    }

    public synchronized void add(AuditEntry entry) throws IOException {
        Files.createDirectories(folder);
        if (Files.exists(file(0)) && Files.size(file(0)) >= fileBytes) {
            for (int age = FILES - 1; age > 0; age--) {
                if (Files.exists(file(age - 1))) {
                    Files.move(file(age - 1), file(age), StandardCopyOption.REPLACE_EXISTING);
                }
            }
        }
        try (FileChannel out = FileChannel.open(
                file(0),
                Set.of(CREATE, READ, WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))) {
            ByteBuffer last = ByteBuffer.allocate(1);
            boolean torn = out.size() > 0 && out.read(last, out.size() - 1) == 1 && last.get(0) != '\n';
            ByteBuffer line = UTF_8.encode((torn ? "\n" : "") + Json.MAPPER.writeValueAsString(entry) + "\n");
            out.position(out.size());
            while (line.hasRemaining()) {
                out.write(line);
            }
            out.force(false);
        }
    }

    /** The newest entries that match, newest first. */
    synchronized List<AuditEntry> newest(int limit, Predicate<AuditEntry> wanted) throws IOException {
        List<AuditEntry> found = new ArrayList<>();
        for (int age = 0; age < FILES && found.size() < limit; age++) {
            List<String> lines = Files.exists(file(age))
                    ? new String(Files.readAllBytes(file(age)), UTF_8).lines().toList()
                    : List.of();
            for (int i = lines.size() - 1; i >= 0 && found.size() < limit; i--) {
                parse(lines.get(i)).filter(wanted).ifPresent(found::add);
            }
        }
        return found;
    }

    private static Optional<AuditEntry> parse(String line) {
        try {
            return Optional.of(Json.MAPPER.readValue(line, AuditEntry.class));
        } catch (JacksonException torn) {
            return Optional.empty();
        }
    }

    private Path file(int age) {
        return folder.resolve(age == 0 ? "audit.jsonl" : "audit." + age + ".jsonl");
    }
}
