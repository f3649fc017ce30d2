package dev.millrace.monitor.doctor;

import dev.millrace.monitor.doctor.Finding.FindingCause;
import dev.millrace.monitor.doctor.Finding.FindingSeverity;
import dev.millrace.monitor.status.Activity;
import dev.millrace.monitor.status.Bottleneck;
import dev.millrace.monitor.status.DestinationView;
import dev.millrace.monitor.status.FlowStatus;
import dev.millrace.monitor.status.LoginFault;
import dev.millrace.monitor.status.ProcessorView;
import dev.millrace.monitor.status.Wording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What keeps a running flow from moving its data, and what to do about it. */
public final class FlowFindings {
    private FlowFindings() {}

    public static List<Finding> in(FlowStatus status) {
        List<Finding> findings = new ArrayList<>();
        if (status.storageFailing()) {
            findings.add(
                    new Finding(
                            FindingSeverity.PROBLEM,
                            FindingCause.FAILING_STORAGE,
                            null,
                            "The data folder is failing, so nothing moves.",
                            List.of(
                                    "The log names the fault. Make room on the disk or repair it. The node goes on by itself from what is durable.")));
        }
        for (LoginFault fault : status.loginFaults()) {
            findings.add(
                    new Finding(
                            FindingSeverity.PROBLEM,
                            FindingCause.LOGIN,
                            null,
                            Wording.sentence(fault.problem()),
                            List.of(
                                    "Correct the keytab or the KDC of '" + fault.service()
                                            + "'. The login is tried again by itself, and data waits once the present ticket has ended.")));
        }
        Set<String> blamed = new HashSet<>();
        for (DestinationView destination : status.destinations()) {
            List<Bottleneck> writers = status.bottlenecks().stream()
                    .filter(each -> each.cause() == Bottleneck.BottleneckCause.THROTTLED
                            && destination.writers().contains(each.processor()))
                    .toList();
            if (!writers.isEmpty()) {
                findings.add(throttled(destination, writers));
                writers.forEach(writer -> blamed.add(writer.processor()));
            }
        }
        status.bottlenecks().stream()
                .filter(each -> blamed.add(each.processor()))
                .forEach(each -> findings.add(of(each)));
        status.processors().stream().filter(FlowFindings::failsMostInput).forEach(each -> findings.add(failing(each)));
        return findings;
    }

    /** One finding for all its writers, of which there may be dozens. */
    private static Finding throttled(DestinationView destination, List<Bottleneck> writers) {
        List<String> others =
                writers.stream().skip(1).map(Bottleneck::processor).toList();
        boolean dead = destination.unansweredSeconds() > 0;
        List<String> advice = new ArrayList<>();
        advice.add(
                dead
                        ? "Check that its servers run, and can be reached from here. If they do, they are overloaded."
                        : "The destination needs more capacity. More writers or threads here would only make it slower.");
        advice.addAll(destination.advice());
        return new Finding(
                dead ? FindingSeverity.PROBLEM : FindingSeverity.WARNING,
                FindingCause.THROTTLED_DESTINATION,
                writers.get(0).processor(),
                summary(writers.get(0)) + (others.isEmpty() ? "" : " The same goes for " + Wording.paths(others) + "."),
                advice);
    }

    private static Finding of(Bottleneck bottleneck) {
        String path = bottleneck.processor();
        return switch (bottleneck.cause()) {
            case FAILING ->
                finding(
                        bottleneck,
                        FindingSeverity.PROBLEM,
                        FindingCause.FAILING_PROCESSOR,
                        "Remove the cause that the message names. Nothing is lost: the data waits, and '" + path
                                + "' is tried again every few seconds.",
                        "`millrace doctor --connect FLOW` tries its logins, paths, tables and topics.");
            case STOPPED ->
                finding(
                        bottleneck,
                        FindingSeverity.WARNING,
                        FindingCause.STOPPED_PROCESSOR,
                        "Start '" + path + "', or enable it in the flow. If its input is not wanted, empty its queue.");
            case CPU ->
                finding(
                        bottleneck,
                        FindingSeverity.WARNING,
                        FindingCause.CPU,
                        "Give the node more cores, and check that neither the setting `cores` nor the processor's `max-tasks` is below them.",
                        "Or give '" + path
                                + "' less to do: filter before it, or simplify its pattern, query or script.");
            case SCHEDULE ->
                finding(
                        bottleneck,
                        FindingSeverity.NOTE,
                        FindingCause.SCHEDULE,
                        "If the data should not wait, let '" + path + "' fire more often, or take its schedule away.");
            case SLOW, THROTTLED ->
                finding(
                        bottleneck,
                        FindingSeverity.WARNING,
                        FindingCause.SLOW_PROCESSOR,
                        "Look at the load of the system that '" + path
                                + "' calls, and at its own limits on rate, batch and retries.",
                        "If its FlowFiles are small, merge them before it, so that each call carries more.");
        };
    }

    private static Finding finding(
            Bottleneck bottleneck, FindingSeverity severity, FindingCause cause, String... advice) {
        return new Finding(severity, cause, bottleneck.processor(), summary(bottleneck), List.of(advice));
    }

    private static String summary(Bottleneck bottleneck) {
        return bottleneck.reason()
                + (bottleneck.queued().count() == 0
                        ? ""
                        : " Waiting for it: " + Wording.amount(bottleneck.queued()) + ".")
                + (bottleneck.holdsBack().isEmpty()
                        ? ""
                        : " Back pressure holds " + Wording.paths(bottleneck.holdsBack()) + ".");
    }

    /** Where only some lines of each input fail, there is as much good output as failed. */
    private static boolean failsMostInput(ProcessorView processor) {
        Activity recent = processor.fiveMinutes();
        return processor.problem() == null
                && recent.failed() > Math.max(recent.out() - recent.failed(), recent.delivered());
    }

    private static Finding failing(ProcessorView processor) {
        String cause = processor.lastFailure();
        return new Finding(
                FindingSeverity.PROBLEM,
                FindingCause.FAILING_PROCESSOR,
                processor.path(),
                "'" + processor.path() + "' fails most of what it gets: "
                        + Wording.flowFiles(processor.fiveMinutes().failed()) + " in five minutes."
                        + (cause == null ? "" : " The last cause: " + Wording.sentence(cause)),
                List.of(
                        "Correct its settings, or the data at its source. A change to the flow's file takes effect at once."));
    }
}
