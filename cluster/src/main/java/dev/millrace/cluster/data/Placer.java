package dev.millrace.cluster.data;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Decides who does what. Sources are spread evenly, and so are the partitions of each topic. A role stays where it is
 * unless the spread is uneven. It does no I/O.
 */
final class Placer {
    private final Map<Role, String> owners = new HashMap<>();
    private final Map<String, Integer> totals = new HashMap<>();

    private Placer() {}

    static Placement place(Collection<Ballot> all) {
        Map<String, Ballot> ballots = new TreeMap<>();
        all.forEach(ballot -> ballots.put(ballot.member().id(), ballot));
        Map<String, Member> members = new TreeMap<>();
        Map<Role, List<Ballot>> sources = new TreeMap<>();
        Map<String, List<Ballot>> receivers = new TreeMap<>();
        Map<String, Integer> partitions = new HashMap<>();
        for (Ballot ballot : ballots.values()) {
            members.put(ballot.member().id(), ballot.member());
            for (String path : ballot.sources().keySet()) {
                Role role = Role.source(path);
                if (!ballot.member().leaving() || isBoundTo(role, ballot)) {
                    sources.computeIfAbsent(role, key -> new ArrayList<>()).add(ballot);
                }
            }
            if (!ballot.member().leaving()) {
                ballot.topics().forEach((topic, count) -> {
                    receivers.computeIfAbsent(topic, key -> new ArrayList<>()).add(ballot);
                    partitions.merge(topic, count, Math::max);
                });
            }
        }
        Placer placer = new Placer();
        placer.spread(sources);
        Map<Role, List<Ballot>> singles = new TreeMap<>();
        receivers.forEach((topic, willing) -> {
            int count = partitions.getOrDefault(topic, 0);
            Map<Role, List<Ballot>> pool = count == 1 ? singles : new TreeMap<>();
            IntStream.range(0, count).forEach(partition -> pool.put(new Role(topic, partition), willing));
            if (count > 1) {
                placer.spread(pool);
            }
        });
        placer.spread(singles);
        return new Placement(members, placer.owners);
    }

    /** A node that brings positions must run the source first, and one that leaves must finish with it first. */
    private static boolean isBoundTo(Role role, Ballot ballot) {
        return ballot.insistsOn(role)
                || (ballot.member().leaving() && ballot.held().contains(role));
    }

    private void spread(Map<Role, List<Ballot>> pool) {
        Map<String, Integer> loads = new HashMap<>();
        Map<Role, List<Ballot>> movable = new TreeMap<>();
        pool.forEach((role, willing) -> {
            Optional<Ballot> bound =
                    willing.stream().filter(ballot -> isBoundTo(role, ballot)).findFirst();
            if (bound.isEmpty()) {
                movable.put(role, willing);
            }
            bound.or(() -> willing.stream()
                            .filter(ballot -> ballot.held().contains(role))
                            .findFirst())
                    .ifPresent(ballot -> give(role, ballot.member().id(), loads));
        });
        movable.forEach((role, willing) -> {
            if (!owners.containsKey(role)) {
                give(role, idlest(willing, loads), loads);
            }
        });
        for (boolean moved = true; moved; ) {
            moved = moveOne(movable, loads);
        }
    }

    /** Takes from the busiest node first, so that no role moves that need not. */
    private boolean moveOne(Map<Role, List<Ballot>> movable, Map<String, Integer> loads) {
        Function<Role, Integer> ownersLoad = role -> loads.getOrDefault(owners.get(role), 0);
        for (Role role : movable.keySet().stream()
                .sorted(Comparator.comparing(ownersLoad).reversed())
                .toList()) {
            String idlest = idlest(Objects.requireNonNull(movable.get(role)), loads);
            if (ownersLoad.apply(role) > loads.getOrDefault(idlest, 0) + 1) {
                give(role, idlest, loads);
                return true;
            }
        }
        return false;
    }

    private String idlest(List<Ballot> willing, Map<String, Integer> loads) {
        return willing.stream()
                .map(ballot -> ballot.member().id())
                .min(Comparator.<String>comparingInt(id -> loads.getOrDefault(id, 0))
                        .thenComparingInt(id -> totals.getOrDefault(id, 0)))
                .orElseThrow();
    }

    private void give(Role role, String node, Map<String, Integer> loads) {
        String former = owners.put(role, node);
        for (Map<String, Integer> counts : List.of(loads, totals)) {
            counts.merge(node, 1, Integer::sum);
            if (former != null) {
                counts.merge(former, -1, Integer::sum);
            }
        }
    }
}
