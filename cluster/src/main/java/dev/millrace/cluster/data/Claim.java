package dev.millrace.cluster.data;

import java.util.HexFormat;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Who receives from a partition, and how far it has got. It is kept as the group's committed offset and its metadata.
 *
 * @param holder a node's id, or nothing
 * @param redone whether another node may take over as soon as the holder is gone
 * @param finished all before this offset is done with, and a successor begins here
 * @param received all before this offset is in the holder's data folder, or finished
 */
record Claim(String holder, long lease, boolean redone, long finished, long received) {
    static Claim free(long offset) {
        return new Claim("", 0, false, offset, offset);
    }

    /** An offset that an operator has set with Kafka's tools has no metadata, and so frees its partition. */
    static Claim of(@Nullable OffsetAndMetadata committed) {
        if (committed == null) {
            return free(0);
        }
        String[] parts = committed.metadata().split(" ", -1);
        if (parts.length < 4) {
            return free(committed.offset());
        }
        return new Claim(
                parts[0],
                HexFormat.fromHexDigitsToLong(parts[1]),
                parts[2].equals("redone"),
                committed.offset(),
                Long.parseLong(parts[3]));
    }

    OffsetAndMetadata toOffset() {
        String kind = redone ? "redone" : "kept";
        return new OffsetAndMetadata(
                finished,
                isFree() ? "" : holder + " " + HexFormat.of().toHexDigits(lease) + " " + kind + " " + received);
    }

    boolean isFree() {
        return holder.isEmpty();
    }

    /** Whether a node that is given the partition may begin on it. */
    boolean isOpen(Placement placement) {
        return isFree() || (redone && !placement.members().containsKey(holder));
    }

    /** Whether the partition waits for a node that is not in the cluster. */
    boolean isStranded(Placement placement) {
        return !isFree() && !redone && !placement.members().containsKey(holder);
    }
}
