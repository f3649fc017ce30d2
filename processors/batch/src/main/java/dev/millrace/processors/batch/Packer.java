package dev.millrace.processors.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.DataException;
import dev.millrace.api.FlowFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Writes FlowFiles as the entries of a tar or a zip. */
final class Packer {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss[.SSS][XXX][XX]", Locale.ROOT);
    private static final int MAX_NAME_LENGTH = 4096;

    private Packer() {}

    static Map<UUID, String> misfits(List<FlowFile> parts, MergeContent.Settings settings) {
        Map<UUID, String> misfits = new HashMap<>();
        Set<String> names = new HashSet<>();
        for (FlowFile part : parts) {
            try {
                String name = name(part, settings);
                if (!names.add(name) && settings.format() == MergeContent.Format.ZIP) {
                    throw new DataException(
                            "The zip has an entry '" + name + "' already. Give each part its own 'filename'.");
                }
            } catch (DataException e) {
                misfits.put(part.id(), String.valueOf(e.getMessage()));
            }
        }
        return misfits;
    }

    static void tar(List<FlowFile> parts, MergeContent.Settings settings, Instant now, OutputStream out)
            throws IOException {
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(out, UTF_8.name())) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
            tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
            for (FlowFile part : parts) {
                TarArchiveEntry entry = new TarArchiveEntry(name(part, settings));
                entry.setSize(part.content().size());
                entry.setModTime(time(settings.tarTime().evaluate(part), now).getEpochSecond() * 1000);
                String mode = part.attributes().getOrDefault("tar.permissions", "");
                if (mode.matches("[0-7]{3,4}")) {
                    entry.setMode(Integer.parseInt(mode, 8));
                }
                tar.putArchiveEntry(entry);
                copy(part, tar);
                tar.closeArchiveEntry();
            }
        }
    }

    static void zip(List<FlowFile> parts, MergeContent.Settings settings, OutputStream out) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(out, UTF_8)) {
            zip.setLevel(settings.level());
            for (FlowFile part : parts) {
                zip.putNextEntry(new ZipEntry(name(part, settings)));
                copy(part, zip);
            }
        }
    }

    /** UnpackContent gives a top-level entry the path {@code /}, so a path counts as relative however it starts. */
    private static String name(FlowFile part, MergeContent.Settings settings) {
        String filename = part.attributes().getOrDefault("filename", part.id().toString());
        String path = settings.keepPath() ? part.attributes().getOrDefault("path", "") : "";
        String name = Stream.of(path.split("/"))
                        .filter(folder -> !folder.isEmpty() && !folder.equals("."))
                        .map(folder -> folder + "/")
                        .collect(Collectors.joining())
                + filename;
        if (filename.isEmpty() || filename.endsWith("/") || name.length() > MAX_NAME_LENGTH) {
            throw new DataException(
                    "Its 'filename' is empty, ends in a slash or has more than " + MAX_NAME_LENGTH + " characters.");
        }
        return EntryName.require(name);
    }

    private static Instant time(String text, Instant otherwise) {
        try {
            return TIME.parse(text, Instant::from);
        } catch (DateTimeException e) {
            return otherwise;
        }
    }

    private static void copy(FlowFile part, OutputStream out) throws IOException {
        try (InputStream in = part.content().open()) {
            in.transferTo(out);
        }
    }
}
