package dev.millrace.engine.run;

import dev.millrace.api.DataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Outputs;
import dev.millrace.api.UnavailableException;
import dev.millrace.engine.content.Slices;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.store.Item;
import dev.millrace.engine.store.QueueName;
import dev.millrace.flow.plan.Retry;
import java.io.IOException;
import java.util.Optional;

/**
 * One step applied to one FlowFile.
 *
 * <p>Fusing is a matter of delivery alone: an output for a fused step is handed to it at once, in the same unit of
 * work, instead of being queued. Each step still sees whole FlowFiles, and fails or succeeds by itself. So results,
 * counts and lineage are those of the unfused flow, and no step is ever run twice to find an error.
 */
final class StepCall extends ProcessorWorkspace implements Outputs {
    private final StepNode step;

    private StepCall(StepNode step, Work work) {
        super(step, work);
        this.step = step;
    }

    static void run(StepNode step, Work work, QueueName from, Item input, int retries) {
        StepCall call = new StepCall(step, work);
        call.arrived(input);
        int opens = Slices.opensOfThread();
        call.apply(input);
        if (Slices.opensOfThread() == opens) {
            call.fates.readNothing();
        }
        Retry retry = step.plan.retry();
        if (retry.times() > 0 && call.routed.stream().anyMatch(each -> retry.applies(each.relationship(), retries))) {
            work.penalize(from, input, retries + 1, retry.delay(retries));
            work.tally(step).count("retries", 1);
            return;
        }
        call.countInput(from, input);
        call.settle();
        if (!call.isPlaced(input.id())) {
            call.record(Event.Type.DROP, input, "");
            call.fates.ended(input);
        }
        call.fates.countEnds(work.tally(step));
    }

    @Override
    public void mapLines(FlowFile input, LineFunction function) {
        new LineRoutes(this, input).map(function);
    }

    @Override
    void deliver(Link link, Item item) {
        StepNode next = link.fused;
        if (next == null) {
            work.commit.add(link.entrance(item), item);
        } else {
            run(next, work, link.queue.name(), item, 0);
        }
    }

    private void apply(Item input) {
        step.totals.callBegan();
        try {
            step.step().apply(input, this);
        } catch (IOException
                | RuntimeException
                | LinkageError
                | StackOverflowError
                | OutOfMemoryError
                | AssertionError e) {
            Optional<UnavailableException> outage = Trouble.outageIn(e);
            if (outage.isPresent()) {
                throw outage.get();
            }
            if (Thread.currentThread().isInterrupted()) {
                throw new UnavailableException("The step was interrupted.", e);
            }
            if (!(e instanceof DataException)) {
                step.reportBug(e);
            }
            discard();
            fail(input, Trouble.describe(e));
        } finally {
            step.totals.callEnded();
        }
        work.commit.scratch().requireIntact();
    }
}
