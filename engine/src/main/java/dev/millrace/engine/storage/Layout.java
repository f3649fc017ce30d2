package dev.millrace.engine.storage;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;

/**
 * Where the parts of a data folder are. The settings say where they should be; this record, which the data folder keeps,
 * says where they are. So no change of settings can make a node start without its data.
 *
 * @param id what the folders outside know their data folder by
 * @param content the folders that take new segments
 * @param formerContent the folders outside that take none, but may still hold some
 */
record Layout(Path root, String id, Path queues, Path provenance, List<Path> content, List<Path> formerContent) {
    static final String FILE = "folders.properties";

    private static final String CONTENT = "content.";
    private static final String FORMER = "former-content.";

    /** A folder with no record has all its parts inside. */
    static Layout read(Path root) throws IOException {
        Properties lines = new Properties();
        if (Files.exists(root.resolve(FILE))) {
            try (InputStream in = Files.newInputStream(root.resolve(FILE))) {
                lines.load(in);
            } catch (IllegalArgumentException e) {
                throw new IOException(root.resolve(FILE) + " is malformed: " + e.getMessage(), e);
            }
        }
        List<Path> content = list(root, lines, CONTENT);
        return new Layout(
                root,
                lines.containsKey("id") ? lines.getProperty("id") : "",
                root.resolve(lines.getProperty(Disk.QUEUES, Disk.QUEUES)),
                root.resolve(lines.getProperty(Disk.PROVENANCE, Disk.PROVENANCE)),
                content.isEmpty() ? List.of(root.resolve(Disk.CONTENT)) : content,
                list(root, lines, FORMER));
    }

    /** Replaces the record at once and durably. */
    void write() throws IOException {
        Properties lines = new Properties();
        lines.setProperty("id", id);
        lines.setProperty(Disk.QUEUES, spell(queues));
        lines.setProperty(Disk.PROVENANCE, spell(provenance));
        for (int i = 0; i < content.size(); i++) {
            lines.setProperty(CONTENT + (i + 1), spell(content.get(i)));
        }
        for (int i = 0; i < formerContent.size(); i++) {
            lines.setProperty(FORMER + (i + 1), spell(formerContent.get(i)));
        }
        Path draft = root.resolve(FILE + ".new");
        try (OutputStream out = Files.newOutputStream(draft)) {
            lines.store(out, "Where this data folder's parts are. To move one, set storage.folders.");
        }
        Trees.sync(draft);
        Files.move(draft, root.resolve(FILE), ATOMIC_MOVE);
        Trees.sync(root);
    }

    Layout withId() {
        return new Layout(root, UUID.randomUUID().toString(), queues, provenance, content, formerContent);
    }

    Layout withQueues(Path folder) {
        return new Layout(root, id, folder, provenance, content, formerContent);
    }

    Layout withProvenance(Path folder) {
        return new Layout(root, id, queues, folder, content, formerContent);
    }

    /** The folders that are left out become former ones. */
    Layout withContent(List<Path> folders) {
        List<Path> former = allContent().stream()
                .filter(folder -> isOutside(folder) && !folders.contains(folder))
                .toList();
        return new Layout(root, id, queues, provenance, folders, former);
    }

    Layout without(Path emptied) {
        List<Path> former =
                formerContent.stream().filter(folder -> !folder.equals(emptied)).toList();
        return new Layout(root, id, queues, provenance, content, former);
    }

    /** Every folder that may hold segments. The data folder's own is always among them. */
    Set<Path> allContent() {
        Set<Path> all = new LinkedHashSet<>(content);
        all.addAll(formerContent);
        all.add(root.resolve(Disk.CONTENT));
        return all;
    }

    Set<Path> all() {
        Set<Path> all = new LinkedHashSet<>(List.of(queues, provenance));
        all.addAll(allContent());
        return all;
    }

    List<Path> outside() {
        return all().stream().filter(this::isOutside).toList();
    }

    List<Disk> disks(StorageSettings settings) {
        List<Disk> disks = new ArrayList<>();
        disks.add(Disk.under(Disk.QUEUES, queues, settings));
        content.forEach(folder -> disks.add(Disk.under(Disk.CONTENT, folder, settings)));
        disks.add(Disk.under(Disk.PROVENANCE, provenance, settings));
        return disks;
    }

    private boolean isOutside(Path folder) {
        return !root.equals(folder.getParent());
    }

    /** Parts inside are named relatively, so that the data folder can be moved as a whole. */
    private String spell(Path folder) {
        return (isOutside(folder) ? folder : root.relativize(folder)).toString();
    }

    private static List<Path> list(Path root, Properties lines, String prefix) {
        return lines.stringPropertyNames().stream()
                .filter(name -> name.startsWith(prefix))
                .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .map(name -> root.resolve(lines.getProperty(name)))
                .toList();
    }
}
