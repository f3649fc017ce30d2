package dev.millrace.server.flow;

import dev.millrace.api.Log;
import dev.millrace.engine.Engine;
import dev.millrace.engine.run.Switches;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.plan.Plan;
import dev.millrace.server.shared.Documents;
import dev.millrace.server.shared.SharedTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides which flow a node of a cluster starts with. The first node's file becomes the cluster's flow. */
public final class FlowJoin {
    final SharedTable table;
    final SharedRevisions revisions;
    final FlowMirror mirror;
    final History history;
    final FlowLoader loader;
    final Log log;
    private final FlowSource own;

    /** What a node does with its sources at the start. */
    public enum Intake {
        RUNNING,
        PAUSED
    }

    /**
     * An engine that has started.
     *
     * @param trial what it runs in place of the version, as that is still to be published
     * @param heldBack whether its sources wait until it runs the cluster's flow
     */
    record Start(Engine engine, Version version, @Nullable FlowSource trial, SwitchList switches, boolean heldBack) {}

    /** The node's own file is valid, or does not exist. */
    public FlowJoin(FlowSource own, FlowLoader loader, SharedTable table, Path data, Log log) throws IOException {
        this.own = own;
        this.loader = loader;
        this.table = table;
        this.log = log;
        this.revisions = new SharedRevisions(table);
        this.mirror = new FlowMirror(own.file(), data, loader, log);
        this.history = new History(new FileRevisions(data.resolve("cluster")), loader, Clock.systemUTC(), log);
    }

    /** Starts the engine through the function, which may be called again after a refusal. */
    public SharedFlowKeeper start(Intake intake, Function<Switches, Engine> starter) {
        boolean online = table.isLoaded();
        Optional<FlowMirror.Note> note = mirror.note();
        if (!online && note.isEmpty()) {
            throw new RefusedException("This node has no copy of the cluster's flow yet, so it needs Kafka to start.");
        }
        Published head =
                online ? revisions.head().orElseGet(this::seed) : note.get().running();
        SwitchList switches = online ? switchesIn(table) : note.get().switches();

        FlowSource shared = FlowSource.of(own.file(), head.yaml(), loader);
        if (shared.loaded().plan().isEmpty()) {
            throw new RefusedException("The cluster's flow, " + head + ", is invalid on this node.\n"
                    + String.join("\n", shared.errors()));
        }
        Version version = history.take(head, shared);
        if (online && mirror.isEditOf(head, own)) {
            FlowSource edited = ownAsYaml();
            Plan plan = edited.loaded().plan().orElseThrow();
            SwitchList carried = switches.carried(version.plan(), plan);
            Engine engine = starter.apply(switched(edited, intake, carried));
            return keeper(new Start(engine, version, edited, switches, false));
        }
        Engine engine;
        try {
            engine = starter.apply(switched(shared, intake, switches));
        } catch (RefusedException refusal) {
            Version last =
                    lastRun().filter(old -> !old.yaml().equals(head.yaml())).orElseThrow(() -> refusal);
            log.warn("The data folder does not fit the cluster's flow yet, so this node delivers what it holds by its"
                    + " own, with its sources stopped.");
            Engine old = starter.apply(switched(last.source(), Intake.PAUSED, switches));
            return keeper(new Start(old, last, null, switches, intake == Intake.RUNNING));
        }
        return keeper(new Start(engine, version, null, switches, false));
    }

    static SwitchList switchesIn(SharedTable table) {
        return table.get(SwitchList.KEY)
                .map(bytes -> Documents.read(bytes, SwitchList.class))
                .orElse(SwitchList.NONE);
    }

    private SharedFlowKeeper keeper(Start start) {
        SharedFlowKeeper keeper = new SharedFlowKeeper(this, start);
        keeper.sync();
        return keeper;
    }

    private Published seed() {
        if (own.loaded().plan().isEmpty()) {
            throw new RefusedException("The cluster has no flow yet, and " + own.file() + " does not exist.");
        }
        Published first = history.first(ownAsYaml(), 1);
        table.update(() -> revisions.latest() == 0 ? revisions.adding(first) : Map.of());
        return revisions.head().orElseThrow();
    }

    /** The revision that the data folder was last fitted to, or else the node's own file as revision 0. */
    private Optional<Version> lastRun() {
        return mirror.note()
                .map(FlowMirror.Note::running)
                .or(() -> own.loaded().plan().map(valid -> history.first(ownAsYaml(), 0)))
                .map(last -> history.take(last, FlowSource.of(own.file(), last.yaml(), loader)))
                .filter(version -> version.source().loaded().plan().isPresent());
    }

    private FlowSource ownAsYaml() {
        FlowSource source = own.text().isPresent() ? own : FlowSource.of(own.file(), own.yaml(loader), loader);
        if (source.loaded().plan().isEmpty()) {
            throw new RefusedException("A cluster shares its flow as YAML, and " + own.file()
                    + " is invalid in that form.\n" + String.join("\n", source.errors()));
        }
        return source;
    }

    private static Switches switched(FlowSource source, Intake intake, SwitchList switches) {
        Plan plan = source.loaded().plan().orElseThrow();
        return intake == Intake.PAUSED
                ? switches.onlyStops().applyTo(Switches.paused(plan), 0)
                : switches.applyTo(Switches.running(plan), 0);
    }
}
