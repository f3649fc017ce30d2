package dev.millrace.server.shared;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Values that all nodes of a cluster see. A write throws {@link dev.millrace.api.UnavailableException} in an outage. */
public interface SharedTable {
    /** The value as far as this node has read. It is the same array until the value changes. */
    Optional<byte[]> get(String key);

    NavigableMap<String, byte[]> withPrefix(String prefix);

    /** Whether it has been read to its end once. Before that, values may be missing or long outdated. */
    boolean isLoaded();

    /** Reads all that was written before the call, or says that it cannot. In a known outage it returns at once. */
    boolean refresh();

    /** Writes a value, or with null removes it, and waits until that is safe. */
    void put(String key, byte @Nullable [] value);

    /**
     * Makes changes that are derived from the table, all or none, with no other update in between. An empty value
     * removes its key. The supplier runs again if another node got in first.
     */
    void update(Supplier<Map<String, Optional<byte[]>>> changes);

    /** The listener gets the key of each change, and must not wait. */
    void onChange(Consumer<String> listener);
}
