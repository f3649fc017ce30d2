package dev.millrace.monitor.status;

import dev.millrace.api.Reading;
import dev.millrace.engine.run.ConnectionStatus;
import dev.millrace.engine.run.ProcessorStatus;
import dev.millrace.engine.run.ProcessorStatus.Volume;
import dev.millrace.engine.run.RunState;
import dev.millrace.engine.run.Snapshot;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.ProcessorPlan;
import dev.millrace.monitor.status.ProcessorView.ProcessorKind;
import dev.millrace.monitor.status.ProcessorView.SourceLag;
import dev.millrace.monitor.status.Subject.SubjectKind;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns samples, which may come at any intervals, into rates, five-minute sums and history. It reads no clock, does no
 * I/O, and is not thread-safe.
 */
public final class Statistics {
    private static final long RATE_MILLIS = 5000;

    private final Instant started;
    private final History history;
    private final Bulletins bulletins;
    private final Silences silences = new Silences();
    private final Deque<Round> rounds = new ArrayDeque<>();

    private record Round(long millis, Duration cpu, Map<String, Reading.Limit> limits) {}

    /** @param cpu what {@link Sample#cpu()} was at the start */
    public Statistics(Instant started, Duration cpu, History history, Bulletins bulletins) {
        this.started = started;
        this.history = history;
        this.bulletins = bulletins;
        rounds.add(new Round(started.toEpochMilli(), cpu, Map.of()));
    }

    /** Takes the next sample. The status has no revision yet. */
    public FlowStatus add(Sample sample) {
        Snapshot snapshot = sample.snapshot();
        boolean first = rounds.getLast().millis() == started.toEpochMilli() && rounds.size() == 1;
        long now = sample.time().toEpochMilli();
        long previous = rounds.getLast().millis();
        Round base = baseOfRates(now);
        Span span = new Span(base.millis(), previous, now);
        rounds.add(new Round(now, sample.cpu(), Destinations.limits(snapshot)));
        history.forgetOld(now);

        Map<String, ProcessorPlan> plans = new HashMap<>();
        sample.plan().processors().forEach(plan -> plans.put(plan.path(), plan));
        silences.keepOnly(plans.keySet());
        Groups groups = new Groups();
        Map<String, Bulletin> latest = bulletins.latest(sample.time().minus(Duration.ofMinutes(5)));
        List<ProcessorView> processors = new ArrayList<>();
        for (ProcessorStatus status : snapshot.processors()) {
            ProcessorPlan plan = plans.get(status.path());
            if (plan != null) {
                processors.add(processor(status, plan, sample, span, groups, latest.get(status.path())));
            }
        }
        List<ConnectionView> connections = snapshot.connections().stream()
                .map(status -> connection(status, span, groups, first))
                .toList();
        List<GroupView> sums = groups.record(history, span);
        List<DestinationView> destinations =
                Destinations.of(snapshot, base.limits(), span, processors, Bottlenecks.waitedFor(connections));
        double used = (double) sample.cpu().minus(base.cpu()).toMillis() / Math.max(1, now - base.millis());
        double cpu = Math.round(Math.min(1, used) * 1000) / 1000.0;
        return new FlowStatus(
                sample.time(),
                started,
                0,
                sums.get(0),
                sums.subList(1, sums.size()),
                processors,
                connections,
                destinations,
                new Bottlenecks(plans, processors, connections, destinations, cpu).find(),
                loginFaults(snapshot),
                snapshot.storageFailing(),
                cpu,
                bulletins.lastId(),
                null);
    }

    /** Nothing if it has not been in the flow for a day. The span is at most {@link History#LONGEST}. */
    public Optional<Timeline> timeline(Subject subject, Duration span) {
        return history.timeline(subject, rounds.getLast().millis(), span);
    }

    /** The newest round that is old enough, or else the oldest. After the clock was set back, that is the last. */
    private Round baseOfRates(long now) {
        Round base = rounds.removeFirst();
        while (!rounds.isEmpty() && (now - rounds.getFirst().millis() >= RATE_MILLIS || base.millis() > now)) {
            base = rounds.removeFirst();
        }
        rounds.addFirst(base);
        return base;
    }

    private ProcessorView processor(
            ProcessorStatus status,
            ProcessorPlan plan,
            Sample sample,
            Span span,
            Groups groups,
            @Nullable Bulletin bulletin) {
        Series series = history.of(SubjectKind.PROCESSOR, status.path(), span);
        Activity total = total(status);
        Activity work = series.reach(total);
        series.add(span, work, amount(status.queued()));
        boolean source = status.role() == ProcessorStatus.Role.SOURCE;
        ProcessorView view = new ProcessorView(
                status.path(),
                status.type(),
                ProcessorKind.valueOf(status.role().name()),
                sample.states().getOrDefault(status.path(), RunState.STOPPED),
                status.problem().orElse(null),
                status.backPressured(),
                series.rates(span),
                series.fiveMinutes(span),
                total,
                amount(status.queued()),
                amount(status.held()),
                amount(status.keptFailures()),
                status.lastFailure().orElse(null),
                lag(sample.snapshot().readings().getOrDefault(status.path(), List.of())),
                source ? silence(plan, status, work, sample.time()) : null,
                status.counters(),
                status.reports(),
                bulletin);
        groups.add(view, work);
        return view;
    }

    private ConnectionView connection(ConnectionStatus status, Span span, Groups groups, boolean firstRound) {
        ConnectionPlan plan = status.plan();
        String id = ConnectionView.id(plan.from(), plan.relationship(), plan.to());
        Series series = history.of(SubjectKind.CONNECTION, id, span);
        Activity work = series.reach(Activity.traffic(
                status.in().count(),
                status.in().bytes(),
                status.out().count(),
                status.out().bytes()));
        if (!firstRound && series.wasAbsent(span)) {
            // Its total is that of its feeder's relationship, which is older than the connection.
            work = Activity.NONE;
        }
        Amount queued = amount(status.queued());
        series.add(span, work, queued);
        double fill = Math.max((double) queued.count() / plan.maxCount(), (double) queued.bytes() / plan.maxBytes());
        ConnectionView view = new ConnectionView(
                id,
                plan.from(),
                plan.relationship(),
                plan.to(),
                queued,
                plan.maxCount(),
                plan.maxBytes(),
                Math.floor(Math.min(1, fill) * 1000) / 1000,
                status.age().toSeconds(),
                status.fused(),
                status.loopsBack(),
                series.rates(span),
                series.fiveMinutes(span));
        groups.add(view, status.queue(), work);
        return view;
    }

    private static Activity total(ProcessorStatus status) {
        ProcessorStatus.Effort effort = status.effort();
        return new Activity(
                status.in().count(),
                status.in().bytes(),
                status.out().count(),
                status.out().bytes(),
                effort.readBytes(),
                effort.writtenBytes(),
                effort.calls(),
                effort.callNanos(),
                status.delivered().count(),
                status.delivered().bytes(),
                status.dropped(),
                status.failed());
    }

    private static @Nullable SourceLag lag(List<Reading> readings) {
        for (Reading reading : readings) {
            if (reading instanceof Reading.Lag lag) {
                return new SourceLag(lag.amount(), lag.unit().name().toLowerCase(Locale.ROOT));
            }
        }
        return null;
    }

    private static List<LoginFault> loginFaults(Snapshot snapshot) {
        List<LoginFault> faults = new ArrayList<>();
        snapshot.readings()
                .forEach((path, readings) -> readings.forEach(reading -> {
                    if (reading instanceof Reading.Login login) {
                        login.problem()
                                .ifPresent(problem -> faults.add(new LoginFault(path, login.principal(), problem)));
                    }
                }));
        faults.sort(Comparator.comparing(LoginFault::service));
        return faults;
    }

    private static Amount amount(Volume volume) {
        return new Amount(volume.count(), volume.bytes());
    }

    /** A source that runs on another node is not silent here, and its count begins anew when it comes. */
    private @Nullable Long silence(ProcessorPlan plan, ProcessorStatus status, Activity work, Instant now) {
        Long seconds = silences.seconds(plan, work.out() > 0 || status.backPressured() || status.standby(), now);
        return status.standby() ? null : seconds;
    }
}
