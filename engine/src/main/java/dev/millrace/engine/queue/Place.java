package dev.millrace.engine.queue;

import dev.millrace.engine.store.Entry;
import java.util.Comparator;
import java.util.Optional;

/** Where a FlowFile stands in its queue. No two ever have the same place, in any queue. */
public record Place(long rank, long sequence) implements Comparable<Place> {
    public static final Place FIRST = new Place(0, 0);

    /** The order of the stored keys. */
    private static final Comparator<Place> ORDER =
            Comparator.comparing(Place::rank, Long::compareUnsigned).thenComparingLong(Place::sequence);

    public static Place of(Entry entry) {
        return new Place(entry.rank(), entry.sequence());
    }

    /** Reads what {@link #toString()} gives. */
    public static Optional<Place> parse(String text) {
        if (!text.matches("[0-9a-f]{1,16}-[0-9]{1,18}")) {
            return Optional.empty();
        }
        String[] parts = text.split("-");
        return Optional.of(new Place(Long.parseUnsignedLong(parts[0], 16), Long.parseLong(parts[1])));
    }

    @Override
    public int compareTo(Place other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return Long.toHexString(rank) + "-" + sequence;
    }
}
