package dev.millrace.engine.storage;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;

/** The names in one content folder. Segments that FlowFiles need lie at its top, and the others in {@code archive/}. */
record ContentFolder(Path path) {
    private static final int ID_DIGITS = 16;

    Path archive() {
        return path.resolve("archive");
    }

    Path live(long id) {
        return path.resolve(name(id));
    }

    Path archived(long id) {
        return archive().resolve(name(id));
    }

    Map<Long, Path> liveSegments() throws IOException {
        return segmentsIn(path);
    }

    Map<Long, Path> archivedSegments() throws IOException {
        return segmentsIn(archive());
    }

    private static Map<Long, Path> segmentsIn(Path folder) throws IOException {
        Map<Long, Path> segments = new TreeMap<>();
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> files =
                    Files.newDirectoryStream(folder, "[0-9a-f]".repeat(ID_DIGITS) + ".seg")) {
                for (Path file : files) {
                    segments.put(
                            HexFormat.fromHexDigitsToLong(file.getFileName().toString(), 0, ID_DIGITS), file);
                }
            }
        }
        return segments;
    }

    private static String name(long id) {
        return HexFormat.of().toHexDigits(id) + ".seg";
    }
}
