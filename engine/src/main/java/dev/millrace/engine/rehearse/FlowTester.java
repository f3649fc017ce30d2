package dev.millrace.engine.rehearse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Workspace;
import dev.millrace.engine.Engine;
import dev.millrace.engine.queue.Place;
import dev.millrace.engine.queue.QueueRef;
import dev.millrace.engine.queue.Queues;
import dev.millrace.engine.run.Sample;
import dev.millrace.engine.run.Switches;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.store.Entry;
import dev.millrace.flow.cases.Case;
import dev.millrace.flow.cases.Expectation;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ProcessorPlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Runs a flow's test cases. Nothing that acts outside the flow is made, unless a case asks for it.
 *
 * @param folder where the paths of sample files start
 */
public record FlowTester(Plan plan, Path folder, ClassLoader extensions) {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final int MOST_BYTES = 16 << 20;
    private static final int MOST_FLOW_FILES = 100_000;

    /** Gives a sentence for each thing that is not as the case expects. */
    public List<String> run(Case test) throws IOException, InterruptedException {
        try {
            Stage stage = stage(test);
            Map<String, QueueRef> watched = new LinkedHashMap<>();
            test.expect().keySet().forEach(place -> watched.put(place, watch(stage, place)));
            Clock clock = test.now().map(Case.Moment::clock).orElseGet(Clock::systemDefaultZone);
            return new Rehearsal(clock, extensions, PATIENCE).run(stage, engine -> {
                List<String> faults = new ArrayList<>(unexpectedFailures(engine));
                test.expect()
                        .forEach((place, expected) -> expected.compare(
                                        outputs(engine, Objects.requireNonNull(watched.get(place)), place))
                                .forEach(fault -> faults.add("At '" + place + "', " + fault)));
                return faults;
            });
        } catch (RefusedException e) {
            return List.of(String.valueOf(e.getMessage()));
        }
    }

    private Stage stage(Case test) throws IOException {
        test.run().forEach(path -> Switches.require(plan, path));
        Set<String> fed = plan.fed();
        Predicate<ProcessorPlan> runs =
                each -> each.isInside() || (test.run().contains(each.path()) && fed.contains(each.path()));
        List<Input> inputs = new ArrayList<>();
        for (Case.Given given : test.input()) {
            byte[] bytes = given.file().isPresent()
                    ? read(folder.resolve(given.file().get()))
                    : given.content().getBytes(UTF_8);
            inputs.add(Input.of(bytes, given.attributes()));
        }
        return new Stage(plan, Switches.require(plan, test.at()), runs, inputs);
    }

    private static byte[] read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new RefusedException("There is no file " + file + ". Its path starts at the tests' own folder.");
        } else if (Files.size(file) > MOST_BYTES) {
            throw new RefusedException(file + " is larger than 16 MB, which is the limit for a sample.");
        }
        return Files.readAllBytes(file);
    }

    /** Names and relationships may both have dots in them, so the longest start that is a processor wins. */
    private QueueRef watch(Stage stage, String place) {
        int end = place.length();
        while (plan.processor(place.substring(0, end)).isEmpty() && place.lastIndexOf('.', end - 1) > 0) {
            end = place.lastIndexOf('.', end - 1);
        }
        ProcessorPlan processor = Switches.require(plan, place.substring(0, end));
        String path = processor.path();
        if (!stage.reaches(path)) {
            throw new RefusedException("The input cannot reach '" + path
                    + "'. It goes no further than to a processor that acts outside, unless 'run' lists that one.");
        } else if (end == place.length()) {
            return stage.runs(path) && !processor.relationships().get(0).equals(Workspace.FAILURE)
                    ? stage.watch(path, processor.relationships().get(0))
                    : stage.watchInput(path);
        } else if (!stage.runs(path)) {
            throw new RefusedException("'" + path + "' acts outside the flow, so it is not run and has no output."
                    + " Write '" + path + "' alone for what reaches it, or list it under 'run'.");
        }
        String relationship = place.substring(end + 1);
        Switches.require(processor, relationship);
        return stage.watch(path, relationship);
    }

    private static List<Expectation.Output> outputs(Engine engine, QueueRef queue, String place) {
        Queues.Page page = engine.queues().page(queue, Place.FIRST, MOST_FLOW_FILES);
        if (page.next().isPresent() || page.bytes() > MOST_BYTES) {
            throw new RefusedException("'" + place + "' got more than 100,000 FlowFiles or 16 MB, which is the limit.");
        }
        return page.entries().stream()
                .map(entry -> Sample.of(entry.item(), "", MOST_BYTES))
                .map(sample -> new Expectation.Output(new String(sample.head(), UTF_8), sample.attributes()))
                .toList();
    }

    /** A failure that is expected has gone to its watcher, so what a failure queue holds is a surprise. */
    private static List<String> unexpectedFailures(Engine engine) {
        List<String> faults = new ArrayList<>();
        for (Queues.Summary queue : engine.queues().list()) {
            if (queue.ref().kind() == QueueRef.QueueKind.FAILURE) {
                Entry first = engine.queues()
                        .page(queue.ref(), Place.FIRST, 1)
                        .entries()
                        .get(0);
                faults.add("'" + queue.ref().path() + "' failed, which the case does not expect: "
                        + first.item().attributes().get(Workspace.FAILURE_CAUSE));
            }
        }
        return faults;
    }
}
