package dev.millrace.server.flow;

import dev.millrace.server.shared.Documents;
import dev.millrace.server.shared.SharedTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The latest revisions of a cluster's flow. Each is one value, and the one with the highest number is the flow. */
final class SharedRevisions {
    private static final String PREFIX = "revision/";
    private static final int MOST_KEPT = 200;

    /** Every node holds them all in memory. */
    private static final long MOST_BYTES = 8 << 20;

    private final SharedTable table;

    SharedRevisions(SharedTable table) {
        this.table = table;
    }

    /** The highest number, or 0. */
    long latest() {
        Map.Entry<String, byte[]> last = table.withPrefix(PREFIX).lastEntry();
        return last == null ? 0 : Long.parseLong(last.getKey().substring(PREFIX.length()));
    }

    Optional<Published> head() {
        return Optional.ofNullable(table.withPrefix(PREFIX).lastEntry()).map(last -> read(last.getValue()));
    }

    /** Oldest first. */
    List<Published> after(long number) {
        return table.withPrefix(PREFIX).tailMap(key(number), false).values().stream()
                .map(SharedRevisions::read)
                .toList();
    }

    /** The changes that add a revision, and drop the oldest ones beyond the limits. */
    Map<String, Optional<byte[]>> adding(Published revision) {
        Map<String, Optional<byte[]>> changes = new LinkedHashMap<>();
        changes.put(key(revision.number()), Optional.of(Documents.bytes(revision)));
        long bytes = 0;
        int count = 1;
        for (Map.Entry<String, byte[]> older :
                table.withPrefix(PREFIX).descendingMap().entrySet()) {
            if (++count > MOST_KEPT || bytes > MOST_BYTES) {
                changes.put(older.getKey(), Optional.empty());
            }
            bytes += older.getValue().length;
        }
        return changes;
    }

    private static String key(long number) {
        return PREFIX + String.format(Locale.ROOT, "%012d", number);
    }

    private static Published read(byte[] bytes) {
        return Documents.read(bytes, Published.class);
    }
}
