package dev.millrace.flow;

import static dev.millrace.flow.Fixtures.plan;
import static dev.millrace.flow.Fixtures.problems;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.Spread;
import java.util.List;
import org.junit.jupiter.api.Test;

final class ClusterKeysTest {
    @Test
    void saysWhatTheLossOfANodeDoes() {
        Plan plan = plan("""
                processors:
                  once: {type: Emit, run-on: one-node}
                  everywhere: {type: Emit}
                  pure: {type: Match, pattern: x, from: {processor: once, balance: round-robin}, drop: [matched]}
                  send: {type: Send, from: {processor: everywhere, balance: by-attribute, attribute: host}}
                """);

        assertThat(new Spread(plan).describe())
                .containsExactly(
                        "once: on one node; what it takes goes straight to Kafka",
                        "everywhere: on every node; what a lost node has taken is on its disk only",
                        "once -> pure: round robin; a lost node's share is redone elsewhere",
                        "everywhere -> send: by 'host'; a lost node's share waits for it, because of send");
    }

    @Test
    void refusesKeysThatWouldDoNothing() {
        List<String> problems = problems("""
                processors:
                  in: {type: Emit}
                  a: {type: Send, from: in, run-on: one-node}
                  b: {type: Send, from: {processor: in, balance: by-attribute}}
                  c: {type: Send, from: {processor: in, balance: round-robin, attribute: host}}
                  d: {type: Send, from: {processor: in, compress: true}}
                  e: {type: Send, from: {processor: in, balance: single-node, partitions: 3}}
                  f: {type: Send, from: {processor: in, balance: round-robin, share: queue}}
                """);

        assertThat(problems)
                .zipSatisfy(
                        List.of(
                                "'run-on' is for sources.",
                                "'by-attribute' needs a key.",
                                "'attribute' belongs to",
                                "'compress' belongs to",
                                "'partitions' belongs to",
                                "A shared queue cannot be balanced."),
                        (problem, words) -> assertThat(problem).contains(words));
    }
}
