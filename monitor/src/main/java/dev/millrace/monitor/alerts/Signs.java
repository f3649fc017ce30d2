package dev.millrace.monitor.alerts;

import dev.millrace.engine.storage.Disk;
import dev.millrace.flow.plan.Plan;
import dev.millrace.monitor.alerts.Alert.AlertKind;
import dev.millrace.monitor.status.ConnectionView;
import dev.millrace.monitor.status.DestinationView;
import dev.millrace.monitor.status.Disks;
import dev.millrace.monitor.status.FlowStatus;
import dev.millrace.monitor.status.ProcessorView;
import dev.millrace.monitor.status.Wording;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The rules of the alerts. A <em>sign</em> is what keeps an alert up, and one that is <em>ripe</em> raises it. A sign
 * appears before it is ripe, so that a figure which hovers about its limit raises one alert and not many.
 */
final class Signs {
    /** Free room must pass its limit by this factor to end an alert. */
    private static final double DISK_MARGIN = 1.1;

    private final AlertSettings settings;
    private final List<Sign> signs = new ArrayList<>();

    /** @param ripeAfter for how long it must have been seen, or nothing if it is not ripe however long that is */
    record Sign(AlertKind kind, String subject, String message, Optional<Duration> ripeAfter) {}

    private Signs(AlertSettings settings) {
        this.settings = settings;
    }

    static List<Sign> in(FlowStatus status, List<Disk> disks, AlertSettings settings) {
        Signs found = new Signs(settings);
        for (ProcessorView processor : status.processors()) {
            found.silence(processor);
            found.failures(processor);
            found.outage(processor);
        }
        status.connections().forEach(found::age);
        status.destinations().forEach(found::outage);
        status.loginFaults()
                .forEach(fault -> found.add(AlertKind.LOGIN_RENEWAL, fault.service(), fault.problem(), true));
        found.room(disks);
        return found.signs;
    }

    /** After a restart the count of silence begins anew, so only data shows that a source is back. */
    private void silence(ProcessorView source) {
        Long seconds = source.silentSeconds();
        if (seconds == null
                || settings.silentSource().isZero()
                || settings.quietSources().stream().anyMatch(scope -> Plan.isWithin(source.path(), scope))) {
            return;
        }
        boolean ripe = passes(seconds, settings.silentSource());
        if (ripe || source.total().out() == 0) {
            add(
                    AlertKind.SILENT_SOURCE,
                    source.path(),
                    "The source '" + source.path() + "' has brought nothing for " + Wording.time(seconds)
                            + (source.isRunning() ? "." : ". It is stopped."),
                    ripe);
        }
    }

    private void age(ConnectionView connection) {
        if (passes(connection.ageSeconds() * 2, settings.oldQueue())) {
            add(
                    AlertKind.OLD_QUEUE,
                    connection.id(),
                    "Data has waited " + Wording.time(connection.ageSeconds()) + " for '" + connection.to() + "', with "
                            + Wording.amount(connection.queued()) + " queued.",
                    passes(connection.ageSeconds(), settings.oldQueue()));
        }
    }

    private void failures(ProcessorView processor) {
        long recent = processor.fiveMinutes().failed();
        long kept = processor.failures().count();
        if (settings.failures() > 0 && Math.max(recent, kept) >= settings.failures()) {
            String cause = processor.lastFailure();
            add(
                    AlertKind.FAILURES,
                    processor.path(),
                    "'" + processor.path() + "' failed " + Wording.flowFiles(recent)
                            + " in five minutes, and its failure queue holds " + kept
                            + (cause == null ? "." : ". The last cause: " + Wording.sentence(cause)),
                    true);
        }
    }

    private void outage(ProcessorView processor) {
        String problem = processor.problem();
        if (problem != null && !settings.deadDestination().isZero()) {
            signs.add(new Sign(
                    AlertKind.DEAD_DESTINATION,
                    processor.path(),
                    "'" + processor.path() + "' is failing: " + Wording.sentence(problem),
                    Optional.of(settings.deadDestination())));
        }
    }

    private void outage(DestinationView destination) {
        long seconds = destination.unansweredSeconds();
        if (seconds > 0 && !settings.deadDestination().isZero()) {
            add(
                    AlertKind.DEAD_DESTINATION,
                    destination.name(),
                    destination.name() + " has answered no write for " + Wording.time(seconds) + ".",
                    passes(seconds, settings.deadDestination()));
        }
    }

    /** Folders on one disk give one sign. A disk that is down to its reserve is low, however small the limit. */
    private void room(List<Disk> disks) {
        for (Disk disk : Disks.distinct(disks)) {
            long limit = Math.max(settings.lowDisk().of(disk.totalBytes()), disk.reserveBytes());
            if (settings.lowDisk().value() > 0 && disk.usableBytes() < limit * DISK_MARGIN) {
                add(AlertKind.LOW_DISK, disk.folder(), Disks.describe(disk), disk.usableBytes() < limit);
            }
        }
    }

    private void add(AlertKind kind, String subject, String message, boolean ripe) {
        signs.add(new Sign(kind, subject, message, ripe ? Optional.of(Duration.ZERO) : Optional.empty()));
    }

    private static boolean passes(long seconds, Duration limit) {
        return !limit.isZero() && Duration.ofSeconds(seconds).compareTo(limit) >= 0;
    }
}
