package dev.millrace.cli.console;

import dev.millrace.monitor.doctor.Diagnosis;
import dev.millrace.monitor.doctor.Finding;
import dev.millrace.monitor.doctor.Trial;
import dev.millrace.monitor.status.Disks;
import dev.millrace.monitor.status.Wording;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What the doctor has found, as text. */
public final class DoctorReport {
    private static final Map<String, String> MEANINGS = Map.of(
            "queued", "content of FlowFiles that wait",
            "archived", "content kept for viewing and replay",
            "pinned", "dead content in segments that also hold live content",
            "provenance", "events and their index",
            "state", "the queues' records and the processors' positions",
            "logs", "log files",
            "other", "the rest of the data folder");

    private DoctorReport() {}

    /** @param place continues "The node", as {@code in millrace-data} does */
    public static void print(String place, Diagnosis diagnosis) {
        Console.OUT.print("The node " + place + " is " + (diagnosis.running() ? "running." : "stopped."));
        Console.OUT.print("");
        Table parts = new Table("disk use", ">size", "");
        Disks.parts(diagnosis.disk())
                .forEach((part, bytes) -> parts.add(part, Wording.size(bytes), MEANINGS.get(part)));
        parts.add("total", Wording.size(diagnosis.disk().total()), "");
        parts.lines().forEach(Console.OUT::print);
        Disks.distinct(diagnosis.disk().disks()).forEach(disk -> Console.OUT.print(Disks.describe(disk)));
        for (Finding finding : diagnosis.findings()) {
            Console.OUT.print("");
            Console.OUT.print(finding.severity() + " (" + Wording.name(finding.cause()) + "): " + finding.summary());
            finding.advice().forEach(advice -> Console.OUT.print("  - " + advice));
        }
        if (diagnosis.findings().isEmpty()) {
            Console.OUT.print("");
            Console.OUT.print("Nothing needs attention.");
        }
    }

    public static void print(List<Trial> trials) {
        for (Trial trial : trials) {
            boolean failed = trial.verdict() == Trial.Verdict.FAILED;
            Console.OUT.print("%-7s  %s: %s%s %s"
                    .formatted(
                            failed ? "FAILED" : Wording.name(trial.verdict()),
                            trial.component(),
                            trial.target(),
                            failed ? ":" : "",
                            Wording.sentence(trial.detail())));
        }
        Map<Trial.Verdict, Long> counts =
                trials.stream().collect(Collectors.groupingBy(Trial::verdict, Collectors.counting()));
        Console.OUT.print(
                trials.isEmpty()
                        ? "The flow has no login, path, table or topic to try."
                        : "%d worked, %d failed and %d could not be tried. No data was moved."
                                .formatted(
                                        counts.getOrDefault(Trial.Verdict.OK, 0L),
                                        counts.getOrDefault(Trial.Verdict.FAILED, 0L),
                                        counts.getOrDefault(Trial.Verdict.SKIPPED, 0L)));
    }
}
