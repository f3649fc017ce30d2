package dev.millrace.monitor.doctor;

import dev.millrace.engine.StoredData;
import dev.millrace.engine.storage.DataFolder;
import dev.millrace.engine.storage.DiskUse;
import dev.millrace.engine.storage.StorageSettings;
import dev.millrace.monitor.status.FlowStatus;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts together what is known of a node's flow and of its folders. */
public final class Doctor {
    private Doctor() {}

    /** For a node that is asked while it runs. */
    public static Diagnosis examine(FlowStatus status, DiskUse disk, StorageSettings settings) {
        return diagnosis(
                status.time(),
                true,
                disk,
                FlowFindings.in(status),
                DiskFindings.in(disk, settings, Holding.in(status), true));
    }

    /**
     * For a node that is stopped, or runs with no web port. Its folders are neither locked nor changed, so this works on
     * a full disk too.
     */
    public static Diagnosis examine(Path data, Instant now) {
        boolean running = DataFolder.isInUse(data);
        Optional<Notes> notes = Notes.read(data);
        StorageSettings settings = notes.map(Notes::storage).orElse(StorageSettings.DEFAULTS);
        DiskUse disk = StoredData.diskUse(data, logsOf(data), settings);
        List<Finding> flow =
                notes.map(each -> running ? each.findings() : past(each)).orElse(List.of());
        return diagnosis(
                now,
                running,
                disk,
                flow,
                DiskFindings.in(disk, settings, Holding.in(StoredData.queuesIn(data)), running));
    }

    /** Where the node last wrote its logs. */
    public static Path logsOf(Path data) {
        return Notes.read(data).map(Notes::logs).orElse(data.resolve("logs"));
    }

    private static List<Finding> past(Notes notes) {
        String when = "When the node last ran (" + notes.time().truncatedTo(ChronoUnit.SECONDS) + "): ";
        return notes.findings().stream()
                .map(each -> new Finding(
                        each.severity(), each.cause(), each.processor(), when + each.summary(), each.advice()))
                .toList();
    }

    private static Diagnosis diagnosis(
            Instant time, boolean running, DiskUse disk, List<Finding> flow, List<Finding> folders) {
        List<Finding> findings = Stream.concat(flow.stream(), folders.stream())
                .sorted(Comparator.comparing(Finding::severity).thenComparing(Finding::cause))
                .toList();
        return new Diagnosis(time, running, disk, findings);
    }
}
