package dev.millrace.cli.cluster;

import dev.millrace.api.Log;
import dev.millrace.api.UnavailableException;
import dev.millrace.cluster.Clients;
import dev.millrace.cluster.ClusterLink;
import dev.millrace.cluster.ClusterSettings;
import dev.millrace.cluster.TopicSpec;
import dev.millrace.cluster.data.DataPlane;
import dev.millrace.cluster.fleet.Calls;
import dev.millrace.engine.Engine;
import dev.millrace.engine.run.Environment;
import dev.millrace.engine.run.Switches;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.node.NodeSettings;
import dev.millrace.server.Backend;
import dev.millrace.server.access.AccountStore;
import dev.millrace.server.access.SharedAccountStore;
import dev.millrace.server.fleet.Fleet;
import dev.millrace.server.fleet.Presence;
import dev.millrace.server.flow.FlowJoin;
import dev.millrace.server.flow.FlowKeeper;
import dev.millrace.server.flow.FlowSource;
import dev.millrace.server.flow.SharedFlowKeeper;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The parts of a node that is in a cluster, put together. A node that is alone never loads this class. */
public final class Clustering implements AutoCloseable {
    private static final Duration FOLLOW_EVERY = Duration.ofMillis(200);
    private static final Duration REVIEW_EVERY = Duration.ofMinutes(1);

    private final ClusterLink link;
    private final DataPlane dataPlane;
    private final Path data;
    private final Log log;
    private final Calls calls;
    private final Presence presence;
    private final KafkaTable control;
    private final SharedAccountStore accounts;
    private final ScheduledExecutorService upkeep = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread thread = new Thread(work, "millrace-cluster-upkeep");
        thread.setDaemon(true);
        return thread;
    });

    private @Nullable SharedFlowKeeper keeper;

    private Clustering(ClusterLink link, Path data) {
        this.link = link;
        this.dataPlane = new DataPlane(link);
        this.data = data;
        this.log = link.log();
        this.calls = new Calls(link);
        this.presence = new Presence(
                new Presence.Identity(
                        link.settings().name(),
                        link.node().id(),
                        link.node().name(),
                        link.settings().timeout()),
                new KafkaTable(link, "nodes", Optional::empty),
                log);
        this.control = new KafkaTable(link, "control", presence::outage);
        this.accounts = new SharedAccountStore(control, data, log);
    }

    /** Reads the cluster's flow and users. The data folder must be locked already. */
    public static Clustering join(NodeSettings settings, Path data, Log log) throws IOException {
        ClusterLink link = ClusterLink.open(settings.get(ClusterSettings.class), data, log);
        log.info("This is the node " + link.node().name() + " of the cluster '"
                + link.settings().name() + "'.");
        Clustering cluster = new Clustering(link, data);
        try {
            cluster.calls.start();
            if (link.wasReached()) {
                // Directly, so that a missing ACL is told at once.
                link.topics().ensure(TopicSpec.compacted("control"));
                cluster.control.load();
                cluster.accounts.sync();
            }
            return cluster;
        } catch (UnavailableException e) {
            cluster.close();
            throw new RefusedException(String.valueOf(e.getMessage()), e);
        }
    }

    /** What the engine gets, given what it would get alone. */
    public Environment environment(Environment alone) {
        return alone.withCluster(dataPlane);
    }

    public AccountStore accounts() {
        return accounts;
    }

    /** Starts the engine on the cluster's flow. */
    public FlowKeeper start(
            FlowSource own, FlowLoader loader, FlowJoin.Intake intake, Function<Switches, Engine> starter)
            throws IOException {
        try {
            keeper = new FlowJoin(own, loader, control, data, log).start(intake, starter);
            return keeper;
        } catch (UnavailableException e) {
            throw new RefusedException(String.valueOf(e.getMessage()), e);
        }
    }

    /** The one that was started. */
    public Engine engine() {
        return Objects.requireNonNull(keeper).engine();
    }

    /** Makes the running node known to the others, and follows them from then on. */
    public Fleet serve(Backend backend) {
        SharedFlowKeeper flow = Objects.requireNonNull(keeper);
        repeat(() -> follow(flow), FOLLOW_EVERY);
        repeat(this::review, REVIEW_EVERY);
        return Fleet.start(
                backend,
                new Fleet.Parts(
                        presence,
                        control,
                        new KafkaMessenger(calls),
                        flow,
                        new KafkaWorkload(backend.engine(), dataPlane),
                        link.topics()::problems));
    }

    /** Tells the others where this node's canvas is. */
    public void announce(String address) {
        presence.announce(address);
    }

    /** Call it before the engine stops, which then meets no change. */
    public void stopFollowing() {
        upkeep.shutdown();
    }

    /** Call it after the engine has stopped. */
    @Override
    public void close() {
        upkeep.shutdownNow();
        presence.close();
        calls.close();
        link.close();
    }

    private void follow(SharedFlowKeeper flow) {
        if (control.isLoaded() || control.refresh()) {
            flow.sync();
            accounts.sync();
        }
    }

    private void review() {
        if (presence.outage().isEmpty()) {
            link.topics().review();
        }
    }

    private void repeat(Runnable chore, Duration pause) {
        long millis = pause.toMillis();
        var unused = upkeep.scheduleWithFixedDelay(() -> safely(chore), millis, millis, TimeUnit.MILLISECONDS);
    }

    private void safely(Runnable chore) {
        try {
            chore.run();
        } catch (UnavailableException outage) {
            log.debug(String.valueOf(outage.getMessage()));
        } catch (RuntimeException e) {
            log.error("Cannot follow the cluster. This is tried again.", e);
            LockSupport.parkNanos(Clients.PATIENCE.toNanos());
        }
    }
}
