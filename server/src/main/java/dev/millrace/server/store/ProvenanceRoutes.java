package dev.millrace.server.store;

import dev.millrace.api.DataException;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.engine.Engine;
import dev.millrace.engine.provenance.Destinations;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.provenance.EventDetails;
import dev.millrace.engine.provenance.EventPage;
import dev.millrace.engine.provenance.EventQuery;
import dev.millrace.engine.provenance.Lineage;
import dev.millrace.engine.provenance.Provenance;
import dev.millrace.engine.provenance.Provenance.EventSide;
import dev.millrace.engine.provenance.ProvenanceException;
import dev.millrace.engine.provenance.Replayed;
import dev.millrace.engine.provenance.Sources;
import dev.millrace.server.content.ContentPage;
import dev.millrace.server.content.ContentPage.ContentForm;
import dev.millrace.server.content.ContentPage.TableFormat;
import dev.millrace.server.content.ContentViews;
import dev.millrace.server.content.ContentViews.Paging;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.Raw;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Searches, follows and replays provenance. Events hold attributes, so all of it needs the right to see data. */
public final class ProvenanceRoutes {
    static final String EVENT = "The id of an event, such as `1207-3`.";
    static final String SIDE = "The content before the event, or after it.";
    static final String FILE = "A file's name, the end of its path, or its whole address.";

    private final Engine engine;
    private final ContentViews views;

    /** What events must have to be found. */
    public record EventSearch(
            @Doc("The earliest time.") @Nullable Instant from,

            @Doc("The time before which they lie.") @Nullable
            Instant to,

            @Doc("The path of a processor.") @Nullable String processor,
            Event.@Nullable Type type,

            @Doc("The attribute `filename`, or a file that was read or written. " + FILE) @Nullable
            String filename,

            @Nullable UUID flowFile,

            @Doc("`NAME=VALUE`, as it is after the event. One that is not indexed is slower.")
            List<String> attribute,

            @Doc("The `next` of the page before.") @Nullable String before,
            @Default("100") @Min("1") @Max("1000") int limit) {}

    /** Names an event. */
    public record EventChoice(@Doc(EVENT) String id) {}

    /** Names the content on one side of an event. */
    public record EventContentChoice(
            @Doc(EVENT) String id,
            @Doc(SIDE) @Default("output") EventSide side) {}

    /** Asks for a page of that content. */
    public record EventContentQuery(
            @Doc(EVENT) String id,
            @Doc(SIDE) @Default("output") EventSide side,
            @Doc(AS) @Default("text") ContentForm as,
            @Doc(FORMAT) @Nullable TableFormat format,
            @Doc(OFFSET) @Default("0") @Min("0") long offset,
            @Doc(LIMIT) @Nullable Integer limit)
            implements Paging {}

    /** Names a FlowFile. */
    public record LineageQuery(UUID flowFile) {}

    /** Names either a FlowFile, or something that was written. */
    public record SourcesQuery(
            @Nullable UUID flowFile,

            @Doc(FILE + " It may also be a folder of rolled files, a table or a topic.") @Nullable
            String file) {}

    /** Names a file that was read. */
    public record DestinationsQuery(@Doc(FILE) String file) {}

    private interface Answer<Q, R> {
        R to(Q question) throws IOException;
    }

    public ProvenanceRoutes(Engine engine) {
        this.engine = engine;
        this.views = new ContentViews(engine.environment().extensions());
    }

    public List<Route<?, ?>> routes() {
        return List.of(
                get("events", "Searches events, newest first.", EventSearch.class, EventPage.class, this::search),
                get(
                        "events/{id}",
                        "Shows an event, and whether its content can be viewed and replayed.",
                        EventChoice.class,
                        EventDetails.class,
                        event -> engine.provenance().details(event.id())),
                get(
                        "events/{id}/view",
                        "Shows a page of an event's content, as text, bytes or a table.",
                        EventContentQuery.class,
                        ContentPage.class,
                        this::view),
                get(
                        "events/{id}/content",
                        "Downloads an event's content.",
                        EventContentChoice.class,
                        Raw.class,
                        this::download),
                Route.post(
                        "/provenance/events/{id}/replay",
                        Role.OPERATOR,
                        "Gives a processor its input of an event again. A source's output goes down its connections.",
                        EventChoice.class,
                        Replayed.class,
                        refusing(event -> engine.replay(event.id()))),
                get(
                        "lineage",
                        "Gives the graph of a FlowFile's events, with its ancestors and descendants.",
                        LineageQuery.class,
                        Lineage.class,
                        query -> engine.provenance().lineage(query.flowFile())),
                get(
                        "sources",
                        "Says which source files and offsets something came from.",
                        SourcesQuery.class,
                        Sources.class,
                        this::sources),
                get(
                        "destinations",
                        "Says where the rows of a source file went.",
                        DestinationsQuery.class,
                        Destinations.class,
                        query -> engine.provenance().destinationsOf(query.file())));
    }

    @SuppressWarnings("NullAway") // On JDK 17 it cannot see the @Nullable of a nested type in another module.
    private EventPage search(EventSearch search) {
        Map<String, String> attributes = new HashMap<>();
        for (String pair : search.attribute()) {
            String[] sides = pair.split("=", 2);
            if (sides.length < 2 || sides[0].isEmpty()) {
                throw ApiException.badField("attribute", "'attribute' must be NAME=VALUE, but is '" + pair + "'.");
            }
            if (attributes.put(sides[0], sides[1]) != null) {
                throw ApiException.badField("attribute", "'attribute' names '" + sides[0] + "' twice.");
            }
        }
        return engine.provenance()
                .search(new EventQuery(
                        search.from(),
                        search.to(),
                        search.processor(),
                        search.type(),
                        search.filename(),
                        search.flowFile(),
                        attributes,
                        search.before(),
                        search.limit()));
    }

    private ContentPage view(EventContentQuery query) throws IOException {
        Provenance.Kept kept = engine.provenance().content(query.id(), query.side());
        try {
            return views.page(kept.content(), kept.attributes(), query);
        } catch (DataException e) {
            // Content that has expired meanwhile is gone, and not damaged.
            engine.provenance().content(query.id(), query.side());
            throw ApiException.refused(String.valueOf(e.getMessage()));
        }
    }

    private Raw download(EventContentChoice choice) {
        Provenance.Kept kept = engine.provenance().content(choice.id(), choice.side());
        return ContentViews.download(kept.content(), kept.attributes(), "event-" + choice.id());
    }

    private Sources sources(SourcesQuery query) {
        UUID flowFile = query.flowFile();
        String file = query.file();
        if (flowFile != null && file == null) {
            return engine.provenance().sourcesOf(flowFile);
        }
        if (file != null && flowFile == null) {
            return engine.provenance().sourcesOf(file);
        }
        throw ApiException.badRequest("Give either 'flowFile' or 'file'.");
    }

    private static <Q extends Record, R extends Record> Route<Q, R> get(
            String path, String summary, Class<Q> request, Class<R> response, Answer<Q, R> answer) {
        return Route.get("/provenance/" + path, Role.OPERATOR, summary, request, response, refusing(answer));
    }

    private static <Q, R> Route.Handler<Q, R> refusing(Answer<Q, R> answer) {
        return (question, call) -> {
            try {
                return answer.to(question);
            } catch (ProvenanceException e) {
                String message = String.valueOf(e.getMessage());
                throw switch (e.kind()) {
                    case INVALID -> ApiException.badRequest(message);
                    case UNKNOWN -> ApiException.notFound(message);
                    case EXPIRED -> new ApiException(410, "expired", message);
                    case IMPOSSIBLE -> ApiException.refused(message);
                };
            }
        };
    }
}
