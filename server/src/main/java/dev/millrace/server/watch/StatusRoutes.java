package dev.millrace.server.watch;

import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Min;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.settings.Durations;
import dev.millrace.monitor.Monitor;
import dev.millrace.monitor.alerts.Alert;
import dev.millrace.monitor.metrics.Metrics;
import dev.millrace.monitor.status.Bulletin;
import dev.millrace.monitor.status.FlowStatus;
import dev.millrace.monitor.status.Health;
import dev.millrace.monitor.status.History;
import dev.millrace.monitor.status.Subject;
import dev.millrace.monitor.status.Subject.SubjectKind;
import dev.millrace.monitor.status.Timeline;
import dev.millrace.monitor.status.Wording;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.Call;
import dev.millrace.server.http.None;
import dev.millrace.server.http.Raw;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** The node's figures, history, bulletins and alerts, and the two routes that monitoring systems call. */
public final class StatusRoutes {
    private final Monitor monitor;
    private final LongSupplier revision;

    /** Asks for the history of one thing. */
    public record TimelineQuery(
            @Default("group") SubjectKind kind,

            @Doc("A path, or a connection's id. The group with the empty path is the whole flow.") @Default("")
            String id,

            @Doc("How far back. Steps are 10 seconds up to `10m`, a minute up to `1h`, and 10 minutes up to `24h`.")
            @Default("1h")
            String span) {}

    /** Asks for bulletins. */
    public record BulletinQuery(
            @Doc("Leaves out those up to this id.") @Default("0") @Min("0")
            long after,

            @Doc("Leaves out those from outside this processor, service or group.") @Default("")
            String path) {}

    /** The last 20 of each component, and 1,000 in all. */
    public record BulletinList(@Doc("Oldest first.") List<Bulletin> bulletins) {}

    /** The alerts that are up. */
    public record AlertList(@Doc("Oldest first.") List<Alert> alerts) {}

    /** The second argument gives the number of the flow's revision. */
    public StatusRoutes(Monitor monitor, LongSupplier revision) {
        this.monitor = monitor;
        this.revision = revision;
    }

    public List<Route<?, ?>> routes() {
        return List.of(
                Route.get(
                        "/status",
                        Role.VIEWER,
                        "Gives the figures of every processor, connection, group and destination.",
                        None.class,
                        FlowStatus.class,
                        (none, call) -> monitor.status().withRevision(revision.getAsLong())),
                Route.get(
                        "/history",
                        Role.VIEWER,
                        "Gives up to a day of the figures of one processor, connection or group.",
                        TimelineQuery.class,
                        Timeline.class,
                        (query, call) -> timeline(query)),
                Route.get(
                        "/bulletins",
                        Role.VIEWER,
                        "Lists the last warnings and errors.",
                        BulletinQuery.class,
                        BulletinList.class,
                        (query, call) -> bulletins(query)),
                Route.get(
                        "/alerts",
                        Role.VIEWER,
                        "Lists the alerts that are up.",
                        None.class,
                        AlertList.class,
                        (none, call) -> new AlertList(monitor.alerts())),
                Route.get(
                                "/metrics",
                                Role.VIEWER,
                                "Gives the figures in Prometheus's text format.",
                                None.class,
                                Raw.class,
                                (none, call) -> new Raw(Metrics.CONTENT_TYPE, null, out -> Metrics.write(monitor, out)))
                        .atRoot(),
                Route.get(
                                "/health",
                                Role.ANYONE,
                                "Answers 200 while the node can do its work, and otherwise 503. Only a viewer is told why.",
                                None.class,
                                Health.class,
                                (none, call) -> health(call))
                        .atRoot());
    }

    private Timeline timeline(TimelineQuery query) {
        Duration span;
        try {
            span = Durations.parse(query.span());
        } catch (IllegalArgumentException e) {
            throw ApiException.badField("span", "'span' " + e.getMessage());
        }
        if (span.compareTo(History.LONGEST) > 0) {
            throw ApiException.badField("span", "'span' can be at most 24h, but is '" + query.span() + "'.");
        }
        return monitor.timeline(new Subject(query.kind(), query.id()), span)
                .orElseThrow(() -> ApiException.notFound(
                        "The flow has no " + Wording.name(query.kind()) + " '" + query.id() + "'."));
    }

    private BulletinList bulletins(BulletinQuery query) {
        return new BulletinList(monitor.bulletins().after(query.after()).stream()
                .filter(bulletin -> Plan.isWithin(/* path= */ bulletin.source(), /* scope= */ query.path()))
                .toList());
    }

    private Health health(Call call) {
        Health health = monitor.health();
        call.http().status(health.ok() ? 200 : 503);
        return call.caller().role().includes(Role.VIEWER) ? health : new Health(health.ok(), Map.of());
    }
}
