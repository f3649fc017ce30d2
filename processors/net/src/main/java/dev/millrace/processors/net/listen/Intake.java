package dev.millrace.processors.net.listen;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.LineBlock;
import dev.millrace.api.LineWriter;
import dev.millrace.api.Transaction;
import dev.millrace.api.UnavailableException;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;

/** Puts what arrives on a source's own threads into the flow. */
public final class Intake {
    private static final Duration PAUSE = Duration.ofMillis(20);

    /** Events that commit together. */
    @FunctionalInterface
    public interface Batch {
        /** Writes the events and says how many there are. It may be called again after a failure. */
        int writeTo(LineWriter out) throws IOException;
    }

    private final Context context;

    public Intake(Context context) {
        this.context = context;
    }

    /**
     * Stores a batch for a sender that can try again, and returns once it is durable.
     *
     * @throws UnavailableException if the flow stays full for that long, or cannot store it
     */
    public void acceptOrRefuse(String address, Duration patience, Batch batch) throws IOException {
        awaitRoom(patience);
        store(address, batch, true);
    }

    /** @throws UnavailableException if the flow stays full for that long */
    public void awaitRoom(Duration patience) {
        long start = System.nanoTime();
        while (!context.hasRoom()) {
            if (context.isStopping() || System.nanoTime() - start > patience.toNanos()) {
                throw new UnavailableException("The flow is full. Send it again later.");
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    /** The attributes of a new FlowFile that is no block of events, to which more can be added. */
    public static Map<String, String> newFile() {
        return new HashMap<>(Map.of("filename", UUID.randomUUID().toString(), "path", "./"));
    }

    /** Stores a batch once there is room, and returns its number of events once it is durable. */
    public int acceptDurably(String address, Batch batch) throws IOException {
        return accept(address, batch, true);
    }

    /** Stores a batch once there is room. Nobody is told, so it does not wait for the disk. */
    public void accept(String address, Batch batch) throws IOException {
        accept(address, batch, false);
    }

    private int accept(String address, Batch batch, boolean durably) throws IOException {
        while (true) {
            // What has been read cannot be given back, so a stop takes it even into a full flow.
            boolean lastChance = context.isStopping();
            try {
                if (lastChance || context.hasRoom()) {
                    return store(address, batch, durably);
                }
            } catch (UnavailableException e) {
                if (lastChance) {
                    throw e;
                }
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    private int store(String address, Batch batch, boolean durably) throws IOException {
        try (Transaction transaction = context.begin()) {
            LineBlock block = transaction.writeLines(Map.of());
            int events = batch.writeTo(block);
            if (events == 0) {
                return 0;
            }
            FlowFile flowFile = transaction.create(Map.of(), block.finish());
            transaction.received(flowFile, address);
            transaction.route(flowFile, "success");
            transaction.count("events", events);
            if (durably) {
                transaction.commitAndWait();
            } else {
                transaction.commit();
            }
            return events;
        }
    }
}
