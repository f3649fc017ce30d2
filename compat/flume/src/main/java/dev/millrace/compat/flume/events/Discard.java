package dev.millrace.compat.flume.events;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Lines;
import dev.millrace.api.Processor;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;

@Processor(
        relationships = {},
        inside = true)
@Doc("""
        Counts events and throws them away, as Flume's `null` sink does.

        Nothing leaves the flow, so a crash changes nothing.""")
@Example(title = "End a flow", yaml = "{}")
public final class Discard implements Task {
    public record Settings() {}

    private final Context context;

    public Discard(Settings settings, Context context) {
        this.context = context;
    }

    static long eventsIn(FlowFile flowFile) {
        Lines lines = flowFile.content().lines(flowFile);
        long events = 0;
        while (lines.next()) {
            events++;
        }
        return events;
    }

    @Override
    public void run() {
        try (Transaction transaction = context.begin()) {
            for (FlowFile flowFile : transaction.take(1000, 16 << 20)) {
                transaction.count("events", eventsIn(flowFile));
                transaction.drop(flowFile);
            }
            transaction.commit();
        }
    }
}
