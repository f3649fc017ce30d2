package dev.millrace.server.fleet;

import dev.millrace.monitor.alerts.Alert;
import dev.millrace.monitor.alerts.Alert.AlertKind;
import dev.millrace.monitor.alerts.ClusterWatch;
import dev.millrace.monitor.doctor.Finding;
import dev.millrace.monitor.doctor.Finding.FindingCause;
import dev.millrace.monitor.doctor.Finding.FindingSeverity;
import dev.millrace.server.fleet.Roster.Member;
import dev.millrace.server.shared.Workload;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** What is wrong with the cluster itself, for the doctor and as alerts. */
final class FleetFindings implements ClusterWatch {
    private final Presence presence;
    private final Workload workload;
    private final Supplier<List<String>> unsafeTopics;

    private record Trouble(AlertKind kind, FindingCause cause, String subject, String summary, List<String> advice) {}

    FleetFindings(Presence presence, Workload workload, Supplier<List<String>> unsafeTopics) {
        this.presence = presence;
        this.workload = workload;
        this.unsafeTopics = unsafeTopics;
    }

    List<Finding> all() {
        List<Finding> findings = new ArrayList<>();
        for (Trouble trouble : troubles()) {
            findings.add(
                    new Finding(FindingSeverity.PROBLEM, trouble.cause(), null, trouble.summary(), trouble.advice()));
        }
        for (Member node : presence.roster().members()) {
            if (node.state() == NodeState.STOPPED && workload.heldByAbsent().containsKey(node.id())) {
                findings.add(new Finding(
                        FindingSeverity.WARNING,
                        FindingCause.LOST_NODE,
                        null,
                        "The node " + node.name() + " was stopped without a drain, and data may wait for it.",
                        remedies(node)));
            }
        }
        for (String problem : unsafeTopics.get()) {
            findings.add(new Finding(FindingSeverity.WARNING, FindingCause.UNSAFE_TOPIC, null, problem, List.of()));
        }
        return findings;
    }

    @Override
    public List<Concern> concerns() {
        return troubles().stream()
                .map(trouble -> new Concern(trouble.kind(), trouble.subject(), trouble.summary()))
                .toList();
    }

    /** Of the nodes that see the same thing, the first by name tells. */
    @Override
    public boolean announces(Alert alert) {
        if (alert.kind() != AlertKind.LOST_NODE && alert.kind() != AlertKind.STALE_FLOW) {
            return true;
        }
        return presence.roster().members().stream()
                .filter(node -> node.state() == NodeState.UP && !node.name().equals(alert.subject()))
                .findFirst()
                .map(first -> first.id().equals(presence.self().id()))
                .orElse(true);
    }

    private List<Trouble> troubles() {
        List<Trouble> troubles = new ArrayList<>();
        String self = presence.self().name();
        presence.outage()
                .ifPresent(cause -> troubles.add(new Trouble(
                        AlertKind.CUT_OFF,
                        FindingCause.CUT_OFF,
                        self,
                        "The node " + self + " does not reach the cluster's Kafka, so shared work waits. " + cause,
                        List.of("Bring the brokers back. The node goes on by itself."))));
        if (presence.roster().hasTwin()) {
            troubles.add(new Trouble(
                    AlertKind.CUT_OFF,
                    FindingCause.CUT_OFF,
                    presence.self().id(),
                    "Another process has the id of the node " + self
                            + ", so one's data folder is a copy of the other's.",
                    List.of("Stop the copy, and start it with an empty data folder.")));
        }
        for (Member node : presence.roster().members()) {
            String refusal = node.beat().refusal();
            if (node.state() == NodeState.LOST) {
                troubles.add(new Trouble(
                        AlertKind.LOST_NODE,
                        FindingCause.LOST_NODE,
                        node.name(),
                        "The node " + node.name() + " is lost. It was last heard at "
                                + node.beat().time().truncatedTo(ChronoUnit.SECONDS) + ".",
                        remedies(node)));
            } else if (node.state() == NodeState.UP && refusal != null) {
                troubles.add(new Trouble(
                        AlertKind.STALE_FLOW,
                        FindingCause.STALE_FLOW,
                        node.name(),
                        "The node " + node.name() + " stays at revision "
                                + node.beat().revision() + " of the flow. " + refusal,
                        List.of("Remove the cause on that node, or undo the change. The node tries again by itself.")));
            }
        }
        return troubles;
    }

    private static List<String> remedies(Member node) {
        return List.of(
                "Start it again with its data folder. What it had queued waits there.",
                "If that folder is gone for good, run `millrace drain --lost " + node.name() + "`.");
    }
}
