package dev.millrace.monitor.status;

import dev.millrace.api.Reading;
import dev.millrace.engine.run.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Tells from the readings of limits which destinations hold data up. */
final class Destinations {
    /** With writes in flight for this share of the time, a writer does little but wait for answers. */
    private static final double SATURATED = 0.7;

    private static final double LEAST_SECONDS = 2;

    private Destinations() {}

    /** The limits of a sample by destination. Writers that share one give equal readings. */
    static Map<String, Reading.Limit> limits(Snapshot snapshot) {
        Map<String, Reading.Limit> limits = new TreeMap<>();
        snapshot.readings()
                .values()
                .forEach(readings -> readings.forEach(reading -> {
                    if (reading instanceof Reading.Limit limit) {
                        limits.merge(
                                limit.destination(),
                                limit,
                                (one, other) -> one.busy().compareTo(other.busy()) > 0 ? one : other);
                    }
                }));
        return limits;
    }

    /** @param earlier the limits at the start of the span's rates */
    static List<DestinationView> of(
            Snapshot snapshot,
            Map<String, Reading.Limit> earlier,
            Span span,
            List<ProcessorView> processors,
            Set<String> waitedFor) {
        Map<String, List<ProcessorView>> writers = new HashMap<>();
        for (ProcessorView processor : processors) {
            for (Reading reading : snapshot.readings().getOrDefault(processor.path(), List.of())) {
                if (reading instanceof Reading.Limit limit) {
                    writers.computeIfAbsent(limit.destination(), name -> new ArrayList<>())
                            .add(processor);
                }
            }
        }
        List<DestinationView> views = new ArrayList<>();
        limits(snapshot).forEach((name, limit) -> {
            List<ProcessorView> its = writers.getOrDefault(name, List.of());
            Duration before = Optional.ofNullable(earlier.get(name))
                    .map(Reading.Limit::busy)
                    .orElse(Duration.ZERO);
            boolean saturated = span.rateSeconds() >= LEAST_SECONDS
                    && limit.busy().minus(before).toMillis() / 1000.0 >= SATURATED * span.rateSeconds();
            boolean hasWork = its.stream()
                    .anyMatch(writer -> writer.queued().count() + writer.held().count() > 0);
            boolean waits = its.stream()
                    .anyMatch(writer -> waitedFor.contains(writer.path())
                            || (writer.held().count() > 0 && writer.rates().out() == 0));
            long unanswered = hasWork ? limit.unanswered().toSeconds() : 0;
            views.add(new DestinationView(
                    name,
                    limit.limit(),
                    limit.reason(),
                    limit.inFlight(),
                    limit.waiting(),
                    (saturated && waits) || unanswered > 0,
                    unanswered,
                    limit.advice(),
                    its.stream().map(ProcessorView::path).toList()));
        });
        return views;
    }
}
