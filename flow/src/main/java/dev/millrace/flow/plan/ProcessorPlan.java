package dev.millrace.flow.plan;

import dev.millrace.api.Guarantee;
import dev.millrace.api.Processor;
import dev.millrace.api.Step;
import dev.millrace.api.Workspace;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One processor, ready to run.
 *
 * @param path its key in the data folder, such as {@code billing/collect}
 * @param formerPath the path whose queues and state it takes over
 * @param relationships all of them, {@code failure} included
 * @param kept the unwired relationships whose FlowFiles wait in the failure queue; other unwired ones drop theirs
 * @param schedule always there for a source; a processor with input and no schedule runs whenever there is work
 * @param maxTasks the most calls in progress at once
 */
public record ProcessorPlan(
        String path,
        Optional<String> formerPath,
        Class<?> type,
        Factory factory,
        List<String> relationships,
        Set<String> kept,
        Optional<Schedule> schedule,
        Retry retry,
        Duration penalty,
        int maxTasks,
        Guarantee guarantee,
        InCluster inCluster,
        boolean disabled,
        Definition definition) {
    public ProcessorPlan withFactory(Factory other) {
        return copy().factory(other).build();
    }

    /** Starts a plan that differs from this one in a few respects. */
    public Copy copy() {
        return new Copy(this);
    }

    /** Whether it touches nothing outside the flow. */
    public boolean isInside() {
        Processor marked = type.getAnnotation(Processor.class);
        return Step.class.isAssignableFrom(type) || (marked != null && marked.inside());
    }

    /** Whether a relationship is {@code failure} or one of its like. */
    public boolean isFailure(String relationship) {
        Processor marked = type.getAnnotation(Processor.class);
        return relationship.equals(Workspace.FAILURE)
                || (marked != null && List.of(marked.failures()).contains(relationship));
    }

    /** A plan in the making. */
    public static final class Copy {
        private final ProcessorPlan from;
        private Optional<String> formerPath;
        private Factory factory;
        private Set<String> kept;
        private Optional<Schedule> schedule;
        private Retry retry;
        private boolean disabled;

        private Copy(ProcessorPlan from) {
            this.from = from;
            formerPath = from.formerPath;
            factory = from.factory;
            kept = from.kept;
            schedule = from.schedule;
            retry = from.retry;
            disabled = from.disabled;
        }

        public Copy formerPath(Optional<String> value) {
            formerPath = value;
            return this;
        }

        public Copy factory(Factory value) {
            factory = value;
            return this;
        }

        public Copy kept(Set<String> value) {
            kept = value;
            return this;
        }

        public Copy schedule(Optional<Schedule> value) {
            schedule = value;
            return this;
        }

        public Copy retry(Retry value) {
            retry = value;
            return this;
        }

        public Copy disabled(boolean value) {
            disabled = value;
            return this;
        }

        public ProcessorPlan build() {
            return new ProcessorPlan(
                    from.path,
                    formerPath,
                    from.type,
                    factory,
                    from.relationships,
                    kept,
                    schedule,
                    retry,
                    from.penalty,
                    from.maxTasks,
                    from.guarantee,
                    from.inCluster,
                    disabled,
                    from.definition);
        }
    }
}
