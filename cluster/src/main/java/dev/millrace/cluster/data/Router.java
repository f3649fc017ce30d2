package dev.millrace.cluster.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.engine.cluster.Parcel;
import dev.millrace.engine.run.ProcessorStatus.Volume;
import dev.millrace.flow.plan.Balance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.kafka.common.utils.Utils;

/** Knows how much waits in each partition of one topic, and chooses the partition of each FlowFile. It does no I/O. */
final class Router {
    /** A node is passed over while it is further behind the foremost than this part of its share of the limit. */
    private static final int SLACK = 10;

    private static final int LEAST_SLACK = 4;
    private static final int SIZES_REMEMBERED = 16;

    private List<Lane> lanes = List.of();
    private List<Taker> takers = List.of();
    private long[] backlogs = {};
    private long usualSize = 1;
    private boolean sized;
    private int turn = ThreadLocalRandom.current().nextInt(1 << 16);
    private final Map<String, Integer> turns = new HashMap<>();

    /**
     * A partition, as last seen.
     *
     * @param taker the node that it is placed on, or nothing
     * @param flowing whether that node can receive from it now
     * @param backlog its records that nobody has received, among which each transaction's end counts as one
     */
    record Lane(String taker, boolean flowing, long backlog) {}

    private record Taker(String node, List<Integer> partitions) {}

    synchronized void observe(List<Lane> seen) {
        lanes = seen;
        backlogs = seen.stream().mapToLong(Lane::backlog).toArray();
        Map<String, List<Integer>> byNode = new TreeMap<>();
        for (int partition = 0; partition < seen.size(); partition++) {
            if (seen.get(partition).flowing()) {
                byNode.computeIfAbsent(seen.get(partition).taker(), key -> new ArrayList<>())
                        .add(partition);
            }
        }
        if (byNode.isEmpty() && !seen.isEmpty()) {
            byNode.put("", IntStream.range(0, seen.size()).boxed().toList());
        }
        takers = byNode.entrySet().stream()
                .map(each -> new Taker(each.getKey(), each.getValue()))
                .toList();
    }

    /** Whether no partition is being moved, and they are spread over so many nodes as far as they go round. */
    synchronized boolean isFlowingTo(int nodes) {
        return !lanes.isEmpty()
                && lanes.stream().allMatch(Lane::flowing)
                && takers.size() == Math.min(nodes, lanes.size());
    }

    /** Tells it the size of a FlowFile, as Kafka counts only records. */
    synchronized void saw(long size) {
        usualSize = Math.max(1, sized ? usualSize + (size - usualSize) / SIZES_REMEMBERED : size);
        sized = true;
    }

    /**
     * How much may be sent. In round robin each node has an equal share of the limit, so one that is full or gone holds
     * up nobody. A key cannot go elsewhere, so there the limit is that of all partitions together.
     */
    synchronized Volume room(Balance balance, Volume limit) {
        long count = 0;
        if (balance.strategy() == Balance.Strategy.ROUND_ROBIN) {
            for (Taker taker : takers) {
                count += Math.max(0, share(limit) - backlog(taker));
            }
        } else if (!lanes.isEmpty()) {
            count = Math.max(0, records(limit) - Arrays.stream(backlogs).sum());
        }
        return count == 0 ? Volume.NONE : new Volume(count, limit.bytes());
    }

    synchronized int choose(Balance balance, Volume limit, Parcel parcel) {
        saw(parcel.size());
        int partition =
                switch (balance.strategy()) {
                    case ROUND_ROBIN -> next(limit);
                    case BY_ATTRIBUTE -> {
                        String key = Objects.requireNonNullElse(parcel.attribute(balance.attribute()), "");
                        yield Utils.toPositive(Utils.murmur2(key.getBytes(UTF_8))) % lanes.size();
                    }
                    case SINGLE_NODE, NONE -> 0;
                };
        backlogs[partition]++;
        return partition;
    }

    /** What waits in the partitions of the nodes that are picked. */
    synchronized Volume backlog(Predicate<String> node) {
        long count = IntStream.range(0, lanes.size())
                .filter(partition -> node.test(lanes.get(partition).taker()))
                .mapToLong(partition -> backlogs[partition])
                .sum();
        return new Volume(count, count * usualSize);
    }

    private int next(Volume limit) {
        long least = takers.stream().mapToLong(this::backlog).min().orElseThrow();
        long share = share(limit);
        long bound = Math.max(least, Math.min(share - 1, least + Math.max(LEAST_SLACK, share / SLACK)));
        Taker taker;
        do {
            turn = (turn + 1) % takers.size();
            taker = takers.get(turn);
        } while (backlog(taker) > bound);
        int own = turns.merge(taker.node(), 1, Integer::sum);
        return taker.partitions().get(Math.floorMod(own, taker.partitions().size()));
    }

    private long backlog(Taker taker) {
        long sum = 0;
        for (int partition : taker.partitions()) {
            sum += backlogs[partition];
        }
        return sum;
    }

    private long records(Volume limit) {
        return Math.max(1, Math.min(limit.count(), limit.bytes() / usualSize));
    }

    private long share(Volume limit) {
        return Math.max(1, records(limit) / takers.size());
    }
}
