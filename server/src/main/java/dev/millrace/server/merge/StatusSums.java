package dev.millrace.server.merge;

import dev.millrace.flow.plan.Plan;
import dev.millrace.monitor.status.Bottleneck;
import dev.millrace.monitor.status.Bulletin;
import dev.millrace.monitor.status.ConnectionView;
import dev.millrace.monitor.status.DestinationView;
import dev.millrace.monitor.status.FlowStatus;
import dev.millrace.monitor.status.GroupView;
import dev.millrace.monitor.status.LoginFault;
import dev.millrace.monitor.status.ProcessorView;
import dev.millrace.monitor.status.ProcessorView.SourceLag;
import dev.millrace.monitor.status.Rates;
import dev.millrace.monitor.status.Timeline;
import dev.millrace.monitor.status.Timeline.TimelinePoint;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The figures of several nodes as those of one flow. Work and queues add up; fill, age and faults are the worst. */
public final class StatusSums {
    /** The one report that is about the cluster, and not about the node that gives it. */
    private static final String OWNER = "runs on";

    private StatusSums() {}

    /** A node's own figures, with its name on each message. */
    public static FlowStatus signed(String node, FlowStatus status, @Nullable Long lastBulletinId) {
        return new FlowStatus(
                status.time(),
                status.started(),
                status.revision(),
                status.total(),
                status.groups(),
                status.processors().stream().map(each -> signed(node, each)).toList(),
                status.connections(),
                status.destinations(),
                status.bottlenecks().stream()
                        .map(each -> new Bottleneck(
                                each.processor(),
                                each.cause(),
                                Reports.on(node, each.reason()),
                                each.queued(),
                                each.holdsBack()))
                        .toList(),
                status.loginFaults().stream()
                        .map(each -> new LoginFault(each.service(), each.principal(), Reports.on(node, each.problem())))
                        .toList(),
                status.storageFailing(),
                status.cpu(),
                lastBulletinId,
                null);
    }

    /** The first answer gives the time, the revision and the order. */
    public static FlowStatus of(List<FlowStatus> nodes, FlowStatus.NodeCount count) {
        FlowStatus first = nodes.get(0);
        List<ProcessorView> processors =
                Merged.byKey(nodes, FlowStatus::processors, ProcessorView::path, StatusSums::plus);
        UnaryOperator<GroupView> counted = group -> counted(group, processors);
        return new FlowStatus(
                first.time(),
                Collections.min(nodes.stream().map(FlowStatus::started).toList()),
                first.revision(),
                counted.apply(nodes.stream()
                        .map(FlowStatus::total)
                        .reduce(StatusSums::plus)
                        .orElseThrow()),
                Merged.byKey(nodes, FlowStatus::groups, GroupView::path, StatusSums::plus).stream()
                        .map(counted)
                        .toList(),
                processors,
                Merged.byKey(nodes, FlowStatus::connections, ConnectionView::id, StatusSums::plus),
                Merged.byKey(nodes, FlowStatus::destinations, DestinationView::name, StatusSums::plus),
                Merged.byKey(nodes, FlowStatus::bottlenecks, Bottleneck::processor, StatusSums::plus),
                Merged.byKey(nodes, FlowStatus::loginFaults, LoginFault::service, (one, other) -> one),
                nodes.stream().anyMatch(FlowStatus::storageFailing),
                nodes.stream().mapToDouble(FlowStatus::cpu).average().orElse(0),
                nodes.stream()
                        .map(FlowStatus::lastBulletinId)
                        .filter(Objects::nonNull)
                        .max(Long::compare)
                        .orElse(null),
                count);
    }

    public static Timeline timeline(List<Timeline> nodes) {
        return new Timeline(
                nodes.get(0).stepSeconds(),
                Merged.byKey(nodes, Timeline::points, TimelinePoint::time, StatusSums::plus).stream()
                        .sorted(Comparator.comparing(TimelinePoint::time))
                        .toList());
    }

    private static ProcessorView signed(String node, ProcessorView view) {
        String problem = view.problem();
        Bulletin bulletin = view.bulletin();
        Map<String, String> reports = new TreeMap<>();
        view.reports()
                .forEach((name, value) -> reports.put(name.equals(OWNER) ? name : name + " (" + node + ")", value));
        return new ProcessorView(
                view.path(),
                view.type(),
                view.kind(),
                view.state(),
                problem == null ? null : Reports.on(node, problem),
                view.backPressured(),
                view.rates(),
                view.fiveMinutes(),
                view.total(),
                view.queued(),
                view.held(),
                view.failures(),
                view.lastFailure(),
                view.lag(),
                view.silentSeconds(),
                view.counters(),
                reports,
                bulletin == null ? null : Reports.signed(node, bulletin));
    }

    private static ProcessorView plus(ProcessorView one, ProcessorView other) {
        Map<String, Long> counters = new TreeMap<>(one.counters());
        other.counters().forEach((name, count) -> counters.merge(name, count, Long::sum));
        Map<String, String> reports = new TreeMap<>(one.reports());
        reports.putAll(other.reports());
        return new ProcessorView(
                one.path(),
                one.type(),
                one.kind(),
                other.isRunning() && !one.isRunning() ? other.state() : one.state(),
                either(one.problem(), other.problem(), (first, second) -> first),
                one.backPressured() || other.backPressured(),
                plus(one.rates(), other.rates()),
                one.fiveMinutes().plus(other.fiveMinutes()),
                one.total().plus(other.total()),
                one.queued().plus(other.queued()),
                one.held().plus(other.held()),
                one.failures().plus(other.failures()),
                either(one.lastFailure(), other.lastFailure(), (first, second) -> first),
                either(one.lag(), other.lag(), (a, b) -> new SourceLag(a.amount() + b.amount(), a.unit())),
                either(one.silentSeconds(), other.silentSeconds(), Long::min),
                counters,
                reports,
                either(one.bulletin(), other.bulletin(), (a, b) -> a.id() > b.id() ? a : b));
    }

    private static GroupView plus(GroupView one, GroupView other) {
        return new GroupView(
                one.path(),
                one.processors(),
                one.running(),
                one.failing(),
                plus(one.rates(), other.rates()),
                one.fiveMinutes().plus(other.fiveMinutes()),
                one.queued().plus(other.queued()),
                one.failures().plus(other.failures()),
                Math.max(one.fill(), other.fill()),
                Math.max(one.ageSeconds(), other.ageSeconds()));
    }

    /** A processor runs, or fails, if it does so on any node. */
    private static GroupView counted(GroupView group, List<ProcessorView> processors) {
        List<ProcessorView> within = processors.stream()
                .filter(each -> Plan.isWithin(each.path(), group.path()))
                .toList();
        return new GroupView(
                group.path(),
                within.size(),
                (int) within.stream().filter(ProcessorView::isRunning).count(),
                (int) within.stream().filter(each -> each.problem() != null).count(),
                group.rates(),
                group.fiveMinutes(),
                group.queued(),
                group.failures(),
                group.fill(),
                group.ageSeconds());
    }

    private static ConnectionView plus(ConnectionView one, ConnectionView other) {
        return new ConnectionView(
                one.id(),
                one.from(),
                one.relationship(),
                one.to(),
                one.queued().plus(other.queued()),
                one.maxCount(),
                one.maxBytes(),
                Math.max(one.fill(), other.fill()),
                Math.max(one.ageSeconds(), other.ageSeconds()),
                one.fused() && other.fused(),
                one.loopsBack(),
                plus(one.rates(), other.rates()),
                one.fiveMinutes().plus(other.fiveMinutes()));
    }

    private static DestinationView plus(DestinationView one, DestinationView other) {
        return new DestinationView(
                one.name(),
                one.limit() + other.limit(),
                other.throttled() && !one.throttled() ? other.reason() : one.reason(),
                one.inFlight() + other.inFlight(),
                one.waiting() + other.waiting(),
                one.throttled() || other.throttled(),
                Math.max(one.unansweredSeconds(), other.unansweredSeconds()),
                one.advice(),
                union(one.writers(), other.writers()));
    }

    private static Bottleneck plus(Bottleneck one, Bottleneck other) {
        Bottleneck worse = other.cause().compareTo(one.cause()) < 0 ? other : one;
        return new Bottleneck(
                one.processor(),
                worse.cause(),
                worse.reason(),
                one.queued().plus(other.queued()),
                union(one.holdsBack(), other.holdsBack()));
    }

    private static Rates plus(Rates one, Rates other) {
        return new Rates(
                one.in() + other.in(),
                one.inBytes() + other.inBytes(),
                one.out() + other.out(),
                one.outBytes() + other.outBytes(),
                one.threads() + other.threads());
    }

    private static TimelinePoint plus(TimelinePoint one, TimelinePoint other) {
        return new TimelinePoint(
                one.time(),
                one.in() + other.in(),
                one.inBytes() + other.inBytes(),
                one.out() + other.out(),
                one.outBytes() + other.outBytes(),
                one.readBytes() + other.readBytes(),
                one.writtenBytes() + other.writtenBytes(),
                one.taskNanos() + other.taskNanos(),
                one.failed() + other.failed(),
                one.queued() + other.queued(),
                one.queuedBytes() + other.queuedBytes());
    }

    private static List<String> union(List<String> one, List<String> other) {
        return Stream.concat(one.stream(), other.stream()).distinct().toList();
    }

    private static <T> @Nullable T either(@Nullable T one, @Nullable T other, BinaryOperator<T> both) {
        return one == null ? other : other == null ? one : both.apply(one, other);
    }
}
