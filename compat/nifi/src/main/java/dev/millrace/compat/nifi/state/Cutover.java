package dev.millrace.compat.nifi.state;

import dev.millrace.compat.nifi.state.Positions.Position;
import dev.millrace.compat.nifi.translate.Result;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.tidy.Tidy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Writes NiFi's positions into a translated flow, as the places where its sources first start. No data folder is
 * touched, so the result can be read, checked and moved like any other flow.
 */
public final class Cutover {
    private static final Set<String> ADOPTED =
            Set.of("ListFile", "TailFile", "QueryDatabaseTable", "QueryDatabaseTableRecord");

    private final NifiState nifi;
    private final Problems problems = new Problems();
    private final List<String> accounts = new ArrayList<>();
    private final List<Result.Queue> queues;

    /** How many FlowFiles stay behind in NiFi, by connection. */
    private final Map<String, Long> left = new HashMap<>();

    private Node.Fields flow;

    public Cutover(Result translated, NifiState nifi) throws IOException {
        this.nifi = nifi;
        this.flow = translated.flow();
        this.queues = translated.queues();
        nifi.queued().ifPresent(left::putAll);
        boolean anyWanted = false;
        boolean anyFound = false;
        for (Result.Part part : translated.parts()) {
            String type = part.type().orElse("");
            if (ADOPTED.contains(part.nifiType()) && !type.isEmpty()) {
                anyWanted = true;
                anyFound |= adopt(part);
            } else if (type.equals("ConsumeKafka")) {
                String group = String.join("", Positions.texts(settings(part), "group"));
                account(part, "goes on from the offsets of its group '" + group + "'");
            } else if (type.equals("ListHDFS")) {
                warn(part, "does not take over NiFi's position. Give it a 'start' or a 'max-age'.");
            }
        }
        if (anyWanted && !anyFound) {
            throw new StateException("NiFi has no position for any source of this file. A template has other ids than"
                    + " its NiFi, so import conf/flow.json.gz. Of a cluster, give --state the address.");
        }
        warnOfQueues();
    }

    public Node.Fields flow() {
        return flow;
    }

    /** A sentence for each source that goes on where NiFi stopped. */
    public List<String> accounts() {
        return accounts;
    }

    public List<Problem> problems() {
        return problems.sorted();
    }

    /** Says whether NiFi had a position. */
    private boolean adopt(Result.Part part) throws IOException {
        if (part.element().object("properties").keys().stream()
                .anyMatch(key -> key.matches("listing-strategy|Listing Strategy")
                        && part.element().object("properties").text(key, "").equals("entities"))) {
            warn(part, "tracks entities, which NiFi keeps in a cache. Give it a 'start', or it lists every file.");
            return true;
        }
        Map<String, String> state = nifi.of(part);
        Positions positions = new Positions(state, place(part));
        Optional<Position> position;
        try {
            position = switch (part.nifiType()) {
                case "ListFile" -> positions.ofListing(takeListed(part));
                case "TailFile" -> positions.ofTail(part.element());
                default -> positions.ofTable(settings(part));
            };
        } catch (NumberFormatException e) {
            throw new StateException("The state of '" + part.path() + "' has a form that is not known here.", e);
        }
        if (position.isEmpty()) {
            warn(
                    part,
                    state.isEmpty()
                            ? "has no position in NiFi, so it starts afresh."
                            : "starts afresh, as its state in NiFi, " + state + ", does not fit its settings.");
            return !state.isEmpty();
        }
        flow = Tidy.withProcessor(flow, part.path(), old -> {
            Nodes.Builder settings = Nodes.fields(old.location());
            old.fields().forEach(field -> settings.put(field.key(), field.value()));
            position.get().settings().forEach(settings::put);
            return settings.build();
        });
        account(part, position.get().account());
        return true;
    }

    private void account(Result.Part part, String what) {
        accounts.add("'" + part.path() + "' " + what + ".");
        if (nifi.runs(part)) {
            warn(part, "still runs in NiFi, so both would load what comes next. Stop it there, and import again.");
        }
    }

    /** What waits right behind a ListFile is only names, so listing them again repeats nothing, unless it has branches. */
    private List<String> takeListed(Result.Part list) {
        List<Result.Queue> behind = queues.stream()
                .filter(queue -> queue.source().equals(list.element()))
                .toList();
        Optional<String> id = behind.size() == 1 ? idOf(behind.get(0)) : Optional.empty();
        List<String> files = id.map(nifi::filesIn).orElse(List.of());
        id.ifPresent(known -> left.merge(known, (long) -files.size(), Long::sum));
        return files;
    }

    private Optional<String> idOf(Result.Queue queue) {
        return NifiState.idOf(queue.element(), List.copyOf(left.keySet()));
    }

    private void warnOfQueues() {
        if (nifi.queued().isEmpty()) {
            problems.warning(
                    flow.location(),
                    "NiFi's FlowFile repository could not be read from here, so see for yourself that its queues are"
                            + " empty. What is still in them is not carried over.");
            return;
        }
        for (Result.Queue queue : queues) {
            idOf(queue)
                    .map(left::get)
                    .filter(count -> count > 0)
                    .ifPresent(count -> problems.warning(
                            queue.element().location(),
                            ("NiFi still holds %s between '%s' and '%s', which Millrace will not read again."
                                            + " Let NiFi finish with its sources stopped, and import again.")
                                    .formatted(
                                            count == 1 ? "1 FlowFile" : count + " FlowFiles",
                                            queue.from(),
                                            queue.to())));
        }
    }

    private Node.Fields settings(Result.Part part) {
        Node.Fields group = flow;
        String[] names = part.path().split("/", -1);
        for (int i = 0; i < names.length; i++) {
            List<Node.Field> section = Tidy.section(group, i < names.length - 1 ? "groups" : "processors");
            group = (Node.Fields) Nodes.find(section, names[i]).orElseThrow().value();
        }
        return group;
    }

    private void warn(Result.Part part, String message) {
        problems.warning(place(part), "'" + part.path() + "' " + message);
    }

    private static Location place(Result.Part part) {
        return part.element().placeOf("name");
    }
}
