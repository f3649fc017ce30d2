package dev.millrace.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.store.Commit;
import dev.millrace.engine.store.Entry;
import dev.millrace.engine.store.Item;
import dev.millrace.engine.store.QueueName;
import dev.millrace.engine.store.Repository;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Queues that outgrow their windows, whether or not they get a wide one. */
final class DeepQueueTest {
    private static final int[] BURSTS = {1, 900, 3000, 25_000};

    private final Random random = new Random(1);
    private final long[] added = new long[3];
    private final long[] taken = new long[3];

    @Test
    void giveEachEntryOnceAndInOrderThroughRollbacksAndRestarts() {
        FaultyDisk disk = new FaultyDisk(1);
        for (int start = 0; start < 2; start++) {
            try (Repository repository = Repository.open(disk, 1 << 20, new ErrorLog())) {
                for (int turn = 0; turn < 12; turn++) {
                    int queue = random.nextInt(added.length);
                    add(repository, queue, BURSTS[turn % BURSTS.length]);
                    take(repository, queue, random.nextInt(2000), false);
                    take(repository, queue, random.nextBoolean() ? 2000 : Integer.MAX_VALUE, true);
                }
                for (int queue = 0; start == 1 && queue < added.length; queue++) {
                    take(repository, queue, Integer.MAX_VALUE, true);
                }
                repository.awaitDurable();
            }
        }
        assertThat(taken).isEqualTo(added);
    }

    private void add(Repository repository, int queue, int count) {
        Commit commit = repository.begin(0);
        for (int left = count; left > 0; left--) {
            UUID id = new UUID(queue, added[queue]++);
            commit.add(
                    name(queue),
                    new Item(id, id, 0, 0, Map.of(), commit.scratch().content(new byte[0])));
        }
        repository.submit(commit);
    }

    private void take(Repository repository, int queue, int most, boolean commits) {
        List<Entry> entries = repository.takeDurable(name(queue), most);
        long end = Math.min(added[queue], taken[queue] + most);
        assertThat(entries.stream()
                        .mapToLong(entry -> entry.item().id().getLeastSignificantBits())
                        .toArray())
                .isEqualTo(LongStream.range(taken[queue], end).toArray());
        Commit commit = repository.begin(0);
        entries.forEach(commit::remove);
        if (commits) {
            repository.submit(commit);
            taken[queue] = end;
        } else {
            repository.rollback(commit);
        }
    }

    private static QueueName name(int queue) {
        return new QueueName("p" + queue, QueueName.Kind.INPUT, "");
    }
}
