package dev.millrace.server.access;

import dev.millrace.api.Log;
import dev.millrace.server.shared.Documents;
import dev.millrace.server.shared.SharedTable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The accounts of a cluster. The data folder's file mirrors them, so that logins work on a node that starts while Kafka
 * is down. A second copy, the base, shows what commands have changed in that file while the node was stopped.
 *
 * <p>The mirror is written before the base. After a crash in between, the difference is one that the cluster has already.
 */
public final class SharedAccountStore implements AccountStore {
    private static final String KEY = "accounts";

    private final SharedTable table;
    private final AccountStore mirror;
    private final AccountStore base;
    private final Log log;
    private volatile boolean joined;
    private volatile Parsed last = new Parsed(Optional.empty(), Contents.empty());
    private @Nullable Contents mirrored;

    private record Parsed(Optional<byte[]> bytes, Contents contents) {}

    public SharedAccountStore(SharedTable table, Path data, Log log) {
        this.table = table;
        this.mirror = new FileAccountStore(data);
        this.base = new FileAccountStore(data.resolve("cluster"));
        this.log = log;
    }

    @Override
    public void refresh() {
        table.refresh();
    }

    @Override
    public Contents read() {
        if (!joined) {
            return mirror.read();
        }
        Optional<byte[]> bytes = table.get(KEY);
        Parsed parsed = last;
        if (!bytes.equals(parsed.bytes())) {
            parsed = new Parsed(bytes, shared());
            last = parsed;
        }
        return parsed.contents();
    }

    @Override
    public void update(Consumer<Contents> change) {
        publish(change);
        sync();
    }

    /** Gives the cluster what was changed in the data folder, once, and from then on mirrors the cluster there. */
    public synchronized void sync() {
        if (!joined && table.isLoaded() && table.refresh()) {
            Contents own = mirror.read();
            Contents before = base.read();
            if (!own.equals(before)) {
                publish(shared -> {
                    merge("user", before.users(), own.users(), shared.users());
                    merge("token", before.tokens(), own.tokens(), shared.tokens());
                });
            }
            joined = true;
        }
        Contents now = read();
        if (joined && !now.equals(mirrored)) {
            mirrored = now;
            try {
                mirror.update(contents -> copy(now, contents));
                base.update(contents -> copy(now, contents));
            } catch (UncheckedIOException e) {
                log.warn("Cannot copy the cluster's users to the data folder: " + e.getCause());
            }
        }
    }

    private void publish(Consumer<Contents> change) {
        table.update(() -> {
            Contents contents = shared();
            change.accept(contents);
            return Map.of(KEY, Optional.of(Documents.bytes(contents)));
        });
    }

    private Contents shared() {
        return table.get(KEY)
                .map(bytes -> Documents.read(bytes, Contents.class))
                .orElseGet(Contents::empty);
    }

    /** Where both have changed an account, the cluster wins. */
    private <V> void merge(String kind, Map<String, V> before, Map<String, V> own, Map<String, V> shared) {
        Set<String> names = new TreeSet<>(before.keySet());
        names.addAll(own.keySet());
        for (String name : names) {
            V mine = own.get(name);
            if (Objects.equals(mine, before.get(name)) || Objects.equals(mine, shared.get(name))) {
                continue;
            }
            if (Objects.equals(shared.get(name), before.get(name))) {
                shared.compute(name, (same, old) -> mine);
            } else {
                log.warn("The " + kind + " '" + name + "' of this data folder gives way to the cluster's.");
            }
        }
    }

    private static void copy(Contents from, Contents to) {
        replace(to.keys(), from.keys());
        replace(to.users(), from.users());
        replace(to.tokens(), from.tokens());
        replace(to.loggedOut(), from.loggedOut());
    }

    private static <V> void replace(Map<String, V> old, Map<String, V> now) {
        old.clear();
        old.putAll(now);
    }
}
