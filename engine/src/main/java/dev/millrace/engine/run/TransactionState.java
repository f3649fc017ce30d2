package dev.millrace.engine.run;

import dev.millrace.api.State;
import dev.millrace.engine.store.Commit;
import dev.millrace.engine.store.StateKey;
import dev.millrace.engine.store.StateTables;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A transaction's own changes, laid over the committed state. */
final class TransactionState implements State {
    private final String owner;
    private final NavigableMap<String, String> committed;
    private final Map<String, Optional<String>> changes = new HashMap<>();

    TransactionState(StateTables tables, String owner) {
        this.owner = owner;
        this.committed = tables.of(owner, StateKey.Table.PROCESSOR);
    }

    @Override
    public Optional<String> get(String key) {
        return changes.getOrDefault(key, Optional.ofNullable(committed.get(key)));
    }

    @Override
    public SortedMap<String, String> withPrefix(String prefix) {
        SortedMap<String, String> found = new TreeMap<>();
        committed.tailMap(prefix).entrySet().stream()
                .takeWhile(entry -> entry.getKey().startsWith(prefix))
                .forEach(entry -> found.put(entry.getKey(), entry.getValue()));
        changes.forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                value.ifPresentOrElse(text -> found.put(key, text), () -> found.remove(key));
            }
        });
        return found;
    }

    @Override
    public void put(String key, String value) {
        changes.put(key, Optional.of(value));
    }

    @Override
    public void remove(String key) {
        changes.put(key, Optional.empty());
    }

    /** Leaves out what would change nothing, so that an idle poll that restates its position costs no sync. */
    void addTo(Commit commit, Tenure.@Nullable Page page) {
        changes.forEach((key, value) -> {
            if (!value.equals(Optional.ofNullable(committed.get(key)))) {
                commit.set(new StateKey(owner, StateKey.Table.PROCESSOR, key), value);
                if (page != null) {
                    page.changes.put(SharedState.keyOf(key), value);
                }
            }
        });
    }
}
