package dev.millrace.engine.run;

import dev.millrace.api.UnavailableException;
import dev.millrace.engine.run.ProcessorStatus.Volume;
import dev.millrace.engine.store.Loans;
import dev.millrace.engine.store.QueueName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One unbroken spell in which a run-once source is on this node, with the journal of its commits that the cluster has
 * not heard of. The journal is in memory: what a tenure has not published when it ends is taken again by the next.
 */
final class Tenure {
    /** Commits whose FlowFiles are still in the flow, beyond which the source waits. */
    private static final int MOST_PAGES = 20_000;

    final long lease;

    /** Whether a position is published only when its FlowFiles are finished. If not, they wait until it is. */
    final boolean redone;

    /** Held from a commit's numbering to its entry in the journal, so that both have the order of the commits. */
    final Lock order = new ReentrantLock();

    private final Loans loans;
    private final Runnable onChange;
    private final Deque<Page> journal = new ArrayDeque<>();
    private long numbered;
    private long written;
    private long published;
    private boolean publishing;
    private volatile boolean ended;

    /** One commit, or several in a row. */
    static final class Page {
        final Map<String, Optional<String>> changes = new HashMap<>();
        final Map<QueueName, Integer> staged = new LinkedHashMap<>();
        final List<Runnable> afterwards = new ArrayList<>();
        Volume volume = Volume.NONE;
        long first;
        long last;

        private boolean isBlank() {
            return changes.isEmpty() && volume.count() == 0 && afterwards.isEmpty();
        }

        private void append(Page next) {
            changes.putAll(next.changes);
            next.staged.forEach((queue, count) -> staged.merge(queue, count, Integer::sum));
            afterwards.addAll(next.afterwards);
            volume = volume.plus(next.volume);
            last = next.last;
        }
    }

    Tenure(Loans loans, boolean redone, Runnable onChange) {
        this.loans = loans;
        this.redone = redone;
        this.onChange = onChange;
        this.lease = loans.begin(redone);
    }

    static UnavailableException over() {
        return new UnavailableException("It does not run on this node now. The node that does goes on from the last"
                + " position that was shared.");
    }

    synchronized Page newPage() {
        if (ended) {
            throw over();
        }
        Page page = new Page();
        page.first = ++numbered;
        page.last = page.first;
        return page;
    }

    /** Adds a page whose commit has been submitted. */
    void write(Page page) {
        synchronized (this) {
            if (page.isBlank() || ended) {
                return;
            }
            journal.add(page);
            written = page.last;
        }
        onChange.run();
    }

    /** Adds a change that is to be published after all commits so far. It never waits for one that is under way. */
    void note(String key, String value) {
        Page page = new Page();
        page.changes.put(key, Optional.of(value));
        synchronized (this) {
            page.first = written;
            page.last = written;
            write(page);
        }
    }

    /** Takes the pages that can be published now, as one. {@link #published} or {@link #end} must follow. */
    synchronized Optional<Page> takeDue() {
        Page due = null;
        while (!journal.isEmpty() && isDue(journal.element(), due)) {
            if (due == null) {
                due = journal.remove();
            } else {
                due.append(journal.remove());
            }
        }
        if (redone) {
            condense();
        }
        publishing = due != null;
        return Optional.ofNullable(due);
    }

    /** The sidings of the next page. */
    synchronized Set<QueueName> nextStaged() {
        return journal.isEmpty()
                ? Set.of()
                : Set.copyOf(journal.element().staged.keySet());
    }

    void published(Page page) {
        page.afterwards.forEach(Runnable::run);
        synchronized (this) {
            published = page.last;
            publishing = false;
            notifyAll();
        }
    }

    /** Returns once no other node can take again what has been committed so far, unless doing so is harmless. */
    synchronized void awaitPublished() {
        long wanted = written;
        try {
            while (!redone && published < wanted && !ended) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnavailableException("Interrupted while waiting for the cluster.", e);
        }
        if (ended) {
            throw over();
        }
    }

    synchronized boolean isSettled() {
        return journal.isEmpty() && !publishing;
    }

    synchronized boolean isFull() {
        return journal.size() >= MOST_PAGES;
    }

    boolean hasEnded() {
        return ended;
    }

    /** Once this returns, no commit of the tenure is under way and none can follow. */
    void end() {
        order.lock();
        try {
            synchronized (this) {
                ended = true;
                loans.end(lease);
                notifyAll();
            }
        } finally {
            order.unlock();
        }
    }

    private boolean isDue(Page page, @Nullable Page before) {
        if (redone) {
            return loans.isRepaid(lease, page.first);
        }
        return before == null
                || (before.volume.count() + page.volume.count() <= Shipper.BATCH.count()
                        && before.volume.bytes() + page.volume.bytes() <= Shipper.BATCH.bytes());
    }

    /** A finished page joins the one before it, so one FlowFile that is stuck does not make the journal grow. */
    private void condense() {
        Page open = null;
        for (Iterator<Page> pages = journal.iterator(); pages.hasNext(); ) {
            Page page = pages.next();
            if (open != null && loans.isRepaid(lease, page.first)) {
                open.append(page);
                pages.remove();
            } else {
                open = page;
            }
        }
    }
}
