package dev.millrace.processors.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Harness;
import dev.millrace.testkit.Outcome;
import org.junit.jupiter.api.Test;

/** The limits of the steps that search text. The comparison in {@code bench} covers their results. */
final class SearchStepsTest {
    @Test
    void aPatternThatRunsAwayFailsOnlyItsFlowFile() {
        Outcome outcome = Harness.of(ExtractText.class, "patterns: {p: '(.*a){25}b'}")
                .enqueue("a".repeat(60))
                .enqueue("c")
                .run();

        assertThat(outcome.flowFiles("failure").get(0).attributes().get("failure.cause"))
                .contains("ran away");
        assertThat(outcome.texts("unmatched")).containsExactly("c");
    }

    @Test
    void tooManyGroupsOrTooLongALineFailTheText() {
        Outcome outcome = Harness.of(
                        RouteText.class, "{rules: {r: x}, group-by: '(.).*', max-groups: 2, max-line-size: 8 B}")
                .enqueue("a\nb\nc\n")
                .enqueue("a\n123456789\n")
                .run();

        assertThat(outcome.flowFiles("failure"))
                .extracting(each -> each.attributes().get("failure.cause"))
                .containsExactly(
                        "The lines fall into more than 2 groups. Raise 'max-groups', or check 'group-by'.",
                        "Line 2 is longer than 8 B. Raise 'max-line-size'.");
        assertThat(outcome.flowFiles("unmatched")).isEmpty();
    }

    @Test
    void aFaultyRuleIsNamed() {
        assertThat(Harness.check(RouteOnContent.class, "rules: {open: '('}"))
                .singleElement()
                .asString()
                .contains("The rule 'open' is faulty");
    }
}
