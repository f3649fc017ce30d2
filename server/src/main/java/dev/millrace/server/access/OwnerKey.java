package dev.millrace.server.access;

import dev.millrace.flow.node.PrivateFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What a running node leaves in its data folder for the commands of whoever owns that. The file's first line is the
 * token, and each further line a certificate.
 *
 * @param token makes its holder an admin, until the process ends
 * @param certificates the node's own, in Base64, if it speaks TLS
 */
public record OwnerKey(String token, List<String> certificates) {
    public static OwnerKey read(Path data) throws IOException {
        List<String> lines = List.of(Files.readString(file(data)).split("\n"));
        return new OwnerKey(lines.get(0), lines.subList(1, lines.size()));
    }

    void write(Path data) throws IOException {
        PrivateFile.write(file(data), token + "\n" + String.join("\n", certificates));
    }

    private static Path file(Path data) {
        return data.resolve("access/owner");
    }

    @Override
    public String toString() {
        return "OwnerKey";
    }
}
