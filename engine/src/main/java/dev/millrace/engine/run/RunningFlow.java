package dev.millrace.engine.run;

import dev.millrace.api.UnavailableException;
import dev.millrace.engine.cluster.Lease;
import dev.millrace.engine.cluster.Peers;
import dev.millrace.engine.provenance.ProvenanceStore;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.storage.Storage;
import dev.millrace.engine.store.QueueName;
import dev.millrace.engine.store.Repository;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ProcessorPlan;
import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/** A flow on an open repository, from its start to its stop or to a failure of the storage. */
public final class RunningFlow {
    private static final Duration DRAIN_TIME = Duration.ofSeconds(3);
    private static final Duration STOP_TIME = Duration.ofSeconds(15);
    private static final Duration HALT_TIME = Duration.ofSeconds(5);
    private static final long PROVENANCE_DELAY = Duration.ofSeconds(2).toNanos();

    private final Repository repository;
    private final Shared shared;
    private final Components components;
    private final ProvenanceStore provenance;
    private final Upkeep upkeep;
    private final Graph graph;
    private final AtomicBoolean provenanceDue = new AtomicBoolean();

    private RunningFlow(
            Plan plan,
            Storage storage,
            Repository repository,
            Environment environment,
            Function<String, Tally> totals) {
        this.repository = repository;
        this.shared = new Shared(environment, repository, new Reserve(storage, environment.engineLog()));
        this.components = new Components(shared, plan.services());
        this.provenance = new ProvenanceStore(storage, repository, environment.clock(), environment.engineLog());
        this.upkeep = new Upkeep(storage, repository, provenance, environment.engineLog());
        this.graph = new Graph(shared, totals);
        if (environment.isClustered()) {
            shared.membership = new Membership(shared, graph);
        }
    }

    /** Starts a flow, which then owns the repository. */
    public static RunningFlow start(
            Setup setup,
            Storage storage,
            Repository repository,
            Environment environment,
            Function<String, Tally> totals) {
        RunningFlow flow;
        try {
            Adoption.adopt(repository, setup.plan(), environment, Adoption.AT_START);
            flow = new RunningFlow(setup.plan(), storage, repository, environment, totals);
        } catch (RuntimeException e) {
            repository.close();
            throw e;
        }
        try {
            flow.begin(setup);
            return flow;
        } catch (RuntimeException e) {
            flow.halt();
            throw e;
        }
    }

    /** Completes with the cause when the storage or the engine itself has failed. */
    public CompletableFuture<Throwable> failure() {
        return shared.failure;
    }

    /** Fires every schedule once, and completes when all that came of it has gone as far as it can. */
    public CompletableFuture<Void> runUntilIdle() {
        return shared.goals.pursue(
                () -> {
                    graph.nodes().forEach(RunningFlow::requestFiring);
                    enter(Shared.Phase.ON_REQUEST);
                },
                this::finishNext);
    }

    /** What runs now. After a failure in the middle of a change, it is what the stored data was last fitted to. */
    public Setup setup() {
        return graph.setup();
    }

    /** Changes what differs, and leaves the rest running. Calls of this and of {@link #feed} must not overlap. */
    public Changes change(Setup next) {
        shared.requireRunning();
        return new Transition(shared, graph, components, next).run();
    }

    /** Lets a processor take from a queue of its own that no connection feeds. */
    public void feed(QueueName input) {
        graph.attach(input);
    }

    /** Fires those of some processors that have a schedule. */
    public void fire(List<String> paths) {
        List<Node> nodes = paths.stream().map(graph::node).toList();
        shared.goals.run(() -> {
            nodes.stream().filter(node -> node.position.once().isEmpty()).forEach(RunningFlow::requestFiring);
            nodes.forEach(Node::look);
        });
    }

    /** Completes when the processors of a single run have done it, or have been stopped or started since. */
    public CompletableFuture<Void> endOf(Once run) {
        return shared.goals.pursue(() -> {}, () -> {
            List<Node> members = graph.downstreamOrder().stream()
                    .filter(node -> node.position.once().equals(Optional.of(run)))
                    .toList();
            members.stream()
                    .filter(node -> run.isBatch() && hasScheduledInput(node))
                    .forEach(node -> {
                        requestFiring(node);
                        node.look();
                    });
            return members.stream().noneMatch(Node::hasWorkLeft)
                    && !(run.isBatch() && members.stream().anyMatch(node -> !node.isOutOfService() && finish(node)));
        });
    }

    /** Waits for the next FlowFiles that leave a processor. */
    public List<Sample> tap(String path, Optional<String> relationship, int count, int maxBytes, Duration patience)
            throws InterruptedException {
        return shared.taps.await(path, relationship, count, maxBytes, patience);
    }

    /** Stops or resumes all intake, and with it this node's share of the cluster's work. */
    public void handOver(boolean on) {
        shared.handingOver = on;
        graph.nodes().forEach(Node::signal);
    }

    /** Gives a handover some time, and returns what it has not finished. */
    public List<String> awaitHandover(Duration patience) {
        boolean idle =
                shared.goals.await(() -> {}, () -> !shared.handingOver || (finishNext() && isHandedOver()), patience);
        List<String> left = Handover.unfinished(shared);
        return idle || !left.isEmpty() ? left : List.of("Some processors are still completing their work.");
    }

    /** The failures that this node keeps, in sentences. */
    public List<String> keptFailures() {
        return Handover.failures(shared);
    }

    /** The state of a run-once source in a cluster, unless this node has yet to bring its own. */
    public Optional<NavigableMap<String, String>> sharedState(ProcessorPlan processor) {
        return peersOf(processor)
                .filter(any -> !SharedState.isUnshared(repository, processor.path()))
                .map(peers -> SharedState.own(peers.state(processor.path())));
    }

    /** Clears it, and returns how many values there were. */
    public int clearSharedState(ProcessorPlan processor) {
        Optional<Peers> peers = peersOf(processor);
        if (peers.isEmpty()) {
            return 0;
        }
        try (Lease lease = peers.get().seize(processor.path())) {
            SharedState.clear(lease);
            return SharedState.own(lease.state()).size();
        } catch (UnavailableException e) {
            throw new RefusedException(String.valueOf(e.getMessage()), e);
        }
    }

    /** Stops the sources, gives the queues a moment to empty, and lets every processor close what it has open. */
    public void stop() {
        shared.goals.await(() -> enter(Shared.Phase.DRAINING), () -> isQuiet() && isSettled(), DRAIN_TIME);
        BooleanSupplier allStopped = () -> isQuiet() && workers().allMatch(WorkerNode::hasStopped);
        if (shared.goals.await(() -> enter(Shared.Phase.STOPPING), allStopped, STOP_TIME)) {
            provenance.catchUp();
        } else if (repository.isRunning()) {
            shared.environment
                    .engineLog()
                    .warn("Some processors did not stop within " + STOP_TIME.toSeconds()
                            + " s. Nothing is lost: the next start completes their work.");
        }
        Optional.ofNullable(shared.membership).ifPresent(Membership::close);
        halt();
    }

    /** Ends at once, as a crash would, and says whether every thread has ended too. */
    public boolean halt() {
        shared.phase = Shared.Phase.STOPPING;
        repository.refuseCommits();
        boolean ended = shared.dispatcher.halt(HALT_TIME);
        Optional.ofNullable(shared.membership).ifPresent(Membership::close);
        components.close();
        provenance.close();
        upkeep.close();
        repository.close();
        return ended;
    }

    /** Waits for the calls that outlived {@link #halt()}, which could otherwise get in the way of a successor. */
    public boolean awaitThreads() {
        return shared.dispatcher.halt(HALT_TIME);
    }

    public ProvenanceStore provenance() {
        return provenance;
    }

    public Repository repository() {
        return repository;
    }

    public List<ProcessorStatus> status() {
        return new Statuses(graph.nodes(), repository.queues(), components).processors();
    }

    public Snapshot snapshot(Plan plan) {
        return new Statuses(graph.nodes(), repository.queues(), components)
                .snapshot(plan.connections(), !repository.isRunning());
    }

    private void begin(Setup setup) {
        repository.onProgress(this::progressed);
        new Transition(shared, graph, components, setup).begin();
        progressed(true);
        upkeep.start();
    }

    private void progressed(boolean provenanceWritten) {
        if (repository.takeBacklogged()) {
            graph.nodes().forEach(Node::signal);
        }
        shared.dispatcher.post(shared.settled);
        if (provenanceWritten && provenanceDue.compareAndSet(false, true)) {
            var unused = shared.dispatcher.postAfter(
                    PROVENANCE_DELAY,
                    () -> shared.dispatcher.workers().execute(() -> {
                        provenanceDue.set(false);
                        provenance.catchUp();
                    }));
        }
    }

    private void enter(Shared.Phase phase) {
        if (phase.compareTo(shared.phase) > 0) {
            shared.phase = phase;
        }
        graph.nodes().forEach(Node::look);
    }

    private Optional<Peers> peersOf(ProcessorPlan processor) {
        return Optional.ofNullable(shared.membership)
                .filter(any -> processor.inCluster().oneNode())
                .map(Membership::peers);
    }

    private boolean isSettled() {
        return shared.membership == null || shared.membership.isSettled();
    }

    private boolean isHandedOver() {
        return Handover.unfinished(shared).isEmpty();
    }

    /** Whether nothing is running, and a second look finds nothing to start. */
    private boolean isQuiet() {
        if (repository.hasPending() || graph.nodes().stream().anyMatch(Node::isBusy)) {
            return false;
        }
        graph.nodes().forEach(Node::look);
        return !repository.hasPending() && graph.nodes().stream().noneMatch(Node::isBusy);
    }

    /** Whenever the flow falls idle, finishes the first unfinished worker, whose output may then give others work. */
    private boolean finishNext() {
        if (shared.isStopping()
                || !isQuiet()
                || graph.nodes().stream().anyMatch(node -> node.held || node.isWaiting())) {
            return false;
        }
        for (Node node : graph.downstreamOrder()) {
            if (hasScheduledInput(node)) {
                requestFiring(node);
                node.look();
                if (node.isBusy()) {
                    return false;
                }
            }
            if (finish(node)) {
                return false;
            }
        }
        shared.phase = shared.restingPhase();
        graph.nodes().forEach(Node::signal);
        return true;
    }

    private static boolean hasScheduledInput(Node node) {
        return node.firings != null && node.room() > 0 && node.inputs.stream().anyMatch(link -> link.queue.count() > 0);
    }

    /** Asks a worker to complete what it has half done, and says whether it has any. */
    private static boolean finish(Node node) {
        if (node instanceof WorkerNode worker && worker.isUnfinished()) {
            worker.requestFinish();
            return true;
        }
        return false;
    }

    private static void requestFiring(Node node) {
        if (node.firings != null) {
            node.firings.request();
        }
    }

    private Stream<WorkerNode> workers() {
        return graph.nodes().stream().filter(WorkerNode.class::isInstance).map(WorkerNode.class::cast);
    }
}
