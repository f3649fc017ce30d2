package dev.millrace.engine.run;

import dev.millrace.api.Backfill;
import dev.millrace.api.Context;
import dev.millrace.api.Log;
import dev.millrace.api.Reading;
import dev.millrace.api.Transaction;
import dev.millrace.engine.cluster.Cluster;
import dev.millrace.engine.store.StateKey;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The {@link Context} of a processor, or with no node that of a service. */
final class ComponentContext implements Context {
    private final Shared shared;
    private final Components components;
    private final Components.Part part;
    private final String path;
    private final Log log;
    private final @Nullable Node node;
    private final Map<String, Supplier<String>> reports = new ConcurrentHashMap<>();
    private final List<Supplier<Optional<? extends Reading>>> readings = new CopyOnWriteArrayList<>();

    ComponentContext(
            Shared shared, Components components, Components.Part part, String path, Log log, @Nullable Node node) {
        this.shared = shared;
        this.components = components;
        this.part = part;
        this.path = path;
        this.log = log;
        this.node = node;
    }

    Map<String, String> reports() {
        Map<String, String> values = new TreeMap<>();
        reports.forEach((name, value) -> values.put(name, value.get()));
        return values;
    }

    List<Reading> readings() {
        return readings.stream().<Reading>flatMap(each -> each.get().stream()).toList();
    }

    @Override
    public String path() {
        return path;
    }

    @Override
    public String id() {
        String id = shared.repository.state().of(path, StateKey.Table.ENGINE).get(Adoption.ID);
        if (id == null) {
            throw new IllegalStateException("Only a processor has an id, and " + path + " is a service.");
        }
        return id;
    }

    @Override
    public Log log() {
        return log;
    }

    @Override
    public Clock clock() {
        return shared.environment.clock();
    }

    @Override
    public Optional<Backfill> backfill() {
        return shared.environment.backfill();
    }

    @Override
    public Transaction begin() {
        return worker().begin();
    }

    @Override
    public boolean hasRoom() {
        return worker().room() > 0
                && !(worker() instanceof SourceNode source && (shared.reserve.isReached() || !source.isAdmitted()));
    }

    @Override
    public boolean isWired(String relationship) {
        return node != null && node.isWired(relationship);
    }

    @Override
    public boolean isInCluster() {
        return !shared.environment.cluster().equals(Cluster.LOCAL);
    }

    @Override
    public boolean inputMayRepeat() {
        return shared.membership != null && shared.membership.repeats(path);
    }

    @Override
    public boolean isStopping() {
        return (node instanceof SourceNode source
                        ? shared.isStopping() || source.isAway()
                        : shared.phase == Shared.Phase.STOPPING)
                || (node != null && node.retiring);
    }

    @Override
    public void wakeAt(Instant time) {
        worker().wakeAt(time);
    }

    @Override
    public void nudge() {
        if (node instanceof SourceNode source) {
            source.nudge();
        } else {
            wakeAt(clock().instant());
        }
    }

    @Override
    public void count(String counter, long amount) {
        if (node == null) {
            throw new IllegalStateException("Only a processor has counters, and " + path + " is a service.");
        }
        Tally tally = new Tally();
        tally.count(counter, amount);
        node.totals.add(tally);
    }

    @Override
    public void report(String name, Supplier<String> value) {
        reports.put(name, value);
    }

    @Override
    public void observe(Supplier<Optional<? extends Reading>> reading) {
        readings.add(reading);
    }

    @Override
    public <T> T shared(String key, Class<T> type, Supplier<T> factory) {
        return type.cast(components.shared(part, key, factory));
    }

    @Override
    public <T> Optional<T> service(String nameOrId, Class<T> type) {
        return components.find(part, nameOrId).filter(type::isInstance).map(type::cast);
    }

    @Override
    public Map<String, Set<String>> services(Class<?> type) {
        return components.named(part, type);
    }

    @Override
    public ClassLoader extensions() {
        return shared.environment.extensions();
    }

    private WorkerNode worker() {
        if (node instanceof WorkerNode worker) {
            return worker;
        }
        throw new IllegalStateException(path + " is not a source, a sink or a task.");
    }
}
