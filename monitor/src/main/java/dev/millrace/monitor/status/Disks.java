package dev.millrace.monitor.status;

import dev.millrace.engine.storage.Disk;
import dev.millrace.engine.storage.DiskUse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The disks under a node's folders, of which several are often one. */
public final class Disks {
    private Disks() {}

    /** The first folder on each disk. One whose disk cannot be told stands for itself. */
    public static List<Disk> distinct(List<Disk> disks) {
        Map<Object, Disk> byDevice = new LinkedHashMap<>();
        disks.forEach(disk -> byDevice.putIfAbsent(device(disk), disk));
        return List.copyOf(byDevice.values());
    }

    /** The bytes of each part, by its name in the API. */
    public static Map<String, Long> parts(DiskUse use) {
        Map<String, Long> parts = new LinkedHashMap<>();
        parts.put("queued", use.queued());
        parts.put("archived", use.archived());
        parts.put("pinned", use.pinned());
        parts.put("provenance", use.provenance());
        parts.put("state", use.state());
        parts.put("logs", use.logs());
        parts.put("other", use.other());
        return parts;
    }

    /** One sentence on its free room. */
    public static String describe(Disk disk) {
        return "The disk of " + disk.folder() + " has " + Wording.size(disk.usableBytes()) + " free of "
                + Wording.size(disk.totalBytes()) + (disk.nearlyFull() ? ", which is less than the reserve." : ".");
    }

    private static Object device(Disk disk) {
        try {
            return Files.getAttribute(Path.of(disk.folder()), "unix:dev");
        } catch (IOException unreachable) {
            return disk.folder();
        }
    }
}
