package dev.millrace.monitor.doctor;

import dev.millrace.engine.storage.Disk;
import dev.millrace.engine.storage.DiskUse;
import dev.millrace.engine.storage.StorageSettings;
import dev.millrace.flow.settings.Durations;
import dev.millrace.monitor.doctor.Finding.FindingCause;
import dev.millrace.monitor.doctor.Finding.FindingSeverity;
import dev.millrace.monitor.status.Amount;
import dev.millrace.monitor.status.Disks;
import dev.millrace.monitor.status.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What fills a node's folders, and what to do about it. A part is named if it is a large share of them. */
final class DiskFindings {
    private static final long WORTH_NAMING = 4 << 20;
    private static final int LARGE_SHARE_DIVISOR = 3;
    private static final int LOW_DISK_DIVISOR = 10;
    private static final long MANY_FLOWFILES = 10_000;

    private final DiskUse use;
    private final StorageSettings settings;
    private final List<Holding> holdings;
    private final List<Disk> low;
    private final List<Finding> findings = new ArrayList<>();

    private DiskFindings(DiskUse use, StorageSettings settings, List<Holding> holdings) {
        this.use = use;
        this.settings = settings;
        this.holdings = holdings;
        this.low = Disks.distinct(use.disks()).stream()
                .filter(disk -> disk.nearlyFull() || disk.usableBytes() < disk.totalBytes() / LOW_DISK_DIVISOR)
                .toList();
    }

    /** @param running whether a little queued data is only passing through */
    static List<Finding> in(DiskUse use, StorageSettings settings, List<Holding> holdings, boolean running) {
        DiskFindings all = new DiskFindings(use, settings, holdings);
        all.low.forEach(all::lowDisk);
        holdings.stream().filter(each -> each.failures().count() > 0).forEach(all::failures);
        all.backlog(running);
        all.pinned();
        all.archive();
        all.provenance();
        return all.findings;
    }

    private void lowDisk(Disk disk) {
        long used = disk.totalBytes() - disk.usableBytes();
        String owner = use.total() < used / 2
                ? "Most of it is other files: all of this node's folders hold " + Wording.size(use.total())
                        + ". Remove some of those, or move this node's parts with `storage.folders`."
                : "Free what the other findings name, or add a folder on another disk to `storage.folders.content`.";
        findings.add(new Finding(
                disk.nearlyFull() ? FindingSeverity.PROBLEM : FindingSeverity.WARNING,
                FindingCause.LOW_DISK,
                null,
                Disks.describe(disk),
                List.of(
                        owner,
                        "Below the reserve of " + Wording.size(disk.reserveBytes())
                                + ", sources wait and sinks go on. Nothing is lost, and intake resumes by itself.")));
    }

    private void failures(Holding holding) {
        String cause = holding.lastFailure();
        findings.add(new Finding(
                FindingSeverity.WARNING,
                FindingCause.FAILURES,
                holding.path(),
                "The failure queue of '" + holding.path() + "' holds " + Wording.amount(holding.failures()) + "."
                        + (cause == null ? "" : " The last cause: " + Wording.sentence(cause)),
                List.of("`millrace queue list` gives the causes. Once they are removed, `millrace queue retry "
                        + holding.path() + "` sends the data again, and `drop` deletes it.")));
    }

    private void backlog(boolean running) {
        List<Holding> waiting = holdings.stream()
                .filter(each -> each.waiting().count() > 0)
                .sorted(Comparator.comparingLong(each -> -each.waiting().bytes()))
                .toList();
        Amount all = waiting.stream().map(Holding::waiting).reduce(Amount.NONE, Amount::plus);
        boolean large = isLarge(Math.min(all.bytes(), use.queued())) || all.count() >= MANY_FLOWFILES;
        if (waiting.isEmpty() || (running && !large)) {
            return;
        }
        Holding most = waiting.get(0);
        findings.add(new Finding(
                large ? FindingSeverity.WARNING : FindingSeverity.NOTE,
                FindingCause.BACKLOG,
                most.path(),
                "There is a backlog of " + Wording.amount(all) + ", "
                        + (waiting.size() == 1
                                ? "all"
                                : Wording.size(most.waiting().bytes())) + " of it for '" + most.path() + "'.",
                List.of(
                        running
                                ? "It leaves the disk as it is delivered, so see what holds '" + most.path() + "' up."
                                : "Start the node to deliver it.",
                        "A lower `max-size` on the connection leaves more of a backlog at its source.")));
    }

    private void pinned() {
        if (!isLarge(use.pinned())) {
            return;
        }
        StorageSettings.Compaction compaction = settings.compaction();
        boolean excess =
                !compaction.enabled() || use.pinned() > compaction.maxPinned().bytes();
        List<String> holders = holdings.stream()
                .filter(each -> each.waiting().count() + each.failures().count() > 0)
                .map(Holding::path)
                .toList();
        findings.add(new Finding(
                excess ? FindingSeverity.WARNING : explaining(),
                FindingCause.PINNED,
                holders.size() == 1 ? holders.get(0) : null,
                "Pinned segments take " + share(use.pinned()) + ": content that nothing needs shares them with "
                        + Wording.size(use.queued()) + " that is still queued.",
                List.of(
                        compaction.enabled()
                                ? "A running node compacts them once they waste more than `storage.compaction.max-pinned`, which is "
                                        + compaction.maxPinned() + ". Lower it to free them sooner."
                                : "Set `storage.compaction.enabled` to true, and the running node frees them.",
                        "They also go when the queues" + (holders.isEmpty() ? "" : " of " + Wording.paths(holders))
                                + " are delivered or emptied.")));
    }

    private void archive() {
        if (isLarge(use.archived())) {
            StorageSettings.Archive archive = settings.archive();
            findings.add(new Finding(
                    explaining(),
                    FindingCause.ARCHIVE,
                    null,
                    "The archive takes " + share(use.archived())
                            + ". It keeps content that no FlowFile needs, for viewing and replay.",
                    List.of(
                            "It gives way when the disk fills, and never blocks the flow.",
                            "To keep less, lower `storage.archive.max-size` (" + archive.maxSize() + "), `max-share` ("
                                    + archive.maxShare() + ") or `max-age` (" + Durations.format(archive.maxAge())
                                    + "), or set `enabled` to false. No restart is needed.")));
        }
    }

    private void provenance() {
        if (isLarge(use.provenance())) {
            StorageSettings.Provenance limits = settings.provenance();
            findings.add(new Finding(
                    explaining(),
                    FindingCause.PROVENANCE,
                    null,
                    "Provenance takes " + share(use.provenance()) + ".",
                    List.of("To keep less, lower `storage.provenance.max-size` (" + limits.maxSize()
                            + ") or `max-age` (" + Durations.format(limits.maxAge()) + "). No restart is needed.")));
        }
    }

    /** What is within its limits only needs a decision when room is short. */
    private FindingSeverity explaining() {
        return low.isEmpty() ? FindingSeverity.NOTE : FindingSeverity.WARNING;
    }

    /** The rest of the data folder is left out, since it hardly varies. */
    private boolean isLarge(long bytes) {
        return bytes >= WORTH_NAMING && bytes >= (use.total() - use.other()) / LARGE_SHARE_DIVISOR;
    }

    private String share(long bytes) {
        return Wording.size(bytes) + " of the node's " + Wording.size(use.total());
    }
}
