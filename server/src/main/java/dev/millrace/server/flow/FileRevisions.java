package dev.millrace.server.flow;

import dev.millrace.flow.node.PrivateFile;
import dev.millrace.server.http.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps each revision as a file in the data folder. A crash leaves a revision whole or not at all. */
public final class FileRevisions implements RevisionStore {
    private static final String SUFFIX = ".json";

    private final Path folder;

    public FileRevisions(Path data) {
        this.folder = data.resolve("flow/revisions");
    }

    @Override
    public long latest() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.matches("\\d{1,18}\\" + SUFFIX))
                    .mapToLong(name -> Long.parseLong(name.replace(SUFFIX, "")))
                    .max()
                    .orElse(0);
        } catch (NoSuchFileException none) {
            return 0;
        }
    }

    @Override
    public Optional<RevisionText> get(long number) throws IOException {
        try {
            return Optional.of(
                    Json.MAPPER.readValue(Files.readString(folder.resolve(number + SUFFIX)), RevisionText.class));
        } catch (NoSuchFileException none) {
            return Optional.empty();
        }
    }

    @Override
    public void add(RevisionText revision) throws IOException {
        PrivateFile.write(
                folder.resolve(revision.revision().number() + SUFFIX), Json.MAPPER.writeValueAsString(revision));
    }
}
