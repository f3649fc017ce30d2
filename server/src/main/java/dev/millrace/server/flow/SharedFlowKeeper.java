package dev.millrace.server.flow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.api.Log;
import dev.millrace.api.UnavailableException;
import dev.millrace.engine.Engine;
import dev.millrace.engine.run.Changes;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.storage.StorageException;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.plan.Plan;
import dev.millrace.server.edit.Renames;
import dev.millrace.server.edit.Trees;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.shared.Documents;
import dev.millrace.server.shared.SharedTable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a node's flow in step with its cluster's, which is the truth.
 *
 * <p>An edit is made to the latest revision, tried on this node's engine, and published only if that takes it. Whatever
 * happens after the trial, the node then follows the cluster, which takes an unpublished edit back. A node whose
 * engine refuses a revision, as it would orphan data, runs on as it was and tries again.
 */
public final class SharedFlowKeeper extends FlowKeeper {
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

    private final SharedTable table;
    private final SharedRevisions revisions;
    private final FlowMirror mirror;
    private final History history;
    private final FlowLoader loader;
    private final Engine engine;
    private final Log log;
    private volatile Version current;
    private volatile List<String> fileFaults = List.of();
    private volatile @Nullable String refusal;

    /** What the engine runs in place of the current revision, while that is not published. */
    private @Nullable FlowSource trial;

    private SwitchList switches;
    private boolean heldBack;
    private boolean fileChanged = true;
    private long followed;
    private long noted;
    private Duration pause = FIRST_PAUSE;
    private long retryAt = System.nanoTime();

    SharedFlowKeeper(FlowJoin join, FlowJoin.Start start) {
        this.table = join.table;
        this.revisions = join.revisions;
        this.mirror = join.mirror;
        this.history = join.history;
        this.loader = join.loader;
        this.log = join.log;
        this.engine = start.engine();
        this.current = start.version();
        this.trial = start.trial();
        this.switches = start.switches();
        this.heldBack = start.heldBack();
    }

    public Engine engine() {
        return engine;
    }

    /** Why this node does not run the cluster's latest revision. */
    public Optional<String> refusal() {
        return Optional.ofNullable(refusal);
    }

    @Override
    public Path file() {
        return mirror.file();
    }

    @Override
    public FlowLoader loader() {
        return loader;
    }

    @Override
    public synchronized void reload() {
        fileChanged = true;
        retryAt = System.nanoTime();
        sync();
    }

    /** Takes up what other nodes have published, and publishes an edit of the file. With neither, it costs next to nothing. */
    public synchronized void sync() {
        if (!table.isLoaded()) {
            return;
        }
        boolean retry = (fileChanged || refusal != null) && System.nanoTime() - retryAt >= 0;
        if (retry || revisions.latest() != followed) {
            if (fileChanged) {
                publishFile();
            }
            follow();
            pause = refusal == null ? FIRST_PAUSE : Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
            retryAt = System.nanoTime() + pause.toNanos();
        }
        throwSwitches();
    }

    /** Starts or stops a scope on every node, on those that come later too. It has been done on this one. */
    public void share(String scope, boolean on) {
        table.update(() -> Map.of(
                SwitchList.KEY, Optional.of(Documents.bytes(sharedSwitches().with(scope, on)))));
    }

    @Override
    Version current() {
        return current;
    }

    @Override
    History history() {
        return history;
    }

    @Override
    List<String> fileFaults() {
        return fileFaults;
    }

    @Override
    PositionStore positions(Path data) {
        return new PositionStore.Shared(table, new PositionStore.InFile(data, log).read());
    }

    @Override
    synchronized Version save(Function<Version, String> change, String author, @Nullable String message) {
        try {
            table.update(() -> attempt(change, author, message));
        } finally {
            follow();
        }
        return current;
    }

    @Override
    Version saveAsYaml(@Nullable String name, String author) {
        throw ApiException.refused("A cluster's flow is YAML already.");
    }

    private Map<String, Optional<byte[]>> attempt(
            Function<Version, String> change, String author, @Nullable String message) {
        if (revisions.latest() != current.number()) {
            follow();
        }
        if (refusal != null) {
            throw ApiException.refused("This node is behind the cluster's flow, so edit on another one. " + refusal);
        }
        String yaml = change.apply(current);
        if (yaml.equals(current.yaml())) {
            return Map.of();
        }
        FlowSource source = valid(FlowSource.of(file(), yaml, loader));
        Plan plan = source.loaded().plan().orElseThrow();
        Changes changes = engine.reload(plan);
        trial = source;
        log.info("Publishing " + author + "'s change of the flow. " + changes);
        Map<String, Optional<byte[]>> values = revisions.adding(history.draft(current, source, author, message));
        values.put(SwitchList.KEY, Optional.of(Documents.bytes(sharedSwitches().carried(current.plan(), plan))));
        return values;
    }

    private void publishFile() {
        FlowSource source = mirror.read();
        // Nodes may share the file, so what another has just written to it must be known as a revision.
        if (!table.refresh()) {
            return;
        }
        fileChanged = false;
        fileFaults = List.of();
        Optional<Published> base = revisions.head().filter(head -> mirror.isEditOf(head, source));
        if (base.isEmpty()) {
            return;
        }
        source.loaded().problems().forEach(problem -> log.warn(problem.toString()));
        if (source.loaded().plan().isEmpty()) {
            fileFaults = source.errors();
            log.error(file() + " has changed and is now invalid. The flow runs on as it was.");
            return;
        }
        try {
            long edited = base.get().number();
            table.update(() -> attempt(now -> now.number() == edited ? source.yaml(loader) : now.yaml(), FILE, null));
        } catch (UnavailableException e) {
            fileChanged = true;
            log.warn("The change of " + file() + " waits. " + e.getMessage());
        } catch (RefusedException | ApiException e) {
            fileFaults = List.of(String.valueOf(e.getMessage()));
            log.error(e.getMessage() + " The flow runs on as it was.");
        }
    }

    /** Makes the engine, the history and the file what the cluster has. */
    private void follow() {
        if (!table.isLoaded()) {
            return;
        }
        for (Published revision : revisions.after(noted)) {
            history.note(revision.masked());
            noted = revision.number();
        }
        Optional<Published> latest = revisions.head();
        followed = latest.map(Published::number).orElse(0L);
        if (latest.isEmpty()) {
            return;
        }
        Published head = latest.get();
        Optional<String> fault = run(head);
        // A rename that this node has missed is known only to the revisions that still said 'was'.
        for (Published missed : fault.isPresent() ? revisions.after(current.number()) : List.<Published>of()) {
            if (fault.isPresent()
                    && missed.number() < head.number()
                    && missed.yaml().contains("was")
                    && run(missed).isEmpty()) {
                fault = run(head);
            }
        }
        if (fault.isPresent() && !fault.get().equals(refusal)) {
            log.error("This node stays at revision " + current.number() + ", and tries again to run " + head + ". "
                    + fault.get());
        }
        refusal = fault.orElse(null);
        if (fault.isEmpty()) {
            mirror.reflect(head, switches);
        }
    }

    /** Returns why the revision cannot run here. */
    private Optional<String> run(Published revision) {
        boolean known = revision.number() == current.number() && revision.yaml().equals(current.yaml());
        FlowSource tried = trial;
        if (known && tried == null) {
            return Optional.empty();
        }
        boolean runs = tried != null && tried.yaml(loader).equals(revision.yaml());
        FlowSource source = runs ? Objects.requireNonNull(tried) : FlowSource.of(file(), revision.yaml(), loader);
        if (source.loaded().plan().isEmpty()) {
            return Optional.of("It is invalid on this node. " + String.join(" ", source.errors()));
        }
        try {
            String changes = runs
                    ? ""
                    : " " + engine.reload(tried == null ? source.loaded().plan().get() : undoing(tried, source));
            log.info("Running the cluster's " + revision + ", by "
                    + revision.masked().revision().author() + "." + changes);
        } catch (RefusedException | StorageException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
        trial = null;
        current = history.take(revision, source);
        fileFaults = known ? fileFaults : List.of();
        return Optional.empty();
    }

    /** The plan of a revision, with what an unpublished edit has renamed going back to its old name. */
    private Plan undoing(FlowSource edit, FlowSource revision) {
        JsonNode back = Renames.followBack(
                Trees.parse(edit.yaml(loader)).orElseThrow(),
                Trees.parse(revision.yaml(loader)).orElseThrow());
        return loader.plan((Node.Fields) Trees.toNode(back))
                .plan()
                .or(() -> revision.loaded().plan())
                .orElseThrow();
    }

    private void throwSwitches() {
        SwitchList shared = sharedSwitches();
        long thrown = switches.last();
        try {
            if (heldBack && refusal == null) {
                engine.change(states -> shared.applyTo(states.start(""), 0));
                heldBack = false;
            } else if (shared.last() != thrown) {
                engine.change(states -> (heldBack ? shared.onlyStops() : shared).applyTo(states, thrown));
            }
        } catch (RefusedException | StorageException e) {
            heldBack = heldBack && refusal != null;
            log.error("This node cannot start or stop what the others have. " + e.getMessage());
        }
        if (!shared.equals(switches)) {
            switches = shared;
            mirror.keep(shared);
        }
    }

    private SwitchList sharedSwitches() {
        return FlowJoin.switchesIn(table);
    }
}
