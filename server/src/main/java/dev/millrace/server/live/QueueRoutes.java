package dev.millrace.server.live;

import dev.millrace.api.DataException;
import dev.millrace.api.Workspace;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.engine.Engine;
import dev.millrace.engine.queue.Place;
import dev.millrace.engine.queue.QueueRef.QueueKind;
import dev.millrace.engine.store.Entry;
import dev.millrace.engine.store.Item;
import dev.millrace.engine.store.QueueName;
import dev.millrace.server.content.ContentPage;
import dev.millrace.server.content.ContentPage.ContentForm;
import dev.millrace.server.content.ContentPage.TableFormat;
import dev.millrace.server.content.ContentViews;
import dev.millrace.server.content.ContentViews.Paging;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.None;
import dev.millrace.server.http.Raw;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Lists, shows, empties and retries the queues of a running flow. */
public final class QueueRoutes {
    static final String PLACE = "The `place` of a FlowFile, as the listing gives it.";

    private final Engine engine;
    private final ContentViews views;

    /** The queues that hold anything. */
    public record QueueList(List<QueueSummary> queues) {}

    /** One queue. Input without `from` was retried or replayed, or is left from a connection of an earlier run. */
    public record QueueSummary(
            @Doc(QueueChoice.PATH) String path,
            QueueKind kind,
            @Nullable String from,
            @Nullable String relationship,
            long count,
            long bytes,
            @Doc("How many of them wait out a penalty.") long penalized) {}

    /** Asks for a page of a queue. */
    public record QueueQuery(
            @Doc(PATH) String path,
            @Doc(KIND) QueueKind kind,
            @Doc(FROM) @Nullable String from,
            @Doc(RELATIONSHIP) @Nullable String relationship,
            @Doc("The `next` of the page before.") @Nullable String start,
            @Default("100") @Min("1") @Max("1000") int limit)
            implements QueueChoice {}

    /** A page of a queue, oldest first, with the penalised FlowFiles last. */
    public record QueuePage(
            @Doc("How many FlowFiles the whole queue holds.")
            long count,

            long bytes,
            List<QueuedFlowFile> flowFiles,

            @Doc("Where the next page starts. The last page has none.") @Nullable
            String next) {}

    /** A FlowFile in a queue. */
    public record QueuedFlowFile(
            @Doc("Finds it again while it is in this queue.")
            String place,

            @Doc("Its id in provenance.") String id,
            long size,
            Instant queuedAt,

            @Doc("When its source made the FlowFile that it descends from.")
            Instant lineageStart,

            @Nullable Instant penalizedUntil,
            int retries,
            @Doc("Why it failed.") @Nullable String cause,
            Map<String, String> attributes) {}

    /** Names one FlowFile of a queue. */
    public record QueuePlace(
            @Doc(PATH) String path,
            @Doc(KIND) QueueKind kind,
            @Doc(FROM) @Nullable String from,
            @Doc(RELATIONSHIP) @Nullable String relationship,
            @Doc(PLACE) String place)
            implements QueueChoice {}

    /** Asks for a page of a queued FlowFile's content. */
    public record QueueContentQuery(
            @Doc(PATH) String path,
            @Doc(KIND) QueueKind kind,
            @Doc(FROM) @Nullable String from,
            @Doc(RELATIONSHIP) @Nullable String relationship,
            @Doc(PLACE) String place,
            @Doc(AS) @Default("text") ContentForm as,
            @Doc(FORMAT) @Nullable TableFormat format,
            @Doc(OFFSET) @Default("0") @Min("0") long offset,
            @Doc(LIMIT) @Nullable Integer limit)
            implements QueueChoice, Paging {}

    /** Names a queue. */
    public record QueueTarget(
            @Doc(PATH) String path,
            @Doc(KIND) QueueKind kind,
            @Doc(FROM) @Nullable String from,
            @Doc(RELATIONSHIP) @Nullable String relationship)
            implements QueueChoice {}

    /** Asks for a processor's failures to be queued again. */
    public record QueueRetry(
            @Doc("The processor whose FlowFiles failed.") String path,

            @Doc("The processor that gets them. Left out, it is the same.") @Nullable
            String to) {}

    /** How many FlowFiles were dropped or queued again. */
    public record QueueChange(long count) {}

    public QueueRoutes(Engine engine, ContentViews views) {
        this.engine = engine;
        this.views = views;
    }

    public List<Route<?, ?>> routes() {
        return List.of(
                Route.get(
                        "/queues",
                        Role.VIEWER,
                        "Lists the queues that hold anything.",
                        None.class,
                        QueueList.class,
                        (none, call) -> list()),
                Route.get(
                        "/queues/flowfiles",
                        Role.OPERATOR,
                        "Lists the FlowFiles of a queue, with their attributes and the cause of each failure.",
                        QueueQuery.class,
                        QueuePage.class,
                        (query, call) -> page(query)),
                Route.get(
                        "/queues/flowfile",
                        Role.OPERATOR,
                        "Shows one queued FlowFile.",
                        QueuePlace.class,
                        QueuedFlowFile.class,
                        (query, call) -> shown(find(engine, query, query.place()))),
                Route.get(
                        "/queues/content",
                        Role.OPERATOR,
                        "Shows a page of a queued FlowFile's content, as text, bytes or a table.",
                        QueueContentQuery.class,
                        ContentPage.class,
                        (query, call) -> content(query)),
                Route.get(
                        "/queues/download",
                        Role.OPERATOR,
                        "Downloads a queued FlowFile's content.",
                        QueuePlace.class,
                        Raw.class,
                        (query, call) -> {
                            Item item = find(engine, query, query.place()).item();
                            return ContentViews.download(
                                    item.content(), item.attributes(), item.id().toString());
                        }),
                Route.post(
                        "/queues/empty",
                        Role.OPERATOR,
                        "Drops the FlowFiles that are in a queue now.",
                        QueueTarget.class,
                        QueueChange.class,
                        (target, call) -> new QueueChange(engine.empty(target.queue()))),
                Route.post(
                        "/queues/retry",
                        Role.OPERATOR,
                        "Queues a processor's failed FlowFiles again.",
                        QueueRetry.class,
                        QueueChange.class,
                        (retry, call) -> new QueueChange(
                                engine.retry(retry.path(), Objects.requireNonNullElse(retry.to(), retry.path())))));
    }

    static Entry find(Engine engine, QueueChoice choice, String place) {
        return engine.queues()
                .find(choice.queue(), place("place", place))
                .orElseThrow(() -> ApiException.notFound("That FlowFile has left the queue. List the queue again."));
    }

    private QueueList list() {
        return new QueueList(engine.queues().list().stream()
                .map(queue -> new QueueSummary(
                        queue.ref().path(),
                        queue.ref().kind(),
                        queue.ref().from().orElse(null),
                        queue.ref().relationship().orElse(null),
                        queue.count(),
                        queue.bytes(),
                        queue.penalized()))
                .toList());
    }

    private QueuePage page(QueueQuery query) {
        String start = query.start();
        var page =
                engine.queues().page(query.queue(), start == null ? Place.FIRST : place("start", start), query.limit());
        return new QueuePage(
                page.count(),
                page.bytes(),
                page.entries().stream().map(QueueRoutes::shown).toList(),
                page.next().map(Place::toString).orElse(null));
    }

    private ContentPage content(QueueContentQuery query) throws IOException {
        Item item = find(engine, query, query.place()).item();
        try {
            return views.page(item.content(), item.attributes(), query);
        } catch (DataException e) {
            // Content that was delivered meanwhile is gone, and not damaged.
            find(engine, query, query.place());
            throw ApiException.refused(String.valueOf(e.getMessage()));
        }
    }

    private static Place place(String field, String text) {
        return Place.parse(text)
                .orElseThrow(() -> ApiException.badField(
                        field, "'" + field + "' must be a place that a listing gave, but is '" + text + "'."));
    }

    private static QueuedFlowFile shown(Entry entry) {
        Item item = entry.item();
        return new QueuedFlowFile(
                Place.of(entry).toString(),
                item.id().toString(),
                item.content().size(),
                Instant.ofEpochMilli(entry.queuedMillis()),
                item.lineageStart(),
                entry.queue().kind() == QueueName.Kind.PENALTY ? Instant.ofEpochMilli(entry.rank()) : null,
                entry.retries(),
                item.attributes().get(Workspace.FAILURE_CAUSE),
                new TreeMap<>(item.attributes()));
    }
}
