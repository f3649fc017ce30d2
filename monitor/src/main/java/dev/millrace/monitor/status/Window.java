package dev.millrace.monitor.status;

import java.util.ArrayDeque;
import java.util.Deque;

/** The work of the recent past, exactly. It holds nothing for a time in which nothing was done. */
final class Window {
    private final long grainMillis;
    private final Deque<Slice> slices = new ArrayDeque<>(0);
    private Activity sum = Activity.NONE;

    private record Slice(long endMillis, Activity work) {}

    /** Work within one grain is kept, and so forgotten, together. */
    Window(long grainMillis) {
        this.grainMillis = grainMillis;
    }

    void add(long millis, Activity work) {
        boolean sameGrain = !slices.isEmpty() && slices.getLast().endMillis() / grainMillis == millis / grainMillis;
        slices.add(new Slice(millis, sameGrain ? slices.removeLast().work().plus(work) : work));
        sum = sum.plus(work);
    }

    /** Forgets the work up to a time, and gives the rest. */
    Activity after(long millis) {
        while (!slices.isEmpty() && slices.getFirst().endMillis() <= millis) {
            sum = sum.since(slices.removeFirst().work());
        }
        return sum;
    }
}
