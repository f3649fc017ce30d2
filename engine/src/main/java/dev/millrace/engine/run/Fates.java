package dev.millrace.engine.run;

import dev.millrace.engine.content.Slices;
import dev.millrace.engine.run.ProcessorStatus.Volume;
import dev.millrace.engine.store.Item;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * What became of the FlowFiles in one processor's hands, as far as that is known only once its work is done. A FlowFile
 * that ends is dropped only if its data ends with it: if it was not sent anywhere, and nothing was made from it.
 */
final class Fates {
    private final List<Arrival> arrivals = new ArrayList<>(1);
    private final List<UUID> ended = new ArrayList<>();
    private final Set<UUID> sent = new HashSet<>();
    private final Set<UUID> accountedFor = new HashSet<>();
    private long sentBytes;

    private record Arrival(Slices content, int opens) {}

    void arrived(Item input) {
        arrivals.add(new Arrival(input.content(), input.content().opens()));
    }

    void sent(Item item) {
        if (sent.add(item.id())) {
            sentBytes += item.content().size();
        }
    }

    /** Its data goes on in another FlowFile, or went outside in earlier work. */
    void accountFor(UUID id) {
        accountedFor.add(id);
    }

    void ended(Item item) {
        ended.add(item.id());
    }

    /** Forgets the FlowFiles that a step made before it failed. */
    void discard() {
        accountedFor.clear();
    }

    /** Clones share their content, so another processor may have opened it meanwhile. */
    void readNothing() {
        arrivals.clear();
    }

    /** Call this before any output is passed on, or what a fused step reads would count here too. */
    void countReads(Tally tally) {
        for (Arrival arrival : arrivals) {
            if (arrival.content().opens() != arrival.opens()) {
                tally.readBytes += arrival.content().size();
            }
        }
    }

    void countEnds(Tally tally) {
        if (!sent.isEmpty()) {
            tally.delivered = tally.delivered.plus(new Volume(sent.size(), sentBytes));
        }
        for (UUID id : ended) {
            if (!sent.contains(id) && !accountedFor.contains(id)) {
                tally.dropped++;
            }
        }
    }
}
