package dev.millrace.engine.cluster;

import dev.millrace.engine.run.ProcessorStatus.Volume;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * A running flow's membership of a cluster. A method that is said to wait throws {@code UnavailableException} while the
 * cluster cannot be reached. The others answer from memory.
 */
public interface Peers extends AutoCloseable {
    /** Where a run-once source is. */
    enum Whereabouts {
        HERE,
        /** It was here at the last contact, which is so long ago that it may have moved. */
        IN_DOUBT,
        ELSEWHERE,
        NOWHERE
    }

    Whereabouts whereabouts(String source);

    /** The name of the node that runs a source. */
    Optional<String> ownerOf(String source);

    /** Waits to fence the former holders of a source that is here. The crossings are those that it may send over. */
    Lease acquire(String source, List<Crossing> crossings);

    /** Does the same wherever the source is. Its owner then begins again from the shared state. */
    Lease seize(String source);

    /** A source's shared state, as far as this node has heard. */
    Map<String, String> state(String source);

    /** Waits for the last receipt that this node has left for each source. For a closed lease, that is final. */
    List<UUID> receipts();

    /** Waits for a sender. The token names a queue of this data folder. */
    Sender sender(Crossing crossing, String token);

    /** Waits to fence the sender of a crossing that may have left the flow, and gives its {@link Sender#lastMark}. */
    Optional<Sender.Mark> lastMark(String crossing, String token);

    /** About how much back pressure allows to be sent now. It is zero in both respects or in neither. */
    Volume room(Crossing crossing);

    /** About how much has been sent that no node has received. */
    Volume backlog(Crossing crossing);

    /** The part of that which is meant for this node. */
    Volume backlogHere(Crossing crossing);

    /** How many partitions of crossings this node may still hold. */
    int partitionsHeld();

    /** Hands over what is finished, and leaves. */
    @Override
    void close();
}
