package dev.millrace.engine.run;

import dev.millrace.api.DataException;
import dev.millrace.engine.cluster.Lease;
import dev.millrace.engine.cluster.Peers;
import dev.millrace.engine.store.Commit;
import dev.millrace.engine.store.Repository;
import dev.millrace.engine.store.StateKey;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A run-once source's state in the cluster's form, and its copy in the data folder. */
final class SharedState {
    /** The engine's note that a processor's state here is only a copy of the cluster's. */
    static final String COPY = "shared";

    private static final String TYPE = "type";
    private static final String OWN = "state:";

    private SharedState() {}

    static String keyOf(String name) {
        return OWN + name;
    }

    /** The processor's own part. */
    static NavigableMap<String, String> own(Map<String, String> shared) {
        NavigableMap<String, String> own = new TreeMap<>();
        shared.forEach((key, value) -> {
            if (key.startsWith(OWN)) {
                own.put(key.substring(OWN.length()), value);
            }
        });
        return own;
    }

    /** Whether the folder has positions from a time outside the cluster. */
    static boolean isUnshared(Repository repository, String path) {
        return !repository.state().of(path, StateKey.Table.PROCESSOR).isEmpty()
                && !repository.state().of(path, StateKey.Table.ENGINE).containsKey(COPY);
    }

    /**
     * Makes the folder's state that of the cluster. If the cluster has none, it first gets that of the source's former
     * name, or else the folder's. A crash at any point leaves this to be done again, or done.
     */
    static void adopt(Lease lease, Node node, Peers peers) {
        Repository repository = node.shared.repository;
        String path = node.plan.path();
        String type = node.plan.type().getSimpleName();
        Map<String, String> shared = new HashMap<>(lease.state());
        boolean unshared = isUnshared(repository, path);
        Optional<String> former =
                node.plan.formerPath().filter(was -> !peers.state(was).isEmpty());
        if (shared.isEmpty() && former.isPresent()) {
            try (Lease old = peers.seize(former.get())) {
                shared.putAll(old.state());
                put(lease, shared);
                clear(old);
            }
        } else if (own(shared).isEmpty() && unshared) {
            repository.state().of(path, StateKey.Table.PROCESSOR).forEach((key, value) -> shared.put(OWN + key, value));
            Optional.ofNullable(
                            repository.state().of(path, StateKey.Table.ENGINE).get(Firings.LAST_FIRING))
                    .ifPresent(time -> shared.put(Firings.LAST_FIRING, time));
            shared.put(TYPE, type);
            put(lease, shared);
            node.log.info("The cluster goes on from this node's positions.");
        } else if (unshared) {
            node.log.warn("The cluster has positions of its own for this source, which replace those of this node.");
        }
        if (!type.equals(shared.get(TYPE))) {
            if (!own(shared).isEmpty()) {
                throw new DataException("The cluster has the state of a " + shared.get(TYPE)
                        + " under this name, which a " + type + " cannot use. Stop the processor and clear its state.");
            }
            put(lease, Map.of(TYPE, type));
        }
        copy(repository, path, shared);
    }

    static void clear(Lease lease) {
        Map<String, Optional<String>> changes = new HashMap<>();
        lease.state().keySet().forEach(key -> changes.put(key, Optional.empty()));
        lease.publish(changes, Map.of(), Optional.empty());
    }

    private static void put(Lease lease, Map<String, String> values) {
        Map<String, Optional<String>> changes = new HashMap<>();
        values.forEach((key, value) -> changes.put(key, Optional.of(value)));
        lease.publish(changes, Map.of(), Optional.empty());
    }

    private static void copy(Repository repository, String path, Map<String, String> shared) {
        Map<String, String> wanted = own(shared);
        Map<String, String> present = repository.state().of(path, StateKey.Table.PROCESSOR);
        Set<String> names = new HashSet<>(wanted.keySet());
        names.addAll(present.keySet());
        Commit commit = repository.begin(0);
        for (String name : names) {
            if (!Objects.equals(wanted.get(name), present.get(name))) {
                commit.set(new StateKey(path, StateKey.Table.PROCESSOR, name), Optional.ofNullable(wanted.get(name)));
            }
        }
        commit.set(
                new StateKey(path, StateKey.Table.ENGINE, Firings.LAST_FIRING),
                Optional.ofNullable(shared.get(Firings.LAST_FIRING)));
        commit.set(new StateKey(path, StateKey.Table.ENGINE, COPY), Optional.of(""));
        repository.submit(commit);
        repository.awaitDurable();
    }
}
