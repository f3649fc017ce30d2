package dev.millrace.cluster.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.cluster.Host;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class PlacerTest {
    private static final Map<String, Host.Bid> SOURCES = IntStream.range(0, 24)
            .boxed()
            .collect(Collectors.toMap(group -> "group-" + group + "/collect", group -> Host.Bid.WILLING));
    private static final Map<String, Integer> TOPICS = Map.of("wide", 12, "single-1", 1, "single-2", 1, "single-3", 1);

    @Test
    void eachJoinAndLossLeavesAnEvenSpreadAndMovesNoMoreThanItMust() {
        Random random = new Random(1);
        Set<String> nodes = new TreeSet<>(Set.of("n0"));
        Placement before = place(nodes, Placement.NONE);
        for (int change = 0; change < 200; change++) {
            String node = "n" + (1 + random.nextInt(6));
            if (!nodes.remove(node)) {
                nodes.add(node);
            }
            Placement after = place(nodes, before);

            assertThat(after.owners()).hasSize(24 + 12 + 3);
            for (Predicate<Role> pool : List.<Predicate<Role>>of(
                    Role::isSource,
                    role -> role.name().equals("wide"),
                    role -> role.name().startsWith("single"))) {
                List<Long> loads = nodes.stream()
                        .map(each -> held(after, each).stream().filter(pool).count())
                        .toList();
                assertThat(Collections.max(loads) - Collections.min(loads)).isLessThanOrEqualTo(1);
            }
            for (Role role : after.owners().keySet()) {
                if (!after.ownerOf(role).equals(before.ownerOf(role))) {
                    assertThat(before.gives(role, node) || after.gives(role, node))
                            .as("%s moved", role)
                            .isTrue();
                }
            }
            before = after;
        }
    }

    @Test
    void aLeavingNodeKeepsOnlyWhatItHasToFinishAndOneWithPositionsGoesFirst() {
        Map<String, Host.Bid> both = Map.of("unfinished", Host.Bid.WILLING, "brought", Host.Bid.WILLING);
        Placement placement = Placer.place(List.of(
                new Ballot(new Member("a", "a", false), both, Map.of("wide", 2), Set.of(Role.source("brought"))),
                new Ballot(new Member("b", "b", true), both, Map.of("wide", 2), Set.of(Role.source("unfinished"))),
                new Ballot(new Member("c", "c", false), Map.of("brought", Host.Bid.INSISTS), Map.of(), Set.of())));

        assertThat(placement.owners())
                .isEqualTo(Map.of(
                        Role.source("unfinished"),
                        "b",
                        Role.source("brought"),
                        "c",
                        new Role("wide", 0),
                        "a",
                        new Role("wide", 1),
                        "a"));
    }

    @Test
    void aHundredNodesFitTheRecordInWhichKafkaKeepsAGroup() {
        Map<String, Integer> topics = new TreeMap<>();
        SOURCES.keySet()
                .forEach(path ->
                        topics.put("millrace.default.queue." + UUID.nameUUIDFromBytes(path.getBytes(UTF_8)), 100));
        List<Ballot> ballots = IntStream.range(0, 100)
                .mapToObj(node -> new Member(
                        UUID.nameUUIDFromBytes(new byte[] {(byte) node})
                                .toString()
                                .substring(24),
                        "host-" + node,
                        false))
                .map(member -> new Ballot(member, SOURCES, topics, Set.of()))
                .toList();
        Placement placement = Placer.place(ballots);
        int bytes = ballots.stream()
                .map(each -> new Ballot(
                        each.member(),
                        SOURCES,
                        topics,
                        held(placement, each.member().id())))
                .mapToInt(each -> each.pack().remaining() + placement.pack().remaining())
                .sum();

        assertThat(bytes).isLessThan(600_000);
    }

    /** Everything goes through the form in which it travels. */
    private static Placement place(Set<String> nodes, Placement before) {
        return Placement.unpack(Placer.place(nodes.stream()
                        .map(node -> new Ballot(new Member(node, node, false), SOURCES, TOPICS, held(before, node)))
                        .map(ballot -> Ballot.unpack(ballot.pack()))
                        .toList())
                .pack());
    }

    private static Set<Role> held(Placement placement, String node) {
        return placement.owners().keySet().stream()
                .filter(role -> placement.gives(role, node))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
