package dev.millrace.engine.run;

import java.util.ArrayList;
import java.util.List;

/** The threads that are in one processor's code, so that an interrupt reaches those and no other. */
final class Calls {
    private final List<Thread> threads = new ArrayList<>();

    synchronized void enter() {
        threads.add(Thread.currentThread());
    }

    synchronized void leave() {
        threads.remove(Thread.currentThread());
    }

    synchronized void interrupt() {
        threads.forEach(Thread::interrupt);
    }
}
