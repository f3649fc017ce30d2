package dev.millrace.engine.rehearse;

import dev.millrace.engine.queue.Place;
import dev.millrace.engine.queue.QueueRef;
import dev.millrace.engine.queue.Queues;
import dev.millrace.engine.run.Environment;
import dev.millrace.engine.run.Sample;
import dev.millrace.engine.run.Switches;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ProcessorPlan;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What one step makes of a sample. A fresh instance does the work, so the running flow notices nothing.
 *
 * @param outputs the first few of each relationship
 * @param counts how many outputs each relationship got
 */
public record Preview(List<Sample> outputs, Map<String, Long> counts, List<String> log) {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final int MOST_OUTPUTS = 20;

    /** Runs the step, and gives so many bytes of each output. */
    public static Preview of(Plan plan, String path, Input input, int maxBytes, Environment environment)
            throws IOException, InterruptedException {
        ProcessorPlan step = Switches.require(plan, path);
        if (!step.isInside()) {
            throw new RefusedException("'" + path + "' is a " + step.type().getSimpleName()
                    + ", which may act outside the flow, so it has no preview. Stop it, and run it once.");
        }
        Plan alone = new Plan(List.of(step), List.of(), plan.services());
        Stage stage = new Stage(alone, step, processor -> true, List.of(input));
        Map<String, QueueRef> watched = new LinkedHashMap<>();
        step.relationships().forEach(relationship -> watched.put(relationship, stage.watch(path, relationship)));
        Rehearsal rehearsal = new Rehearsal(environment.clock(), environment.extensions(), PATIENCE);
        return rehearsal.run(stage, engine -> {
            List<Sample> outputs = new ArrayList<>();
            Map<String, Long> counts = new LinkedHashMap<>();
            watched.forEach((relationship, queue) -> {
                Queues.Page page = engine.queues().page(queue, Place.FIRST, MOST_OUTPUTS);
                counts.put(relationship, page.count());
                page.entries().forEach(entry -> outputs.add(Sample.of(entry.item(), relationship, maxBytes)));
            });
            return new Preview(outputs, counts, rehearsal.log());
        });
    }
}
