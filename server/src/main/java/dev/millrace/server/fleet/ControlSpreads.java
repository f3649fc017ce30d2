package dev.millrace.server.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.UnaryOperator.identity;

import dev.millrace.api.UnavailableException;
import dev.millrace.engine.backfill.BackfillReport;
import dev.millrace.engine.run.RunState;
import dev.millrace.flow.node.Key;
import dev.millrace.flow.node.NodeSettings;
import dev.millrace.flow.plan.Plan;
import dev.millrace.server.access.SettingsRoutes.SettingChanges;
import dev.millrace.server.access.SettingsRoutes.SettingNotes;
import dev.millrace.server.flow.SharedFlowKeeper;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.Call;
import dev.millrace.server.http.None;
import dev.millrace.server.http.Route;
import dev.millrace.server.live.BackfillRoutes.BackfillRequest;
import dev.millrace.server.live.ControlRoutes.RunScope;
import dev.millrace.server.live.ControlRoutes.RunStates;
import dev.millrace.server.live.ControlRoutes.StateCleared;
import dev.millrace.server.live.ControlRoutes.StateEntry;
import dev.millrace.server.live.ControlRoutes.StateOwner;
import dev.millrace.server.live.ControlRoutes.StatePage;
import dev.millrace.server.live.ControlRoutes.StateQuery;
import dev.millrace.server.merge.Merged;
import dev.millrace.server.merge.Signed;
import dev.millrace.server.shared.SharedTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** How the routes that steer the flow and the nodes cover a cluster. */
final class ControlSpreads {
    /** The key of the id of the node that ran the last backfill, and has its progress. */
    private static final String BACKFILLER = "backfill";

    private final Peers peers;
    private final Presence presence;
    private final SharedTable table;
    private final SharedFlowKeeper flow;
    private final NodeSettings settings;

    ControlSpreads(Peers peers, Presence presence, SharedTable table, SharedFlowKeeper flow, NodeSettings settings) {
        this.peers = peers;
        this.presence = presence;
        this.table = table;
        this.flow = flow;
        this.settings = settings;
    }

    void addTo(Spreads spreads) {
        spreads.add("POST /start", RunScope.class, RunStates.class, identity(), switching(true));
        spreads.add("POST /stop", RunScope.class, RunStates.class, identity(), switching(false));
        spreads.add("POST /run-once", RunScope.class, RunStates.class, identity(), this::runOnce);
        spreads.add("GET /state", StateQuery.class, StatePage.class, identity(), this::state);
        spreads.add(
                "DELETE /state",
                StateOwner.class,
                StateCleared.class,
                identity(),
                spreads.merging(
                        Peers.WORK,
                        (owner, nodes) -> new StateCleared(
                                nodes.stream().mapToInt(StateCleared::count).sum())));
        spreads.add("PATCH /settings", SettingChanges.class, SettingNotes.class, identity(), this::changeSettings);
        spreads.add("POST /backfill", BackfillRequest.class, BackfillReport.class, identity(), this::beginBackfill);
        for (String route : List.of("GET /backfill", "DELETE /backfill")) {
            spreads.add(
                    route,
                    None.class,
                    BackfillReport.class,
                    identity(),
                    (own, none, call) ->
                            peers.one(backfiller().orElse(presence.self().id()), own, none, call));
        }
    }

    /** This node goes first, to refuse what cannot be done. The others are asked too, so that the answer waits for them. */
    private Spreads.Strategy<RunScope, RunStates> switching(boolean on) {
        return (own, scope, call) -> {
            Optional<String> outage = presence.outage();
            if (outage.isPresent()) {
                throw new UnavailableException("While Kafka is down, only one node at a time can be steered: name it"
                        + " with --node. " + outage.get());
            }
            own.handler().handle(scope, call);
            flow.share(scope.path(), on);
            return peers.all(own, scope, call, Peers.WORK).values().iterator().next();
        };
    }

    /** Nodes do not agree on an owner for a source that is stopped, so each would run it. */
    private RunStates runOnce(Route<RunScope, RunStates> own, RunScope scope, Call call)
            throws IOException, InterruptedException {
        Set<String> fed = flow.engine().plan().fed();
        boolean stoppedSource = flow.engine().runStates().entrySet().stream()
                .anyMatch(each -> each.getValue() == RunState.STOPPED
                        && Plan.isWithin(each.getKey(), scope.path())
                        && !fed.contains(each.getKey()));
        return stoppedSource
                ? own.handler().handle(scope, call)
                : peers.all(own, scope, call, Peers.WORK).values().iterator().next();
    }

    /** Shared state is the same on all nodes. Where they differ, each key names its node. */
    private StatePage state(Route<StateQuery, StatePage> own, StateQuery query, Call call)
            throws IOException, InterruptedException {
        Map<String, StatePage> nodes = new TreeMap<>(peers.all(own, query, call, Peers.GLANCE));
        if (Set.copyOf(nodes.values()).size() == 1) {
            return nodes.values().iterator().next();
        }
        Optional<String> next = nodes.values().stream()
                .map(StatePage::next)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder());
        List<StateEntry> entries = new ArrayList<>();
        nodes.forEach((node, page) -> page.entries().stream()
                .filter(entry -> next.isEmpty() || entry.key().compareTo(next.get()) < 0)
                .forEach(entry -> entries.add(new StateEntry(Signed.by(node, entry.key()), entry.value()))));
        entries.sort(Comparator.comparing(StateEntry::key));
        return new StatePage(nodes.values().stream().mapToInt(StatePage::count).sum(), entries, next.orElse(null));
    }

    private SettingNotes changeSettings(Route<SettingChanges, SettingNotes> own, SettingChanges request, Call call)
            throws IOException, InterruptedException {
        for (Key key : settings.keys()) {
            if (request.changes().containsKey(key.name())
                    && (key.atStart() || key.name().startsWith("storage.folders"))) {
                throw ApiException.refused("'" + key.name() + "' is changed for one node at a time. Name that node with"
                        + " --node, or in the header " + Fleet.NODE_HEADER + ".");
            }
        }
        Map<String, SettingNotes> nodes = peers.all(own, request, call, Peers.WORK);
        List<String> notes = new ArrayList<>(Merged.all(List.copyOf(nodes.values()), SettingNotes::notes)
                .distinct()
                .toList());
        peers.members().stream()
                .filter(node -> !nodes.containsKey(node.name()))
                .forEach(node -> notes.add("The node " + node.name() + " is away, and keeps its settings."));
        return new SettingNotes(notes);
    }

    private BackfillReport beginBackfill(Route<BackfillRequest, BackfillReport> own, BackfillRequest request, Call call)
            throws IOException, InterruptedException {
        if (!request.dryRun() && backfiller().isEmpty()) {
            byte[] self = presence.self().id().getBytes(UTF_8);
            table.update(() -> backfiller().isPresent() ? Map.of() : Map.of(BACKFILLER, Optional.of(self)));
        }
        return peers.one(backfiller().orElse(presence.self().id()), own, request, call);
    }

    private Optional<String> backfiller() {
        return table.get(BACKFILLER)
                .map(id -> new String(id, UTF_8))
                .filter(id -> peers.members().stream()
                        .anyMatch(node -> node.id().equals(id) && node.state() == NodeState.UP));
    }
}
