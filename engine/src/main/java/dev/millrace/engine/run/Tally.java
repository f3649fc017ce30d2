package dev.millrace.engine.run;

import dev.millrace.engine.run.ProcessorStatus.Volume;
import dev.millrace.engine.store.QueueName;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** What a processor has done: in one unit of work, or in all that have become durable. */
public final class Tally {
    /** What it took, by the queue. */
    final Map<QueueName, Volume> in = new HashMap<>();

    /** What it routed, by the relationship. */
    final Map<String, Volume> out = new HashMap<>();

    Volume delivered = Volume.NONE;
    long dropped;
    long failed;
    long readBytes;
    long writtenBytes;
    String lastCause = "";
    final Map<String, Long> counters = new TreeMap<>();

    long calls;

    /** The ends of all calls less their starts, so that a call in progress counts up to any moment. */
    long callNanos;

    private int callsInProgress;

    void count(String counter, long amount) {
        counters.merge(counter, amount, Long::sum);
    }

    /** Time counts as it passes, whether or not the work commits. */
    synchronized void callBegan() {
        calls++;
        callsInProgress++;
        callNanos -= System.nanoTime();
    }

    synchronized void callEnded() {
        callsInProgress--;
        callNanos += System.nanoTime();
    }

    synchronized void add(Tally other) {
        other.in.forEach((queue, volume) -> in.merge(queue, volume, Volume::plus));
        other.out.forEach((relationship, volume) -> out.merge(relationship, volume, Volume::plus));
        delivered = delivered.plus(other.delivered);
        dropped += other.dropped;
        failed += other.failed;
        readBytes += other.readBytes;
        writtenBytes += other.writtenBytes;
        if (other.failed > 0) {
            lastCause = other.lastCause;
        }
        other.counters.forEach(this::count);
    }

    Tally copy() {
        Tally copy = new Tally();
        synchronized (this) {
            copy.add(this);
            copy.calls = calls;
            copy.callNanos = callNanos + callsInProgress * System.nanoTime();
        }
        return copy;
    }
}
