package dev.millrace.engine.cluster;

import dev.millrace.engine.run.ProcessorStatus.Volume;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Where the FlowFiles of a crossing enter a node. Each comes as a numbered loan under a lease, and is repaid when
 * nothing that came from it is left in the flow, failures aside.
 */
public interface Inbox {
    /** How much more the node wants now. It is zero in both respects or in neither. */
    Volume room();

    /** Begins a lease. The loans of one that is redone are dropped once it has ended, as it does with the process. */
    long beginLease(boolean redone);

    /** Goes on with a lease that is not redone, after a restart. */
    void resumeLease(long lease);

    void endLease(long lease);

    /** The lowest number that is not repaid. It waits until the repayment of all lower ones is durable. */
    OptionalLong oldestLoan(long lease);

    /** What the last delivery noted under a key. */
    Optional<String> note(String key);

    Delivery begin();

    /** FlowFiles and notes that are stored together, or not at all. */
    interface Delivery extends AutoCloseable {
        /** Reads what {@link Parcel#open()} gave, to its end. */
        void add(InputStream parcel, long lease, long number) throws IOException;

        void note(String key, String value);

        /** Returns once it is durable. */
        void commit();

        @Override
        void close();
    }
}
