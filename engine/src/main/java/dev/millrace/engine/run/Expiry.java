package dev.millrace.engine.run;

import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.store.Entry;
import dev.millrace.engine.store.Item;
import dev.millrace.engine.store.QueueRules;
import dev.millrace.engine.store.Repository;
import java.time.Duration;
import java.util.List;

/** Drops the FlowFiles that are too old for their connection, whether or not its processor runs. */
final class Expiry {
    private static final Duration AFTER_BACKLOG = Duration.ofMillis(100);

    private Expiry() {}

    /** Runs on the dispatcher's thread. Its commit signals the processor again, so a deep queue goes in batches. */
    static void sweep(Node node) {
        Repository repository = node.shared.repository;
        for (Link link : node.inputs) {
            if (!link.queue.expires() || link.queue.count() == 0 || node.fenced || node.isEnding()) {
                continue;
            }
            if (repository.isBacklogged()) {
                node.sleep(AFTER_BACKLOG);
                return;
            }
            QueueRules rules = new QueueRules(repository, link.queue);
            List<Entry> expired = rules.takeExpired();
            if (expired.isEmpty()) {
                node.sleep(Duration.ofMillis(rules.millisUntilExpiry()));
            } else {
                drop(node, expired);
            }
        }
    }

    private static void drop(Node node, List<Entry> expired) {
        Work work = new Work(node.shared, 0);
        for (Entry entry : expired) {
            Item item = entry.item();
            work.commit.remove(entry);
            work.record(new Event(Event.Type.DROP, node.plan.path(), item, item.attributes(), List.of(), "expired"));
        }
        Tally tally = work.tally(node);
        tally.dropped += expired.size();
        tally.count("expired", expired.size());
        work.prepare();
        work.submit();
    }
}
