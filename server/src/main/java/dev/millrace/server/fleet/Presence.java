package dev.millrace.server.fleet;

import dev.millrace.api.Log;
import dev.millrace.api.UnavailableException;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.server.fleet.Roster.Beat;
import dev.millrace.server.flow.SharedFlowKeeper;
import dev.millrace.server.shared.Documents;
import dev.millrace.server.shared.Messenger;
import dev.millrace.server.shared.SharedTable;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends this node's heartbeats, and gives everyone's to the roster. */
public final class Presence implements AutoCloseable {
    private static final int BEATS_PER_TIMEOUT = 4;

    private final Identity self;
    private final SharedTable table;
    private final Log log;
    private final Instant started = Instant.now();
    private final Roster roster;
    private final CountDownLatch ending = new CountDownLatch(1);
    private volatile @Nullable String address;
    private @Nullable Thread beater;
    private volatile OptionalLong beatingSince = OptionalLong.empty();
    private volatile Supplier<Beat> beats;
    private volatile Optional<String> outage = Optional.empty();

    /**
     * A node and its cluster.
     *
     * @param timeout how long a node may be silent
     */
    public record Identity(String cluster, String id, String name, Duration timeout) {}

    public Presence(Identity self, SharedTable table, Log log) {
        this.self = self;
        this.table = table;
        this.log = log;
        Beat first = new Beat(self.id(), self.name(), null, started, started, false, 0, null);
        this.roster = new Roster(first, self.timeout(), System::nanoTime);
        this.beats = () -> first;
        table.onChange(this::read);
        table.withPrefix("").keySet().forEach(this::read);
    }

    /** Says where the node's web port is. */
    public void announce(String url) {
        address = url;
    }

    /** The node beats only while it would hear other nodes' questions. */
    synchronized void start(SharedFlowKeeper flow, Messenger messenger) {
        beats = () -> new Beat(
                self.id(),
                self.name(),
                address,
                started,
                Instant.now(),
                ending.getCount() == 0,
                flow.revision(),
                flow.refusal().orElse(null));
        beater = new Thread(() -> run(messenger), "millrace-heartbeat");
        beater.setDaemon(true);
        beater.start();
        beatingSince = OptionalLong.of(System.nanoTime());
    }

    Identity self() {
        return self;
    }

    Roster roster() {
        return roster;
    }

    /** Why Kafka is taken to be down: it is not while the node's first beats are still on their way. */
    public Optional<String> outage() {
        long now = System.nanoTime();
        boolean young = now - beatingSince.orElse(now) < 2 * self.timeout().toNanos();
        if (roster.isConnected() || (outage.isEmpty() && young)) {
            return Optional.empty();
        }
        return outage.or(() -> Optional.of("Its heartbeats do not come back."));
    }

    void forget(String id) {
        table.put(id, null);
        table.refresh();
    }

    /** Tells the others that this node has stopped, and is not lost. */
    @Override
    public synchronized void close() {
        ending.countDown();
        try {
            if (beater != null) {
                beater.join(self.timeout().toMillis() / 2);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run(Messenger messenger) {
        try {
            long pause;
            do {
                boolean listening = messenger.isListening();
                if (listening) {
                    beat();
                }
                pause = listening ? self.timeout().toMillis() / BEATS_PER_TIMEOUT : 50;
            } while (!ending.await(pause, TimeUnit.MILLISECONDS));
            beat();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void beat() {
        try {
            table.put(self.id(), Documents.bytes(beats.get()));
            outage = Optional.empty();
        } catch (UnavailableException e) {
            outage = Optional.ofNullable(e.getMessage());
        }
    }

    private void read(String id) {
        try {
            table.get(id)
                    .ifPresentOrElse(
                            bytes -> roster.heard(Documents.read(bytes, Beat.class), Instant.now()),
                            () -> roster.forgotten(id));
        } catch (RefusedException e) {
            log.debug(String.valueOf(e.getMessage()));
        }
    }
}
