package dev.millrace.engine.store;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** Empties a queue, in commits of bounded size. What a processor has taken from it meanwhile is left to that one. */
public final class Transfers {
    private static final int BATCH = 1000;

    private Transfers() {}

    /** Moves every FlowFile to the end of another queue, in order, and returns how many there were. */
    public static long move(Repository repository, DurableQueue from, QueueName to, UnaryOperator<Item> change) {
        return empty(repository, from, (commit, items) -> items.forEach(item -> commit.add(to, change.apply(item))));
    }

    public static long drop(Repository repository, DurableQueue from) {
        return empty(repository, from, (commit, items) -> {});
    }

    /** Takes out as many as the queue holds now, so it ends even while more arrive, and returns how many that was. */
    public static long empty(Repository repository, DurableQueue from, BiConsumer<Commit, List<Item>> place) {
        long wanted = from.count();
        long total = 0;
        for (int taken = 1; taken > 0 && total < wanted; total += taken) {
            repository.awaitDurable();
            if (from.name().kind() == QueueName.Kind.PENALTY) {
                taken = withDue(repository, from, Long.MAX_VALUE, (commit, due) -> place.accept(commit, items(due)));
            } else {
                List<Entry> entries = repository.takeDurable(from.name(), (int) Math.min(BATCH, wanted - total));
                taken = remove(repository, entries, (commit, all) -> place.accept(commit, items(all)));
            }
        }
        repository.awaitDurable();
        return total;
    }

    /** Takes out entries whose penalty has ended. Until that is submitted, another thread would find them too. */
    public static int withDue(
            Repository repository, DurableQueue penalties, long nowMillis, BiConsumer<Commit, List<Entry>> place) {
        synchronized (penalties) {
            return remove(repository, repository.takeDue(penalties, nowMillis), place);
        }
    }

    private static int remove(Repository repository, List<Entry> entries, BiConsumer<Commit, List<Entry>> place) {
        if (!entries.isEmpty()) {
            Commit commit = repository.begin(0);
            entries.forEach(commit::remove);
            place.accept(commit, entries);
            repository.submit(commit);
        }
        return entries.size();
    }

    private static List<Item> items(List<Entry> entries) {
        return entries.stream().map(Entry::item).toList();
    }
}
