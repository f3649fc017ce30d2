package dev.millrace.engine.backfill;

import dev.millrace.api.Guarantee;
import dev.millrace.api.Sink;
import dev.millrace.api.settings.Backfilled;
import dev.millrace.api.settings.Backfilled.Part;
import dev.millrace.engine.backfill.BackfillReport.BackfillSink;
import dev.millrace.engine.backfill.BackfillReport.BackfillSource;
import dev.millrace.engine.backfill.BackfillReport.Duplicates;
import dev.millrace.engine.run.Switches;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ProcessorPlan;
import dev.millrace.flow.plan.Schedule;
import dev.millrace.flow.schedule.Cron;
import dev.millrace.flow.schedule.Timer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Decides which processors take part in a backfill, and what that does to their destinations. It does no I/O. */
final class Selection {
    /** Its firing is remembered, so a source that is done does not read again when a day is resumed. */
    private static final Schedule ONCE = new Timer(Duration.ofDays(1), 0, 1, false);

    private final Plan flow;
    private final Set<String> fed;
    private final List<BackfillSource> sources = new ArrayList<>();
    private final List<ProcessorPlan> members;

    /** Takes the sources of a scope, and all that they feed, in whatever group. */
    Selection(Plan flow, String scope) {
        this.flow = flow;
        this.fed = flow.fed();
        for (String path : Switches.running(flow).within(scope)) {
            if (!fed.contains(path)) {
                ProcessorPlan source = Switches.require(flow, path);
                Part part = partOf(source);
                sources.add(new BackfillSource(
                        path, source.type().getSimpleName(), part.kind() != Backfilled.Kind.LEFT_OUT, part.detail()));
            }
        }
        List<String> reading = sources.stream()
                .filter(BackfillSource::reads)
                .map(BackfillSource::path)
                .toList();
        if (reading.isEmpty()) {
            throw new RefusedException((scope.isEmpty() ? "The flow" : "'" + scope + "'")
                    + " has no source that can read a past day."
                    + sources.stream()
                            .map(source -> "\n'" + source.path() + "': " + source.detail())
                            .collect(Collectors.joining()));
        }
        Set<String> reached =
                flow.reachedFrom(reading, path -> !Switches.require(flow, path).disabled());
        members = flow.processors().stream()
                .filter(each -> reached.contains(each.path()))
                .toList();
    }

    List<BackfillSource> sources() {
        return List.copyOf(sources);
    }

    List<BackfillSink> sinks() {
        List<BackfillSink> sinks = new ArrayList<>();
        for (ProcessorPlan member : members) {
            Part part = partOf(member);
            if (part.kind() != Backfilled.Kind.READS) {
                Duplicates duplicates =
                        switch (part.kind()) {
                            case REPLACES -> Duplicates.NO;
                            case REPEATS -> Duplicates.YES;
                            default -> member.disabled() ? Duplicates.NO : Duplicates.MAYBE;
                        };
                sinks.add(new BackfillSink(member.path(), member.type().getSimpleName(), duplicates, part.detail()));
            }
        }
        return sinks;
    }

    /** The flow of one day, in which nothing waits for a schedule. */
    Plan plan() {
        Set<String> paths = members.stream().map(ProcessorPlan::path).collect(Collectors.toSet());
        return new Plan(
                members.stream()
                        .map(each -> each.copy()
                                .schedule(fed.contains(each.path()) ? Optional.empty() : Optional.of(ONCE))
                                .build())
                        .toList(),
                flow.connections().stream()
                        .filter(each -> paths.contains(each.from()) && paths.contains(each.to()))
                        .toList(),
                flow.services());
    }

    /** It stands at that day's first firing, so that "three hours ago" means what it meant then, or else at noon. */
    Clock clockOf(LocalDate day, ZoneId zone) {
        Instant eve = day.atStartOfDay(zone).toInstant().minusSeconds(1);
        Instant time = members.stream()
                .flatMap(each -> each.schedule().filter(Cron.class::isInstance).stream())
                .flatMap(cron -> cron.next(Optional.empty(), eve).stream())
                .filter(firing -> LocalDate.ofInstant(firing, zone).equals(day))
                .min(Comparator.naturalOrder())
                .orElseGet(() -> day.atTime(LocalTime.NOON).atZone(zone).toInstant());
        return Clock.fixed(time, zone);
    }

    private Part partOf(ProcessorPlan processor) {
        boolean source = !fed.contains(processor.path());
        if (processor.disabled()) {
            return Part.leftOut(source ? "It is disabled." : "It is disabled, so what reaches it is not delivered.");
        }
        Optional<Backfilled> settings = processor.definition().settingsAs(Backfilled.class);
        if (settings.isPresent()) {
            return settings.get().inBackfill();
        } else if (source) {
            return Part.leftOut("A " + processor.type().getSimpleName() + " cannot read a past day.");
        } else if (processor.isInside()) {
            return Part.reads("It touches nothing outside.");
        } else if (processor.guarantee() == Guarantee.EACH_KEY_ONCE) {
            return Part.replaces("Each key stays there once.");
        }
        return Sink.class.isAssignableFrom(processor.type())
                ? Part.repeats("It adds to what it has delivered before.")
                : Part.mayRepeat("It does again whatever it does in the running flow.");
    }
}
