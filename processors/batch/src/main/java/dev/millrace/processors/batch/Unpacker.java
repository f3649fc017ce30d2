package dev.millrace.processors.batch;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.DataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Fragments;
import dev.millrace.api.GuardedMatcher;
import dev.millrace.api.Outputs;
import java.io.IOException;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Unpacks one archive. */
final class Unpacker {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ssZ", Locale.ROOT).withZone(ZoneId.systemDefault());
    private static final String BYTES = "application/octet-stream";
    private static final String PERMISSIONS = "rwxrwxrwx";

    private final UnpackContent.Settings settings;
    private final FlowFile input;
    private final FlowFile parent;
    private final Outputs outputs;
    private final Expansion expansion;
    private final Fragments files;
    private final Optional<GuardedMatcher> filter;
    private int packaged;

    Unpacker(UnpackContent.Settings settings, FlowFile input, Outputs outputs) {
        this.settings = settings;
        this.input = input;
        this.outputs = outputs;
        Map<String, String> inherited = new HashMap<>(input.attributes());
        inherited.remove("absolute.path");
        this.parent = input.withOnly(inherited);
        this.expansion = new Expansion(input.content(), settings.maxSize(), settings.maxRatio());
        this.files = new Fragments(parent, outputs, settings.maxFiles(), "max-files");
        this.filter = settings.pattern().map(GuardedMatcher::new);
    }

    /** Routes the files, and gives the archive with their count. */
    FlowFile unpack(UnpackContent.Format format) throws IOException {
        ContentWriter plain = outputs.write();
        plain.append(input.content());
        Content archive = plain.finish();
        switch (format) {
            case TAR -> tar(archive);
            case ZIP -> zip(archive);
            case FLOWFILE_V2 -> FlowFileStream.V2.read(archive, this::addPackaged);
            default -> FlowFileStream.V3.read(archive, this::addPackaged);
        }
        if (files.size() + packaged == 0) {
            throw new DataException(
                    "The archive has no file" + (filter.isPresent() ? " that matches 'pattern'." : "."));
        } else if (packaged > 0) {
            return input.with(Fragments.COUNT, Integer.toString(packaged));
        }
        String name = input.attribute("filename");
        return input.with(files.route("success", 1, name == null ? null : name.replaceFirst("\\.(tar|zip|pkg)$", ""))
                .attributes());
    }

    private void tar(Content archive) throws IOException {
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(archive.open(), settings.charset().name())) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                boolean special = entry.isSymbolicLink()
                        || entry.isLink()
                        || entry.isFIFO()
                        || entry.isBlockDevice()
                        || entry.isCharacterDevice();
                if (!entry.isCheckSumOK()) {
                    throw new IOException("the header of an entry is damaged");
                } else if (!entry.isDirectory() && !special && isWanted(entry.getName())) {
                    String time = TIME.format(entry.getLastModifiedTime().toInstant());
                    Map<String, String> attributes = Map.of(
                            "file.permissions", permissions(entry.getMode()),
                            "file.owner", entry.getUserName(),
                            "file.group", entry.getGroupName(),
                            "file.lastModifiedTime", time,
                            "file.creationTime", time);
                    add(entry.getName(), "/", expansion.take(tar, outputs), attributes);
                }
            }
        }
    }

    /** It goes by the directory at the end, so a zip that is cut short fails and does not just lose its last files. */
    private void zip(Content archive) throws IOException {
        try (ZipFile zip = ZipFile.builder()
                .setSeekableByteChannel(new ContentChannel(archive))
                .setCharset(settings.charset())
                .get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntriesInPhysicalOrder())) {
                if (entry.isDirectory() || entry.isUnixSymlink() || !isWanted(entry.getName())) {
                    continue;
                }
                try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
                    add(entry.getName(), "", expansion.take(in, outputs), Map.of("file.encryptionMethod", "NONE"));
                    if (in.getChecksum().getValue() != entry.getCrc()) {
                        throw new IOException("'" + entry.getName() + "' fails its checksum");
                    }
                }
            }
        }
    }

    private boolean isWanted(String name) {
        return filter.map(matcher -> matcher.reset(name).find()).orElse(true);
    }

    /** As in NiFi, a tar's paths end in a slash and a zip's do not. */
    private void add(String name, String pathEnd, Content content, Map<String, String> more) {
        int slash = EntryName.require(name).lastIndexOf('/');
        Map<String, String> attributes = new HashMap<>(more);
        attributes.put("filename", name.substring(slash + 1));
        attributes.put("path", slash < 0 ? "/" : name.substring(0, slash) + pathEnd);
        attributes.put("mime.type", BYTES);
        files.add(content, attributes);
    }

    private void addPackaged(Map<String, String> attributes, Content content) {
        if (++packaged > settings.maxFiles()) {
            throw new DataException("It has more than " + settings.maxFiles() + " FlowFiles. Raise 'max-files'.");
        }
        EntryName.require(attributes.getOrDefault("filename", ""));
        EntryName.require(attributes.getOrDefault("path", "").replaceFirst("^/$", ""));
        attributes.putIfAbsent("mime.type", BYTES);
        outputs.route(outputs.fork(parent, content).with(attributes), "success");
    }

    private static String permissions(int mode) {
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < PERMISSIONS.length(); index++) {
            text.append((mode & (0400 >> index)) != 0 ? PERMISSIONS.charAt(index) : '-');
        }
        return text.toString();
    }
}
