package dev.millrace.processors.files.folder;

import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What another program had read when it was stopped, which a first start passes over. It has a line for each file. */
public final class AlreadyRead {
    private static final Pattern PART =
            Pattern.compile("(.+) up to byte (\\d{1,18}) with CRC-32 (\\p{XDigit}{1,8}) at (\\S+)");

    private static final String LEFT = "not ";

    private final String text;
    private final Map<String, List<Path>> wholesByName;
    private final Map<String, List<Path>> leftByName;
    private final List<Part> parts;

    /**
     * The start of a file.
     *
     * @param checksum the CRC-32 of all bytes before the offset
     * @param modified when the file had last been written to
     */
    public record Part(Path file, long offset, long checksum, Instant modified) {}

    private AlreadyRead(String text, Stream<String> wholes, Stream<String> left, List<Part> parts) {
        this.text = text;
        this.wholesByName = byName(wholes);
        this.leftByName = byName(left);
        this.parts = parts;
    }

    public static AlreadyRead parse(String text) {
        List<String> lines = text.lines().filter(line -> !line.isBlank()).toList();
        return new AlreadyRead(
                text,
                lines.stream().filter(line -> !line.contains(" up to byte ") && !line.startsWith(LEFT)),
                lines.stream().filter(line -> line.startsWith(LEFT)).map(line -> line.substring(LEFT.length())),
                lines.stream()
                        .filter(line -> line.contains(" up to byte "))
                        .map(AlreadyRead::part)
                        .toList());
    }

    private static Map<String, List<Path>> byName(Stream<String> paths) {
        return paths.map(line -> Path.of(line).normalize()).collect(Collectors.groupingBy(AlreadyRead::name));
    }

    private static Part part(String line) {
        String fault = "has the line '" + line + "', which is not of the form"
                + " 'PATH up to byte 120 with CRC-32 1c291ca3 at 2024-05-01T09:00:00Z'.";
        Matcher part = PART.matcher(line);
        if (!part.matches()) {
            throw new IllegalArgumentException(fault);
        }
        try {
            return new Part(
                    Path.of(part.group(1)).normalize(),
                    Long.parseLong(part.group(2)),
                    Long.parseLong(part.group(3), 16),
                    Instant.parse(part.group(4)));
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(fault, e);
        }
    }

    public List<Part> parts() {
        return parts;
    }

    /** Whether a file is named as read to its end, and has not changed since the millisecond of the first position. */
    public boolean covers(FolderFile file, Path root, Optional<Instant> start) {
        Instant modified = file.stamp().modified().truncatedTo(ChronoUnit.MILLIS);
        return start.filter(modified::isAfter).isEmpty() && isAmong(wholesByName, file, root) && !leaves(file, root);
    }

    /** Whether a file is named as one that was never read, though it is older than the first position. */
    public boolean leaves(FolderFile file, Path root) {
        return isAmong(leftByName, file, root);
    }

    private static boolean isAmong(Map<String, List<Path>> byName, FolderFile file, Path root) {
        return byName.getOrDefault(name(file.path()), List.of()).stream()
                .anyMatch(named -> isSame(named, file.path(), root));
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    /** The other program may have known the folder by another path. Then the path inside the folder decides. */
    public static boolean isSame(Path named, Path file, Path root) {
        return named.startsWith(root) ? named.equals(file) : named.endsWith(root.relativize(file));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof AlreadyRead read && read.text.equals(text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
