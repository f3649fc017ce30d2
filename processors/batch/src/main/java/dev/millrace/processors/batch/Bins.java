package dev.millrace.processors.batch;

import dev.millrace.api.settings.DataSize;
import java.time.Instant;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides which bin a FlowFile goes to, and when a bin is merged. It does no I/O. */
final class Bins {
    /** Why a bin is merged, in NiFi's words. */
    enum Reason {
        MAX_ENTRIES_THRESHOLD_REACHED,
        MAX_BYTES_THRESHOLD_REACHED,
        MIN_THRESHOLDS_REACHED,
        TIMEOUT,
        BIN_MANAGER_FULL
    }

    /**
     * @param slot its name in the engine, which a later bin uses again
     * @param group a token without spaces for what its FlowFiles have in common
     * @param number its place in the order in which bins were opened
     * @param count its FlowFiles or records
     * @param expected the count that completes it, or 0 if no fragment has said so
     * @param reason why it is closed, or null while it takes more
     */
    record Bin(
            int slot,
            String group,
            long number,
            Instant opened,
            long count,
            long bytes,
            long expected,
            @Nullable Reason reason) {
        static Bin parse(int slot, String text) {
            String[] words = text.split(" ");
            return new Bin(
                    slot,
                    words[0],
                    Long.parseLong(words[1]),
                    Instant.parse(words[2]),
                    Long.parseLong(words[3]),
                    Long.parseLong(words[4]),
                    Long.parseLong(words[5]),
                    words.length > 6 ? Reason.valueOf(words[6]) : null);
        }

        String text() {
            return group + " " + number + " " + opened + " " + count + " " + bytes + " " + expected
                    + (reason == null ? "" : " " + reason);
        }

        private Bin closedFor(Reason why) {
            return new Bin(slot, group, number, opened, count, bytes, expected, why);
        }
    }

    private final Binning rules;
    private final Consumer<Bin> changed;
    private final boolean fills;
    private final long maxBytes;
    private final Map<String, Bin> open = new LinkedHashMap<>();
    private final Queue<Bin> closed = new PriorityQueue<>(Comparator.comparingLong(Bin::number));
    private final BitSet slots = new BitSet();
    private long lastNumber;

    /** Starts from the stored bins, and reports each change that must be stored. */
    Bins(Binning rules, List<Bin> stored, Consumer<Bin> changed) {
        this.rules = rules;
        this.changed = changed;
        this.fills = rules.strategy() == Binning.Strategy.FILL;
        this.maxBytes =
                rules.maxSize().filter(size -> fills).map(DataSize::bytes).orElse(Long.MAX_VALUE);
        stored.stream().sorted(Comparator.comparingLong(Bin::number)).forEach(bin -> {
            slots.set(bin.slot());
            lastNumber = bin.number();
            if (bin.reason() == null) {
                open.put(bin.group(), bin);
            } else {
                closed.add(bin);
            }
        });
    }

    /** Counts a FlowFile into the bin of its group, and gives that bin's slot. */
    int add(String group, long count, long bytes, long expected, Instant now) {
        Bin old = open.get(group);
        if (old != null && old.bytes() + bytes > maxBytes) {
            close(old, Reason.MAX_BYTES_THRESHOLD_REACHED);
            old = null;
        }
        if (old == null) {
            old = new Bin(slots.nextClearBit(0), group, ++lastNumber, now, 0, 0, 0, null);
            slots.set(old.slot());
        }
        Bin bin = new Bin(
                old.slot(),
                group,
                old.number(),
                old.opened(),
                old.count() + count,
                old.bytes() + bytes,
                Math.max(old.expected(), expected),
                null);
        open.put(group, bin);
        long full = fills ? rules.maxCount() : bin.expected();
        if (full > 0 && bin.count() >= full) {
            close(bin, Reason.MAX_ENTRIES_THRESHOLD_REACHED);
        } else if (bin.bytes() >= maxBytes) {
            close(bin, Reason.MAX_BYTES_THRESHOLD_REACHED);
        } else {
            changed.accept(bin);
        }
        return bin.slot();
    }

    /** Closes the bins that are old enough, too many or, if no input waits, full enough. */
    void review(boolean inputWaits, Instant now) {
        for (Bin bin : List.copyOf(open.values())) {
            if (fills
                    && !inputWaits
                    && bin.count() >= rules.minCount()
                    && bin.bytes() >= rules.minSize().bytes()) {
                close(bin, Reason.MIN_THRESHOLDS_REACHED);
            } else if (expiry(bin).filter(time -> !time.isAfter(now)).isPresent()) {
                close(bin, Reason.TIMEOUT);
            }
        }
        while (open.size() > rules.maxBins()) {
            close(open.values().iterator().next(), Reason.BIN_MANAGER_FULL);
        }
    }

    /** Closes all that need not wait for anything. */
    void flush() {
        if (fills) {
            List.copyOf(open.values()).forEach(bin -> close(bin, Reason.TIMEOUT));
        }
    }

    /** Takes the oldest closed bin, whose slot is free from then on. */
    Optional<Bin> takeClosed() {
        Optional<Bin> bin = Optional.ofNullable(closed.poll());
        bin.ifPresent(gone -> slots.clear(gone.slot()));
        return bin;
    }

    boolean hasClosed() {
        return !closed.isEmpty();
    }

    Optional<Instant> nextExpiry() {
        return open.values().stream().findFirst().flatMap(this::expiry);
    }

    private Optional<Instant> expiry(Bin bin) {
        return rules.maxAge().map(bin.opened()::plus);
    }

    private void close(Bin bin, Reason reason) {
        Bin done = bin.closedFor(reason);
        open.remove(bin.group());
        closed.add(done);
        changed.accept(done);
    }
}
