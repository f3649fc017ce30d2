package dev.millrace.server.fleet;

import static java.util.function.UnaryOperator.identity;

import dev.millrace.server.content.ContentPage;
import dev.millrace.server.http.Call;
import dev.millrace.server.http.None;
import dev.millrace.server.http.Raw;
import dev.millrace.server.http.Route;
import dev.millrace.server.live.QueueRoutes.QueueChange;
import dev.millrace.server.live.QueueRoutes.QueueContentQuery;
import dev.millrace.server.live.QueueRoutes.QueueList;
import dev.millrace.server.live.QueueRoutes.QueuePage;
import dev.millrace.server.live.QueueRoutes.QueuePlace;
import dev.millrace.server.live.QueueRoutes.QueueQuery;
import dev.millrace.server.live.QueueRoutes.QueueRetry;
import dev.millrace.server.live.QueueRoutes.QueueSummary;
import dev.millrace.server.live.QueueRoutes.QueueTarget;
import dev.millrace.server.live.QueueRoutes.QueuedFlowFile;
import dev.millrace.server.live.SampleRoutes.PreviewRequest;
import dev.millrace.server.live.SampleRoutes.PreviewResult;
import dev.millrace.server.live.SampleRoutes.TapQuery;
import dev.millrace.server.live.SampleRoutes.TapSamples;
import dev.millrace.server.merge.Cursors;
import dev.millrace.server.merge.Merged;
import dev.millrace.server.merge.Signed;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How the routes for queued and passing FlowFiles cover a cluster. */
final class QueueSpreads {
    private final Peers peers;

    QueueSpreads(Peers peers) {
        this.peers = peers;
    }

    void addTo(Spreads spreads) {
        spreads.add(
                "GET /queues",
                None.class,
                QueueList.class,
                identity(),
                spreads.merging(Peers.GLANCE, (none, nodes) -> list(nodes)));
        spreads.add("GET /queues/flowfiles", QueueQuery.class, QueuePage.class, this::signed, this::page);
        spreads.add(
                "GET /queues/flowfile",
                QueuePlace.class,
                QueuedFlowFile.class,
                this::signed,
                spreads.atOwner(QueuePlace::place));
        spreads.add(
                "GET /queues/content",
                QueueContentQuery.class,
                ContentPage.class,
                identity(),
                spreads.atOwner(QueueContentQuery::place));
        spreads.add(
                "GET /queues/download", QueuePlace.class, Raw.class, identity(), spreads.atOwner(QueuePlace::place));
        spreads.add(
                "POST /queues/empty",
                QueueTarget.class,
                QueueChange.class,
                identity(),
                spreads.merging(Peers.WORK, (target, nodes) -> sum(nodes)));
        spreads.add(
                "POST /queues/retry",
                QueueRetry.class,
                QueueChange.class,
                identity(),
                spreads.merging(Peers.WORK, (retry, nodes) -> sum(nodes)));
        spreads.add(
                "GET /tap",
                TapQuery.class,
                TapSamples.class,
                identity(),
                spreads.merging(
                        Peers.WORK,
                        (query, nodes) -> new TapSamples(Merged.all(nodes, TapSamples::flowFiles)
                                .limit(query.count())
                                .toList())));
        spreads.add(
                "POST /preview",
                PreviewRequest.class,
                PreviewResult.class,
                identity(),
                spreads.atOwner(request -> Optional.ofNullable(request.queued())
                        .map(QueuePlace::place)
                        .orElse("")));
    }

    private static QueueList list(List<QueueList> nodes) {
        return new QueueList(Merged.byKey(
                        nodes,
                        QueueList::queues,
                        queue -> Arrays.asList(queue.path(), queue.kind(), queue.from(), queue.relationship()),
                        (one, other) -> new QueueSummary(
                                one.path(),
                                one.kind(),
                                one.from(),
                                one.relationship(),
                                one.count() + other.count(),
                                one.bytes() + other.bytes(),
                                one.penalized() + other.penalized()))
                .stream()
                .sorted(Comparator.comparing(QueueSummary::path).thenComparing(QueueSummary::kind))
                .toList());
    }

    /** A node that has been listed to its end is still asked, for its count. */
    private QueuePage page(Route<QueueQuery, QueuePage> own, QueueQuery query, Call call)
            throws IOException, InterruptedException {
        Cursors cursors = new Cursors(query.start());
        Map<String, QueuePage> nodes = peers.each(
                own,
                node -> Optional.of(new QueueQuery(
                        query.path(),
                        query.kind(),
                        query.from(),
                        query.relationship(),
                        cursors.placeOf(node),
                        cursors.includes(node) ? query.limit() : 1)),
                call,
                Peers.GLANCE);
        Map<String, Cursors.Part<QueuedFlowFile>> parts = new HashMap<>();
        nodes.forEach((node, page) -> parts.put(node, new Cursors.Part<>(page.flowFiles(), page.next())));
        parts.keySet().removeIf(node -> !cursors.includes(node));
        Cursors.Part<QueuedFlowFile> merged = cursors.merge(
                parts,
                Comparator.comparing((QueuedFlowFile each) -> each.penalizedUntil() != null)
                        .thenComparing(QueuedFlowFile::queuedAt),
                query.limit(),
                (items, taken) -> items.get(taken).place());
        return new QueuePage(
                nodes.values().stream().mapToLong(QueuePage::count).sum(),
                nodes.values().stream().mapToLong(QueuePage::bytes).sum(),
                merged.items(),
                merged.next());
    }

    private static QueueChange sum(List<QueueChange> nodes) {
        return new QueueChange(nodes.stream().mapToLong(QueueChange::count).sum());
    }

    private QueuePage signed(QueuePage page) {
        return new QueuePage(
                page.count(),
                page.bytes(),
                page.flowFiles().stream().map(this::signed).toList(),
                page.next());
    }

    private QueuedFlowFile signed(QueuedFlowFile flowFile) {
        return new QueuedFlowFile(
                Signed.by(peers.self(), flowFile.place()),
                flowFile.id(),
                flowFile.size(),
                flowFile.queuedAt(),
                flowFile.lineageStart(),
                flowFile.penalizedUntil(),
                flowFile.retries(),
                flowFile.cause(),
                flowFile.attributes());
    }
}
