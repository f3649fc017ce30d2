package dev.millrace.testkit.engine;

import static dev.millrace.testkit.engine.Flows.yaml;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Context;
import dev.millrace.api.Processor;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.engine.rehearse.FlowTester;
import dev.millrace.engine.rehearse.Input;
import dev.millrace.engine.rehearse.Preview;
import dev.millrace.engine.run.Environment;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.InertContext;
import dev.millrace.flow.cases.CaseFile;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.plan.Plan;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class RehearsalTest {
    private static final ClassLoader CLASSES = RehearsalTest.class.getClassLoader();
    private static final Plan PLAN = TestFlow.of(yaml("""
                    numbers: {type: Numbers, count: 3}
                    sort: {type: Edit, kind: sort, from: numbers}
                    picky: {type: Edit, kind: throw, from: [sort, picky.failure], retry: {back-off: 1h}}
                    send: {type: Outside, from: [picky, sort.other]}
                    after: {type: Edit, kind: stamp, from: send}
                    draft: {type: Edit, disabled: true}
                    """), Path.of(""))
            .with(Numbers.class, Edit.class, Outside.class)
            .load(FlowLoader.Purpose.CHECK)
            .plan()
            .orElseThrow();

    @TempDir
    Path folder;

    @Test
    void aPreviewShowsEveryRelationshipOfOneStep() throws Exception {
        Preview preview = preview("sort", "a\nbb\nccc\n");

        assertThat(preview.counts()).isEqualTo(Map.of("success", 1L, "other", 1L, "failure", 0L));
        assertThat(preview.outputs())
                .extracting(sample -> sample.relationship() + ": " + new String(sample.head(), UTF_8))
                .containsExactly("success: a\nccc\n", "other: bb\n");
        assertThat(preview("picky", "bad").outputs().get(0).attributes())
                .containsEntry("failure.cause", "Its size divides by three.");
    }

    @Test
    void aPreviewRunsNothingThatActsOutsideOrIsUnfinished() {
        assertThatThrownBy(() -> preview("send", "")).hasMessageContaining("may act outside the flow");
        assertThatThrownBy(() -> preview("draft", "")).hasMessage("'draft' cannot run. Edit needs the setting 'kind'.");
    }

    @Test
    void inputStandsForASourcesOutputAndASinkShowsWhatReachesIt() throws Exception {
        Files.writeString(folder.resolve("sample.txt"), "#{odd}x\n");

        assertThat(run("""
                at: numbers
                input: [{lines: [a, bb], attributes: {host: one}}, {file: sample.txt}]
                expect:
                  sort.other: {text: "bb\\n", attributes: {host: one}}
                  picky.failure: {count: 0}
                  send: {lines: [a, "#{odd}x", bb], any-order: true}
                """)).isEmpty();
    }

    @Test
    void saysEachThingThatDiffers() throws Exception {
        assertThat(run("""
                at: sort
                input: {lines: [a, ccc]}
                expect:
                  sort: {count: 2, lines: [a, c], contains: x, attributes: {host: one}}
                  sort.other: {attributes: {host: one}}
                """))
                .containsExactly(
                        "'picky' failed, which the case does not expect: Its size divides by three.",
                        "At 'sort', the count is 1, and should be 2.",
                        "At 'sort', line 2 is 'ccc', and should be 'c'.",
                        "At 'sort', the text lacks 'x'. It is 'a\\nccc\\n'.",
                        "At 'sort', the attribute 'host' is missing, and should be 'one'.",
                        "At 'sort.other', no FlowFile came.");
    }

    @Test
    void goesPastWhatActsOutsideOnlyWhenAsked() throws Exception {
        String test = """
                at: sort
                input: {text: bb}
                now: 2024-05-01T01:00:00+09:00
                expect: {after: {attributes: {sent: "2024-05-01"}}}
                """;

        assertThat(run(test)).singleElement().asString().startsWith("The input cannot reach 'after'.");
        assertThat(run(test + "run: send")).isEmpty();
        assertThat(run(test.replace("{after", "{sort.othre")))
                .singleElement()
                .asString()
                .endsWith("Did you mean 'other'?");
    }

    @Test
    void refusesACaseThatCannotFail() throws IOException {
        Problems problems = new Problems();

        assertThat(CaseFile.read(write("at: sort\ninput: {text: a}\nexpect: {sort: {}}\nnow: today"), problems))
                .isEmpty();
        assertThat(problems.sorted())
                .extracting(Problem::toString)
                .satisfiesExactly(
                        problem -> assertThat(problem).contains(":5:", "This expects nothing"),
                        problem -> assertThat(problem).contains(":6:", "'now' needs a time with its offset"));
    }

    private static Preview preview(String path, String text) throws IOException, InterruptedException {
        Environment environment =
                new Environment(Clock.systemUTC(), name -> new InertContext(name, CLASSES), CLASSES, 1, true, true);
        return Preview.of(PLAN, path, Input.of(text.getBytes(UTF_8), Map.of()), 100, environment);
    }

    private List<String> run(String test) throws IOException, InterruptedException {
        Problems problems = new Problems();
        CaseFile cases = CaseFile.read(write(test), problems).orElseThrow(() -> new AssertionError(problems.sorted()));
        return new FlowTester(PLAN, folder, CLASSES).run(cases.tests().get("one"));
    }

    private Path write(String test) throws IOException {
        return Files.writeString(folder.resolve("flow.test.yaml"), "tests:\n  one:\n" + test.indent(4));
    }

    /** Stands for a processor that acts outside, and notes the day on which it did. */
    @Processor
    public record Outside(Context context) implements Task {
        @Override
        public void run() {
            try (Transaction transaction = context.begin()) {
                String day = LocalDate.now(context.dataClock()).toString();
                transaction.take().ifPresent(input -> transaction.route(input.with("sent", day), "success"));
                transaction.commit();
            }
        }
    }
}
