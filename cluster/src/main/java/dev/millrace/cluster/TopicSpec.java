package dev.millrace.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** One of the cluster's topics as it should be, and the judgement of one that exists. It does no I/O. */
public record TopicSpec(String suffix, Kind kind, int partitions) {
    private static final String TEN_MINUTES = "600000";

    /** What ends a record's life. */
    public enum Kind {
        /** A later record of its key. */
        COMPACTED,
        /** Its reader, who deletes it. */
        QUEUE,
        /** A few minutes. */
        BRIEF
    }

    /** It has one partition, so that all its changes have one order. */
    public static TopicSpec compacted(String suffix) {
        return new TopicSpec(suffix, Kind.COMPACTED, 1);
    }

    public static TopicSpec queue(String suffix, int partitions) {
        return new TopicSpec(suffix, Kind.QUEUE, partitions);
    }

    public static TopicSpec brief(String suffix, int partitions) {
        return new TopicSpec(suffix, Kind.BRIEF, partitions);
    }

    /** The settings of a new topic. None is left to the brokers' defaults, which may be anything. */
    Map<String, String> settings(int replicas) {
        Map<String, String> settings = new TreeMap<>();
        settings.put("cleanup.policy", kind == Kind.COMPACTED ? "compact" : "delete");
        settings.put("min.insync.replicas", replicas >= 3 ? "2" : "1");
        settings.put("unclean.leader.election.enable", "false");
        settings.put("max.message.bytes", Integer.toString(Clients.MAX_RECORD_BYTES));
        settings.put("retention.ms", kind == Kind.BRIEF ? TEN_MINUTES : "-1");
        settings.put("retention.bytes", "-1");
        // Kafka compacts and frees only segments that are closed.
        settings.put("segment.ms", TEN_MINUTES);
        settings.put("segment.bytes", Integer.toString(128 << 20));
        return settings;
    }

    /** What is unsafe in a topic that has these settings, as sentences that follow its name. */
    List<String> faults(Map<String, String> actual, int actualPartitions, int replicas, int wantedReplicas) {
        List<String> faults = new ArrayList<>();
        Map<String, String> wanted = settings(replicas);
        BiConsumer<String, String> require = (key, danger) -> {
            if (actual.containsKey(key) && !actual.get(key).equals(wanted.get(key))) {
                faults.add("has %s=%s, so %s. Set it to %s.".formatted(key, actual.get(key), danger, wanted.get(key)));
            }
        };
        require.accept("cleanup.policy", "Kafka may drop records that are needed");
        if (kind == Kind.QUEUE) {
            require.accept("retention.ms", "Kafka drops FlowFiles that wait for long");
            require.accept("retention.bytes", "Kafka drops FlowFiles when many wait");
        }
        if (Long.parseLong(actual.getOrDefault("max.message.bytes", "" + Long.MAX_VALUE)) < Clients.MAX_RECORD_BYTES) {
            require.accept("max.message.bytes", "large records are refused");
        }
        if (kind == Kind.COMPACTED && actualPartitions != 1) {
            faults.add("has " + actualPartitions + " partitions, of which only the first is used.");
        }
        if (kind != Kind.BRIEF) {
            require.accept("unclean.leader.election.enable", "a broker that is behind may take over and lose records");
            if ("1".equals(actual.get("min.insync.replicas"))) {
                require.accept("min.insync.replicas", "a record may be acknowledged with one copy");
            }
            if (replicas < wantedReplicas) {
                faults.add("has a replication factor of " + replicas + ", so losing brokers loses it sooner than need"
                        + " be. Raise that to " + wantedReplicas + " with kafka-reassign-partitions.");
            }
        }
        return faults;
    }
}
