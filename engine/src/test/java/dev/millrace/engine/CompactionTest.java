package dev.millrace.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.content.ContentStore.Sparse;
import dev.millrace.engine.store.Commit;
import dev.millrace.engine.store.CompactionPolicy;
import dev.millrace.engine.store.Compactor;
import dev.millrace.engine.store.Entry;
import dev.millrace.engine.store.Item;
import dev.millrace.engine.store.QueueName;
import dev.millrace.engine.store.Repository;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** What the storage model leaves out: when to compact, and queues of penalties. */
final class CompactionTest {
    private static final long SECOND = Duration.ofSeconds(1).toNanos();

    @Test
    void waitsUntilWasteHasStoodStillAndMatters() {
        CompactionPolicy policy = new CompactionPolicy(0);
        List<Sparse> sparse = List.of(new Sparse(1, 10, 1000), new Sparse(2, 400, 1000));

        assertThat(policy.choose(sparse, 500, 1000, 0)).isEmpty();
        assertThat(policy.choose(sparse, 500, 1000, SECOND)).containsExactly(1L);
        assertThat(policy.choose(sparse, 2000, 1000, 60 * SECOND)).isEmpty();
        assertThat(policy.choose(sparse, 500, 100, 60 * SECOND)).containsExactly(1L);
        assertThat(policy.choose(sparse, 500, 1000, 60 * SECOND)).containsExactlyInAnyOrder(1L, 2L);

        policy.ran(60 * SECOND, 61 * SECOND, 5);
        assertThat(policy.choose(sparse, 500, 1000, 80 * SECOND)).isEmpty();
        assertThat(policy.choose(sparse, 500, 1000, 81 * SECOND)).hasSize(2);
    }

    @Test
    void movesPenalisedFlowFilesButNotOneThatIsTaken() throws IOException {
        QueueName penalties = new QueueName("p", QueueName.Kind.PENALTY, "");
        try (Repository repository = Repository.open(new FaultyDisk(1), 100, new ErrorLog())) {
            Commit commit = repository.begin(0);
            for (int end = 1; end <= 2; end++) {
                UUID id = new UUID(0, end);
                commit.add(
                        penalties,
                        new Item(id, id, 0, 0, Map.of(), commit.scratch().content(bytes(end))),
                        3,
                        end);
            }
            repository.submit(commit);
            repository.awaitDurable();
            Set<Long> old = repository.content().liveBytes().keySet();
            Entry taken = repository.takeDue(repository.queue(penalties), 1).get(0);

            assertThat(new Compactor(repository, () -> false).evacuate(old)).isEqualTo(1);

            Commit removal = repository.begin(0);
            removal.remove(taken);
            repository.submit(removal);
            repository.awaitDurable();
            Entry moved = repository.takeDue(repository.queue(penalties), 2).get(0);
            assertThat(moved.retries()).isEqualTo(3);
            assertThat(moved.item().content().liesIn(old)).isFalse();
            try (InputStream in = moved.item().content().open()) {
                assertThat(in.readAllBytes()).isEqualTo(bytes(2));
            }
            assertThat(repository.content().liveBytes().values())
                    .filteredOn(live -> live > 0)
                    .containsExactly(200L);
        }
    }

    private static byte[] bytes(int mark) {
        byte[] bytes = new byte[200];
        bytes[0] = (byte) mark;
        return bytes;
    }
}
