package dev.millrace.server.fleet;

import static java.util.function.UnaryOperator.identity;

import dev.millrace.engine.provenance.Destinations;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.provenance.EventDetails;
import dev.millrace.engine.provenance.EventPage;
import dev.millrace.engine.provenance.Lineage;
import dev.millrace.engine.provenance.Replayed;
import dev.millrace.engine.provenance.Sources;
import dev.millrace.engine.provenance.Sources.Source;
import dev.millrace.engine.provenance.StoredEvent;
import dev.millrace.server.content.ContentPage;
import dev.millrace.server.http.Call;
import dev.millrace.server.http.Raw;
import dev.millrace.server.http.Route;
import dev.millrace.server.merge.Cursors;
import dev.millrace.server.merge.Trails;
import dev.millrace.server.store.ProvenanceRoutes.DestinationsQuery;
import dev.millrace.server.store.ProvenanceRoutes.EventChoice;
import dev.millrace.server.store.ProvenanceRoutes.EventContentChoice;
import dev.millrace.server.store.ProvenanceRoutes.EventContentQuery;
import dev.millrace.server.store.ProvenanceRoutes.EventSearch;
import dev.millrace.server.store.ProvenanceRoutes.LineageQuery;
import dev.millrace.server.store.ProvenanceRoutes.SourcesQuery;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How the routes of provenance cover a cluster, and follow FlowFiles from node to node. */
final class ProvenanceSpreads {
    /** Each one costs a question to every node. */
    private static final int MOST_CROSSINGS = 50;

    private static final String DETAILS = "GET /provenance/events/{id}";

    private final Peers peers;
    private final String self;
    private final Spreads spreads;

    ProvenanceSpreads(Peers peers, Spreads spreads) {
        this.peers = peers;
        this.self = peers.self();
        this.spreads = spreads;
    }

    void add() {
        spreads.add(
                "GET /provenance/events",
                EventSearch.class,
                EventPage.class,
                page -> new EventPage(Trails.signed(self, page.events()), page.next()),
                this::search);
        spreads.add(
                DETAILS,
                EventChoice.class,
                EventDetails.class,
                details -> Trails.signed(self, details),
                spreads.atOwner(EventChoice::id));
        spreads.add(
                DETAILS + "/view",
                EventContentQuery.class,
                ContentPage.class,
                identity(),
                spreads.atOwner(EventContentQuery::id));
        spreads.add(
                DETAILS + "/content",
                EventContentChoice.class,
                Raw.class,
                identity(),
                spreads.atOwner(EventContentChoice::id));
        spreads.add(
                "POST /provenance/events/{id}/replay",
                EventChoice.class,
                Replayed.class,
                identity(),
                spreads.atOwner(EventChoice::id));
        spreads.add(
                "GET /provenance/lineage",
                LineageQuery.class,
                Lineage.class,
                own -> Lineage.of(Trails.signed(self, own.events()), own.complete()),
                this::lineage);
        spreads.add(
                "GET /provenance/sources",
                SourcesQuery.class,
                Sources.class,
                own -> Trails.signed(self, own),
                this::sources);
        spreads.add(
                "GET /provenance/destinations",
                DestinationsQuery.class,
                Destinations.class,
                own -> Trails.signed(self, own),
                spreads.merging(Peers.WORK, (query, nodes) -> Trails.destinations(nodes)));
    }

    private EventPage search(Route<EventSearch, EventPage> own, EventSearch search, Call call)
            throws IOException, InterruptedException {
        Cursors cursors = new Cursors(search.before());
        Map<String, Cursors.Part<StoredEvent>> parts = new HashMap<>();
        peers.each(
                        own,
                        node -> Optional.of(node)
                                .filter(cursors::includes)
                                .map(asked -> from(cursors.placeOf(node), search)),
                        call,
                        Peers.WORK)
                .forEach((node, page) -> parts.put(node, new Cursors.Part<>(page.events(), page.next())));
        Cursors.Part<StoredEvent> merged = cursors.merge(
                parts,
                Comparator.comparing(StoredEvent::time).reversed(),
                search.limit(),
                (events, taken) -> events.get(taken - 1).id());
        return new EventPage(merged.items(), merged.next());
    }

    private static EventSearch from(@Nullable String before, EventSearch search) {
        return new EventSearch(
                search.from(),
                search.to(),
                search.processor(),
                search.type(),
                search.filename(),
                search.flowFile(),
                search.attribute(),
                before,
                search.limit());
    }

    private Lineage lineage(Route<LineageQuery, Lineage> own, LineageQuery query, Call call)
            throws IOException, InterruptedException {
        Map<String, StoredEvent> found = new LinkedHashMap<>();
        Set<UUID> asked = new HashSet<>();
        Set<UUID> open = new LinkedHashSet<>(Set.of(query.flowFile()));
        List<StoredEvent> family = List.of();
        boolean complete = true;
        while (!open.isEmpty() && asked.size() <= MOST_CROSSINGS) {
            UUID next = open.iterator().next();
            asked.add(next);
            for (Lineage part :
                    peers.all(own, new LineageQuery(next), call, Peers.WORK).values()) {
                part.events().forEach(event -> found.put(event.id(), event));
                // A node cannot know the birth of what it has received.
                complete &= part.complete()
                        || (part.events().size() < Lineage.MOST_EVENTS
                                && !Trails.crossed(part.events(), Event.Type.RECEIVE)
                                        .isEmpty());
            }
            family = Trails.family(query.flowFile(), found.values());
            open.addAll(Trails.crossed(family, Event.Type.RECEIVE));
            open.addAll(Trails.crossed(family, Event.Type.SEND));
            open.removeAll(asked);
        }
        boolean joined =
                Trails.crossed(family, Event.Type.SEND).containsAll(Trails.crossed(family, Event.Type.RECEIVE));
        return Lineage.of(family, complete && joined && open.isEmpty());
    }

    private Sources sources(Route<SourcesQuery, Sources> own, SourcesQuery query, Call call)
            throws IOException, InterruptedException {
        Route<EventChoice, EventDetails> details = spreads.ownRoute(DETAILS, EventChoice.class, EventDetails.class);
        Set<Source> found = new LinkedHashSet<>();
        Set<String> followed = new HashSet<>();
        Set<SourcesQuery> asked = new HashSet<>(Set.of(query));
        Deque<SourcesQuery> open = new ArrayDeque<>(asked);
        boolean complete = true;
        while (!open.isEmpty()) {
            SourcesQuery next = open.remove();
            Collection<Sources> parts = peers.all(own, next, call, Peers.WORK).values();
            for (Sources part : parts) {
                boolean crossed = false;
                for (Source source : part.sources()) {
                    if (!source.address().equals(Event.CROSSING)) {
                        found.add(source);
                        continue;
                    }
                    crossed = true;
                    if (followed.size() >= MOST_CROSSINGS) {
                        complete &= followed.contains(source.event());
                    } else if (followed.add(source.event())) {
                        EventDetails receipt = spreads.answer(details, new EventChoice(source.event()), call);
                        SourcesQuery before = new SourcesQuery(receipt.event().flowFile(), null);
                        if (asked.add(before)) {
                            open.add(before);
                        }
                    }
                }
                complete &= part.complete() || crossed;
            }
        }
        return new Sources(
                found.stream().sorted(Comparator.comparing(Source::time)).toList(),
                complete && (followed.isEmpty() || !found.isEmpty()));
    }
}
