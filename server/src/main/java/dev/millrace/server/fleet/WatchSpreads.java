package dev.millrace.server.fleet;

import static java.util.function.UnaryOperator.identity;

import dev.millrace.engine.storage.DiskUse;
import dev.millrace.monitor.Monitor;
import dev.millrace.monitor.alerts.Alert;
import dev.millrace.monitor.doctor.Diagnosis;
import dev.millrace.monitor.status.Bulletin;
import dev.millrace.monitor.status.FlowStatus;
import dev.millrace.monitor.status.Timeline;
import dev.millrace.server.access.AccountRoutes.AuditPage;
import dev.millrace.server.access.AccountRoutes.AuditQuery;
import dev.millrace.server.access.AuditTrail.AuditEntry;
import dev.millrace.server.http.Call;
import dev.millrace.server.http.None;
import dev.millrace.server.http.Route;
import dev.millrace.server.merge.Merged;
import dev.millrace.server.merge.Reports;
import dev.millrace.server.merge.StatusSums;
import dev.millrace.server.watch.StatusRoutes.AlertList;
import dev.millrace.server.watch.StatusRoutes.BulletinList;
import dev.millrace.server.watch.StatusRoutes.BulletinQuery;
import dev.millrace.server.watch.StatusRoutes.TimelineQuery;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** How the routes that only look at figures and reports cover a cluster. */
final class WatchSpreads {
    private final Peers peers;
    private final String self;
    private final Monitor monitor;
    private final FleetFindings findings;

    WatchSpreads(Peers peers, Monitor monitor, FleetFindings findings) {
        this.peers = peers;
        this.self = peers.self();
        this.monitor = monitor;
        this.findings = findings;
    }

    void addTo(Spreads spreads) {
        spreads.add(
                "GET /status",
                None.class,
                FlowStatus.class,
                status -> StatusSums.signed(self, status, lastBulletinId(status)),
                spreads.merging(Peers.GLANCE, (none, nodes) -> StatusSums.of(nodes, count(nodes.size()))));
        spreads.add(
                "GET /history",
                TimelineQuery.class,
                Timeline.class,
                identity(),
                spreads.merging(Peers.GLANCE, (query, nodes) -> StatusSums.timeline(nodes)));
        spreads.add(
                "GET /bulletins",
                BulletinQuery.class,
                BulletinList.class,
                own -> new BulletinList(own.bulletins().stream()
                        .map(each -> Reports.signed(self, each))
                        .toList()),
                this::bulletins);
        spreads.add(
                "GET /alerts",
                None.class,
                AlertList.class,
                own -> new AlertList(own.alerts().stream()
                        .map(each -> Reports.signed(self, each))
                        .toList()),
                spreads.merging(Peers.GLANCE, (none, nodes) -> alerts(nodes)));
        spreads.add(
                "GET /storage",
                None.class,
                DiskUse.class,
                own -> Reports.signed(self, own),
                spreads.merging(Peers.GLANCE, (none, nodes) -> Reports.disks(nodes)));
        spreads.add(
                "GET /doctor",
                None.class,
                Diagnosis.class,
                own -> Reports.signed(self, own),
                spreads.merging(Peers.GLANCE, (none, nodes) -> Reports.diagnosis(nodes, findings.all())));
        spreads.add(
                "GET /audit",
                AuditQuery.class,
                AuditPage.class,
                identity(),
                spreads.merging(Peers.GLANCE, (query, nodes) -> audit(nodes, query.limit())));
    }

    private FlowStatus.NodeCount count(int answered) {
        long expected = peers.members().stream()
                .filter(node -> node.state() != NodeState.STOPPED)
                .count();
        return new FlowStatus.NodeCount(answered, (int) Math.max(0, expected - answered));
    }

    private @Nullable Long lastBulletinId(FlowStatus status) {
        Long own = status.lastBulletinId();
        return own == null
                ? null
                : monitor.bulletins().after(own - 1).stream()
                        .map(each -> Reports.signed(self, each).id())
                        .max(Long::compare)
                        .orElse(null);
    }

    private BulletinList bulletins(Route<BulletinQuery, BulletinList> own, BulletinQuery query, Call call)
            throws IOException, InterruptedException {
        return new BulletinList(peers.all(own, new BulletinQuery(0, query.path()), call, Peers.GLANCE).values().stream()
                .flatMap(node -> node.bulletins().stream())
                .filter(bulletin -> bulletin.id() > query.after())
                .sorted(Comparator.comparingLong(Bulletin::id))
                .toList());
    }

    private static AlertList alerts(List<AlertList> nodes) {
        return new AlertList(Merged.byKey(
                        nodes,
                        AlertList::alerts,
                        alert -> List.of(alert.kind(), alert.subject()),
                        BinaryOperator.minBy(Comparator.comparing(Alert::since)))
                .stream()
                .sorted(Comparator.comparing(Alert::since))
                .toList());
    }

    private static AuditPage audit(List<AuditPage> nodes, int limit) {
        return new AuditPage(Merged.all(nodes, AuditPage::entries)
                .sorted(Comparator.comparing(AuditEntry::time).reversed())
                .limit(limit)
                .toList());
    }
}
