package dev.millrace.server.merge;

import dev.millrace.engine.storage.Disk;
import dev.millrace.engine.storage.DiskUse;
import dev.millrace.monitor.alerts.Alert;
import dev.millrace.monitor.alerts.Alert.AlertKind;
import dev.millrace.monitor.doctor.Diagnosis;
import dev.millrace.monitor.doctor.Finding;
import dev.millrace.monitor.status.Bulletin;
import dev.millrace.monitor.status.Disks;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The bulletins, alerts, disks and findings of several nodes as one report, in which each names its node. */
public final class Reports {
    /** Every node raises these about the same thing. */
    private static final Set<AlertKind> OF_THE_CLUSTER = Set.of(AlertKind.LOST_NODE, AlertKind.STALE_FLOW);

    private static final long IDS_PER_MILLISECOND = 1000;

    private Reports() {}

    static String on(String node, String message) {
        return "On " + node + ": " + message;
    }

    /** Its id is made of its time, so that the ids of all nodes grow together. */
    public static Bulletin signed(String node, Bulletin bulletin) {
        return new Bulletin(
                bulletin.time().toEpochMilli() * IDS_PER_MILLISECOND
                        + Math.floorMod(node.hashCode() * 31L + bulletin.id(), IDS_PER_MILLISECOND),
                bulletin.time(),
                bulletin.level(),
                bulletin.source(),
                on(node, bulletin.message()),
                bulletin.count());
    }

    public static Alert signed(String node, Alert alert) {
        return OF_THE_CLUSTER.contains(alert.kind())
                ? alert
                : new Alert(alert.kind(), Signed.by(node, alert.subject()), on(node, alert.message()), alert.since());
    }

    public static DiskUse signed(String node, DiskUse use) {
        List<Disk> disks = Disks.distinct(use.disks()).stream()
                .map(disk -> new Disk(
                        disk.holds(),
                        node + ":" + disk.folder(),
                        disk.totalBytes(),
                        disk.usableBytes(),
                        disk.reserveBytes()))
                .toList();
        return new DiskUse(
                use.queued(),
                use.archived(),
                use.pinned(),
                use.provenance(),
                use.state(),
                use.logs(),
                use.other(),
                disks);
    }

    public static Diagnosis signed(String node, Diagnosis diagnosis) {
        return new Diagnosis(
                diagnosis.time(),
                diagnosis.running(),
                signed(node, diagnosis.disk()),
                diagnosis.findings().stream()
                        .map(each -> new Finding(
                                each.severity(),
                                each.cause(),
                                each.processor(),
                                on(node, each.summary()),
                                each.advice()))
                        .toList());
    }

    public static DiskUse disks(List<DiskUse> nodes) {
        ToLongFunction<ToLongFunction<DiskUse>> sum =
                part -> nodes.stream().mapToLong(part).sum();
        return new DiskUse(
                sum.applyAsLong(DiskUse::queued),
                sum.applyAsLong(DiskUse::archived),
                sum.applyAsLong(DiskUse::pinned),
                sum.applyAsLong(DiskUse::provenance),
                sum.applyAsLong(DiskUse::state),
                sum.applyAsLong(DiskUse::logs),
                sum.applyAsLong(DiskUse::other),
                Merged.all(nodes, DiskUse::disks)
                        .sorted(Comparator.comparing(Disk::folder))
                        .toList());
    }

    public static Diagnosis diagnosis(List<Diagnosis> nodes, List<Finding> ofTheCluster) {
        Stream<Finding> ofNodes = Merged.all(nodes, Diagnosis::findings).sorted(Comparator.comparing(Finding::summary));
        return new Diagnosis(
                nodes.get(0).time(),
                true,
                disks(nodes.stream().map(Diagnosis::disk).toList()),
                Stream.concat(ofTheCluster.stream(), ofNodes)
                        .sorted(Comparator.comparing(Finding::severity))
                        .toList());
    }
}
