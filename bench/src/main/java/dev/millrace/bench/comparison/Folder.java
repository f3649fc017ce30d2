package dev.millrace.bench.comparison;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.Stream;

/** The folder of a case that has {@code files}. Each run gets a fresh one, and what is left in it is compared. */
record Folder(Case example, Path path) {
    private static final FileTime CHANGED = FileTime.fromMillis(1_700_000_000_000L);

    static Folder prepare(Case example, Path parent, int number) throws IOException {
        Path folder = parent.resolve("case-" + number);
        if (example.spec().has("files")) {
            Files.createDirectories(folder);
        }
        for (Map.Entry<String, String> each :
                Case.texts(example.spec().path("files")).entrySet()) {
            Path file = folder.resolve(each.getKey());
            Files.createDirectories(file.getParent());
            Files.writeString(file, each.getValue());
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
            Files.setLastModifiedTime(file, CHANGED);
        }
        return new Folder(example, folder);
    }

    /** A text without the part of a path that differs from run to run. */
    static String steady(String text) {
        return text.replaceFirst("^/.*/case-\\d+", "FOLDER");
    }

    void addTo(Results results) throws IOException {
        if (!Files.isDirectory(path)) {
            return;
        }
        try (Stream<Path> all = Files.walk(path)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                results.add(
                        example, Results.FILES, Map.of("name", path.relativize(file) + ""), Files.readAllBytes(file));
            }
        }
    }
}
