package dev.millrace.engine.cluster;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The sole right to change one source's shared state. After a call has thrown, it is good only for closing. */
public interface Lease extends AutoCloseable {
    /** The state as the last holder left it. */
    Map<String, String> state();

    /** False once the source may have been elsewhere. A publication finds that out for certain. */
    boolean isHeld();

    /**
     * Changes the state, sends FlowFiles and leaves a receipt, all or nothing. If it throws, only {@link
     * Peers#receipts()} tells which.
     */
    void publish(Map<String, Optional<String>> changes, Map<Crossing, List<Parcel>> parcels, Optional<UUID> receipt);

    @Override
    void close();
}
