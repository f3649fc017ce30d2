package dev.millrace.server.flow;

import dev.millrace.server.shared.SharedTable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A table in which another node's update can be made to come first. */
final class MemoryTable implements SharedTable {
    private final NavigableMap<String, byte[]> values = new TreeMap<>();
    private final Deque<Runnable> rivals = new ArrayDeque<>();

    /** Runs an action when the next update has worked out its changes, which are then not made. */
    void fenceNextUpdate(Runnable rival) {
        rivals.add(rival);
    }

    @Override
    public Optional<byte[]> get(String key) {
        return Optional.ofNullable(values.get(key));
    }

    @Override
    public NavigableMap<String, byte[]> withPrefix(String prefix) {
        return values.subMap(prefix, true, prefix + Character.MAX_VALUE, false);
    }

    @Override
    public boolean isLoaded() {
        return true;
    }

    @Override
    public boolean refresh() {
        return true;
    }

    @Override
    public void put(String key, byte[] value) {
        values.compute(key, (same, old) -> value);
    }

    @Override
    public void update(Supplier<Map<String, Optional<byte[]>>> changes) {
        Map<String, Optional<byte[]>> wanted = changes.get();
        while (!rivals.isEmpty()) {
            rivals.remove().run();
            wanted = changes.get();
        }
        wanted.forEach((key, value) -> put(key, value.orElse(null)));
    }

    @Override
    public void onChange(Consumer<String> listener) {
        throw new UnsupportedOperationException("The flow polls its table.");
    }
}
