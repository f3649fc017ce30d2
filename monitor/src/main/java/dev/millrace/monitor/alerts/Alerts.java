package dev.millrace.monitor.alerts;

import dev.millrace.engine.storage.Disk;
import dev.millrace.monitor.alerts.Alert.AlertKind;
import dev.millrace.monitor.alerts.Signs.Sign;
import dev.millrace.monitor.status.FlowStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Which alerts are up. It reads no clock, sends nothing, and is not thread-safe. */
public final class Alerts {
    /** After a start, a processor may need this long to find that its destination is still down. */
    private static final Duration SETTLING = Duration.ofSeconds(45);

    private final Map<Key, Alert> raised = new LinkedHashMap<>();
    private final Set<Key> inherited = new HashSet<>();
    private Map<Key, Instant> firstSeen = Map.of();

    private record Key(AlertKind kind, String subject) {}

    /** An alert that was raised, or has ended. */
    public record Change(Alert alert, boolean firing, Instant time) {
        /** As people read it. */
        public String text() {
            return (firing ? "Alert: " : "Recovered: ") + alert.message();
        }
    }

    /** @param earlier those that were up when the node last stopped, and still owe a notice of recovery */
    public Alerts(List<Alert> earlier) {
        earlier.forEach(alert -> raised.put(new Key(alert.kind(), alert.subject()), alert));
        inherited.addAll(raised.keySet());
    }

    public List<Change> update(FlowStatus status, List<Disk> disks, AlertSettings settings) {
        return update(status, disks, settings, List.of());
    }

    public List<Change> update(
            FlowStatus status, List<Disk> disks, AlertSettings settings, List<ClusterWatch.Concern> concerns) {
        List<Sign> signs = new ArrayList<>(Signs.in(status, disks, settings));
        concerns.forEach(
                each -> signs.add(new Sign(each.kind(), each.subject(), each.message(), Optional.of(Duration.ZERO))));
        Instant now = status.time();
        List<Change> changes = new ArrayList<>();
        Map<Key, Instant> seen = new HashMap<>();
        for (Sign sign : signs) {
            Key key = new Key(sign.kind(), sign.subject());
            Instant first = firstSeen.getOrDefault(key, now);
            seen.put(key, first);
            Alert known = raised.get(key);
            if (sign.ripeAfter().filter(wait -> !now.isBefore(first.plus(wait))).isPresent()) {
                Alert alert =
                        new Alert(sign.kind(), sign.subject(), sign.message(), known == null ? now : known.since());
                raised.put(key, alert);
                inherited.remove(key);
                if (known == null) {
                    changes.add(new Change(alert, true, now));
                }
            }
        }
        firstSeen = seen;
        boolean settling = now.isBefore(status.started().plus(SETTLING));
        for (Key key : List.copyOf(raised.keySet())) {
            if (!seen.containsKey(key) && !(settling && inherited.contains(key))) {
                Alert ended = Objects.requireNonNull(raised.remove(key));
                changes.add(new Change(new Alert(key.kind(), key.subject(), recovery(key), ended.since()), false, now));
            }
        }
        return changes;
    }

    /** Oldest first. */
    public List<Alert> raised() {
        return List.copyOf(raised.values());
    }

    /** It claims no more than is known: the subject may also have been removed, or its limit changed. */
    private static String recovery(Key key) {
        String what =
                switch (key.kind()) {
                    case SILENT_SOURCE -> "the silent source";
                    case OLD_QUEUE -> "the old data in";
                    case FAILURES -> "the failures of";
                    case LOW_DISK -> "the disk of";
                    case DEAD_DESTINATION -> "the outage of";
                    case LOGIN_RENEWAL -> "the login";
                    case LOST_NODE -> "the loss of the node";
                    case CUT_OFF -> "the link to Kafka of";
                    case STALE_FLOW -> "the old flow of";
                };
        return "The alert on " + what + " '" + key.subject() + "' is over.";
    }
}
