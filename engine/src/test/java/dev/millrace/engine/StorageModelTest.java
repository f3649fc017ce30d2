package dev.millrace.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.engine.content.Slices;
import dev.millrace.engine.storage.Decoder;
import dev.millrace.engine.storage.Encoder;
import dev.millrace.engine.storage.StorageException;
import dev.millrace.engine.store.Commit;
import dev.millrace.engine.store.Compactor;
import dev.millrace.engine.store.Entry;
import dev.millrace.engine.store.Item;
import dev.millrace.engine.store.QueueName;
import dev.millrace.engine.store.Repository;
import dev.millrace.engine.store.StateKey;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/**
 * Random commits on a disk that fails, beside a model of plain lists. After every recovery the repository must equal
 * the model as it was after some commit, and no earlier than the last one that was reported as durable. Compaction
 * runs in between and must change nothing, and what the archive still has must be what was once queued.
 */
final class StorageModelTest {
    private static final int SEEDS = Boolean.getBoolean("millrace.long") ? 1000 : 40;
    private static final int LIVES = 8;
    private static final int SEGMENT_BYTES = 40_000;
    private static final List<String> QUEUES = List.of("a", "b", "c");

    @Test
    void recoversAPrefixOfTheCommitsThatHoldsEveryDurableOne() {
        Set<FaultyDisk.Fault> met = EnumSet.noneOf(FaultyDisk.Fault.class);
        long compacted = 0;
        long readFromArchive = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Run run = new Run(seed);
            for (int life = 0; life < LIVES; life++) {
                run.live();
            }
            run.drain();
            met.addAll(run.disk.happened);
            compacted += run.compacted;
            readFromArchive += run.readFromArchive;
        }
        assertThat(compacted).isGreaterThan(SEEDS);
        assertThat(readFromArchive).isGreaterThan(SEEDS);
        assertThat(met).containsExactlyInAnyOrder(FaultyDisk.Fault.values());
    }

    private record Model(Map<String, List<String>> queues, Map<String, String> state) {
        Model copy() {
            Map<String, List<String>> lists = new TreeMap<>();
            QUEUES.forEach(name -> lists.put(name, new ArrayList<>(queues.getOrDefault(name, List.of()))));
            return new Model(lists, new TreeMap<>(state));
        }
    }

    /** Content as a provenance event knows it. */
    private record Memory(byte[] place, String text) {}

    private static final class Run {
        private final int seed;
        private final Random random;
        private final FaultyDisk disk;
        private final ErrorLog log = new ErrorLog();
        private final List<Model> history = new ArrayList<>(List.of(new Model(Map.of(), Map.of()).copy()));
        private final List<Memory> memories = new ArrayList<>();
        private volatile int durable;
        private long compacted;
        private long readFromArchive;
        private Repository repository;

        Run(int seed) {
            this.seed = seed;
            this.random = new Random(seed);
            this.disk = new FaultyDisk(seed);
        }

        void live() {
            recover();
            disk.arm(FaultyDisk.Fault.values()[random.nextInt(4)], random.nextInt(12));
            for (int step = 0; step < 30 && repository.isRunning(); step++) {
                change();
            }
            repository.close();
            disk.trimArchive();
            disk.reboot();
        }

        /** When nothing is queued, no segment may stay behind. */
        void drain() {
            recover();
            Commit commit = repository.begin(0);
            repository
                    .take(repository.queues(), Integer.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE)
                    .forEach(commit::remove);
            repository.submit(commit);
            repository.awaitDurable();
            repository.close();
            assertThat(disk.list()).as("segments of seed %d", seed).isEmpty();
        }

        private void recover() {
            repository = Repository.open(disk, SEGMENT_BYTES, log);
            recall();
            Map<String, String> state = repository.state().of("p", StateKey.Table.PROCESSOR);
            int last = Integer.parseInt(state.getOrDefault("commit", "0"));
            Model found = new Model(Map.of(), state).copy();
            for (String name : QUEUES) {
                List<String> items = found.queues().get(name);
                repository
                        .queue(queue(name))
                        .browse(entry -> items.add(remember(entry.item().content())));
                assertThat(repository.queue(queue(name)).count()).isEqualTo(items.size());
                assertThat(repository.queue(queue(name)).bytes())
                        .isEqualTo(String.join("", items).length());
            }
            assertThat(log.errors).as("seed %d", seed).isEmpty();
            assertThat(last).as("the last commit of seed %d", seed).isBetween(durable, history.size() - 1);
            assertThat(found.equals(history.get(last)))
                    .as("seed %d equals its model", seed)
                    .isTrue();
            history.subList(last + 1, history.size()).clear();
            durable = last;
        }

        private String remember(Slices content) {
            Encoder place = new Encoder();
            content.encode(place);
            String text = text(content);
            memories.add(new Memory(place.toBytes(), text));
            return text;
        }

        private void recall() {
            Set<Long> live = repository.content().liveBytes().keySet();
            for (Memory memory : memories) {
                Slices content = Slices.decode(new Decoder(memory.place()), repository.content());
                if (content.isPresent()) {
                    assertThat(text(content).equals(memory.text()))
                            .as("old content of seed %d is unchanged", seed)
                            .isTrue();
                    readFromArchive += memory.text().length() > 100 && !content.liesIn(live) ? 1 : 0;
                }
            }
            memories.removeIf(memory -> random.nextBoolean());
        }

        /** It runs while a commit has taken FlowFiles, and does not wait for its own to be durable. */
        private void compact() {
            Set<Long> segments = new HashSet<>(repository.content().liveBytes().keySet());
            segments.removeIf(segment -> random.nextInt(3) == 0);
            compacted += new Compactor(repository, () -> false).evacuate(segments);
        }

        private void change() {
            Model next = history.get(history.size() - 1).copy();
            int number = history.size();
            Commit commit = repository.begin(random.nextBoolean() ? 0 : 1 << 20);
            try {
                move(commit, next);
                if (random.nextInt(5) == 0) {
                    compact();
                }
                for (int left = random.nextInt(3); left > 0; left--) {
                    byte[] bytes = new byte
                            [random.nextInt(List.of(40, 3_000, 3_000, 140_000).get(random.nextInt(4)))];
                    random.nextBytes(bytes);
                    add(commit, next, commit.scratch().content(bytes), new String(bytes, ISO_8859_1));
                }
                set(commit, next, "key" + random.nextInt(3), random.nextBoolean() ? "v" + number : null);
                set(commit, next, "commit", "" + number);
                if (random.nextInt(8) == 0) {
                    commit.prepare();
                    repository.rollback(commit);
                    return;
                }
                commit.whenDurable(() -> durable = number);
                repository.submit(commit);
            } catch (StorageException e) {
                repository.rollback(commit);
                return;
            }
            history.add(next);
            if (random.nextInt(3) == 0) {
                try {
                    repository.awaitDurable();
                    assertThat(durable).isEqualTo(number);
                } catch (StorageException e) {
                    assertThat(repository.isRunning()).isFalse();
                }
            }
        }

        /** Takes from one queue, and drops, clones or slices each FlowFile. */
        private void move(Commit commit, Model next) {
            String from = QUEUES.get(random.nextInt(QUEUES.size()));
            List<Entry> taken = repository.take(
                    List.of(repository.queue(queue(from))), random.nextInt(5), Long.MAX_VALUE, Long.MAX_VALUE);
            taken.forEach(commit::remove);
            for (Entry entry : taken) {
                String text = next.queues().get(from).remove(0);
                assertThat(entry.item().content().size()).isEqualTo(text.length());
                for (int copies = random.nextInt(3); copies > 0; copies--) {
                    int start = random.nextBoolean() ? 0 : random.nextInt(text.length() + 1);
                    add(
                            commit,
                            next,
                            entry.item().content().slice(start, text.length() - start),
                            text.substring(start));
                }
            }
        }

        private void add(Commit commit, Model next, Content content, String text) {
            String to = QUEUES.get(random.nextInt(QUEUES.size()));
            UUID id = new UUID(seed, random.nextLong());
            commit.add(queue(to), new Item(id, id, 0, 0, Map.of(), (Slices) content));
            next.queues().get(to).add(text);
        }

        private static void set(Commit commit, Model next, String key, String value) {
            commit.set(new StateKey("p", StateKey.Table.PROCESSOR, key), Optional.ofNullable(value));
            next.state().compute(key, (name, old) -> value);
        }

        private static QueueName queue(String name) {
            return new QueueName(name, QueueName.Kind.INPUT, "");
        }

        private static String text(Content content) {
            try (InputStream in = content.open()) {
                return new String(in.readAllBytes(), ISO_8859_1);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
