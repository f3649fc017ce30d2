package dev.millrace.engine.rehearse;

import dev.millrace.api.Context;
import dev.millrace.api.Guarantee;
import dev.millrace.api.Source;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.engine.queue.QueueRef;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.Definition;
import dev.millrace.flow.plan.Factory;
import dev.millrace.flow.plan.InCluster;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ProcessorPlan;
import dev.millrace.flow.plan.Retry;
import dev.millrace.flow.plan.Schedule;
import dev.millrace.flow.schedule.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The part of a flow that a rehearsal runs. It does no I/O.
 *
 * <p>A feeder brings the input. Each place that is watched gets a disabled processor, in whose queue the output stays.
 * Their paths hold a {@code #}, which no user's can.
 */
final class Stage {
    private static final String FEEDER = "#input";
    private static final String OUTPUT = "success";

    private final Plan flow;
    private final Set<String> playing;
    private final List<ProcessorPlan> processors = new ArrayList<>();
    private final List<ConnectionPlan> connections = new ArrayList<>();

    /** The flow's connections that carry data here, with the feeder in place of what it stands in for. */
    private final List<ConnectionPlan> carrying = new ArrayList<>();

    /**
     * Sets a stage.
     *
     * @param at gets the input if it runs. If not, the input stands for what leaves by its first relationship
     * @param runs which processors may run. Data goes no further than to one that does not
     */
    Stage(Plan flow, ProcessorPlan at, Predicate<ProcessorPlan> runs, List<Input> inputs) {
        this.flow = flow;
        Predicate<String> mayRun = path -> flow.processor(path).filter(runs).isPresent();
        if (runs.test(at)) {
            carrying.add(unlimited(FEEDER, OUTPUT, at.path()));
        } else {
            flow.connections().stream()
                    .filter(each -> each.from().equals(at.path())
                            && each.relationship().equals(at.relationships().get(0)))
                    .forEach(each -> carrying.add(unlimited(FEEDER, OUTPUT, each.to())));
        }
        playing = new HashSet<>(
                flow.reachedFrom(carrying.stream().map(ConnectionPlan::to).toList(), mayRun));
        playing.removeIf(mayRun.negate());
        flow.connections().stream()
                .filter(each -> playing.contains(each.from()) && !isFailureLoop(each))
                .forEach(carrying::add);
        carrying.stream().filter(each -> playing.contains(each.to())).forEach(connections::add);
        flow.processors().stream()
                .filter(each -> playing.contains(each.path()))
                .forEach(each -> processors.add(withoutWaits(each)));
        Schedule once = new Timer(Duration.ofDays(1), 0, 1, false);
        processors.add(standIn(FEEDER, Feeder.class, (context, services) -> new Feeder(context, inputs), once));
    }

    Plan plan() {
        return new Plan(processors, connections, flow.services());
    }

    boolean runs(String path) {
        return playing.contains(path);
    }

    /** Whether the input can get as far as a processor. */
    boolean reaches(String path) {
        return carrying.stream().anyMatch(each -> each.to().equals(path));
    }

    /** Keeps what leaves a processor that runs. */
    QueueRef watch(String path, String relationship) {
        String keeper = keeper();
        connections.add(unlimited(path, relationship, keeper));
        return QueueRef.of(keeper, QueueRef.QueueKind.INPUT);
    }

    /** Keeps what a processor would get. */
    QueueRef watchInput(String path) {
        String keeper = keeper();
        carrying.stream()
                .filter(each -> each.to().equals(path))
                .forEach(each -> connections.add(unlimited(each.from(), each.relationship(), keeper)));
        return QueueRef.of(keeper, QueueRef.QueueKind.INPUT);
    }

    private String keeper() {
        String path = "#output" + processors.size();
        processors.add(standIn(path, Task.class, (context, services) -> (Task) () -> {}, null)
                .copy()
                .disabled(true)
                .build());
        return path;
    }

    private boolean isFailureLoop(ConnectionPlan connection) {
        return connection.from().equals(connection.to())
                && flow.processor(connection.from()).orElseThrow().isFailure(connection.relationship());
    }

    /** It is tried once and at once. A failure that the flow would try again for ever is kept instead. */
    private ProcessorPlan withoutWaits(ProcessorPlan processor) {
        Definition definition = processor.definition();
        if (definition.settingsAs(Object.class).isEmpty()
                || !definition.faults().isEmpty()) {
            throw new RefusedException("'" + processor.path() + "' cannot run. "
                    + (definition.faults().isEmpty()
                            ? "It uses a parameter that has no value here. Give one with --param."
                            : String.join(" ", definition.faults())));
        }
        Set<String> kept = new HashSet<>(processor.kept());
        flow.connections().stream()
                .filter(each -> each.from().equals(processor.path()) && isFailureLoop(each))
                .forEach(each -> kept.add(each.relationship()));
        return processor
                .copy()
                .kept(kept)
                .schedule(Optional.empty())
                .retry(Retry.NEVER)
                .disabled(false)
                .build();
    }

    private static ConnectionPlan unlimited(String from, String relationship, String to) {
        return new ConnectionPlan(from, relationship, to, Long.MAX_VALUE, Long.MAX_VALUE);
    }

    private static ProcessorPlan standIn(String path, Class<?> type, Factory factory, @Nullable Schedule schedule) {
        return new ProcessorPlan(
                path,
                Optional.empty(),
                type,
                factory,
                List.of(OUTPUT),
                Set.of(),
                Optional.ofNullable(schedule),
                Retry.NEVER,
                Duration.ZERO,
                1,
                Guarantee.EXACTLY_ONCE,
                InCluster.PLAIN,
                false,
                Definition.NONE);
    }

    private record Feeder(Context context, List<Input> inputs) implements Source {
        @Override
        public Poll poll() {
            try (Transaction transaction = context.begin()) {
                for (Input input : inputs) {
                    transaction.route(
                            transaction.create(
                                    input.attributes(), input.content().apply(transaction)),
                            OUTPUT);
                }
                transaction.commit();
            }
            return Poll.DONE;
        }
    }
}
