package dev.millrace.server.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.server.fleet.Roster.Beat;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class RosterTest {
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    private long second;
    private final Roster roster = new Roster(beat("self", false), Duration.ofSeconds(6), () -> second * 1_000_000_000L);

    @Test
    void aSilentNodeIsLostUntilItIsHeardAgain() {
        pass(20, "self", "other");
        pass(6, "self");
        assertThat(other()).isEqualTo(NodeState.UP);
        pass(1, "self");
        assertThat(other()).isEqualTo(NodeState.LOST);
        pass(1, "self", "other");
        assertThat(other()).isEqualTo(NodeState.UP);
    }

    @Test
    void anOutageLosesNobodyThoughTheOthersComeBackLater() {
        pass(20, "self", "other");
        pass(600);
        assertThat(roster.isConnected()).isFalse();
        assertThat(other()).isEqualTo(NodeState.UNKNOWN);
        pass(10, "self");
        assertThat(other()).isEqualTo(NodeState.UNKNOWN);
        pass(5, "self");
        assertThat(other()).isEqualTo(NodeState.LOST);
        pass(600);
        assertThat(other()).isEqualTo(NodeState.LOST);
    }

    @Test
    void anOldBeatThatIsReadAtTheStartIsNoSignOfLife() {
        roster.heard(beat("other", false), START.plusSeconds(3600));
        pass(1, "self");
        assertThat(other()).isEqualTo(NodeState.UNKNOWN);
    }

    @Test
    void aCleanStopIsNoLoss() {
        pass(20, "self", "other");
        roster.heard(beat("other", true), START);
        pass(60, "self");
        assertThat(other()).isEqualTo(NodeState.STOPPED);
    }

    @Test
    void tellsACopyOfThisNodeFromItsEarlierRun() {
        Beat another = new Beat("self", "self", null, START.minusSeconds(9), START, false, 1, null);
        roster.heard(another, START);
        pass(1, "self");
        assertThat(roster.hasTwin()).isFalse();
        roster.heard(another, START);
        assertThat(roster.hasTwin()).isTrue();
    }

    private void pass(int seconds, String... beating) {
        for (int i = 0; i < seconds; i++) {
            second++;
            Stream.of(beating).forEach(id -> roster.heard(beat(id, false), START));
        }
    }

    private NodeState other() {
        return roster.members().get(0).state();
    }

    private static Beat beat(String id, boolean stopped) {
        return new Beat(id, id, null, START, START, stopped, 1, null);
    }
}
