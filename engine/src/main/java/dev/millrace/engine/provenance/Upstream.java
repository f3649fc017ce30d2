package dev.millrace.engine.provenance;

import dev.millrace.engine.content.ContentStore;
import dev.millrace.engine.content.Slices;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Answers which source file and offset something came from. A split copies no bytes, so where a piece's slices lie among
 * those of the block that was read tells its own offset, even when the content has long been deleted.
 */
final class Upstream {
    private static final int MOST_EVENTS = 50_000;
    private static final int MOST_SOURCES = 1000;

    private final ContentStore content;
    private final List<Recorded> births = new ArrayList<>();
    private final List<Recorded> receipts = new ArrayList<>();

    /** The pieces of a FlowFile that were split off it, and lead to what was asked about. */
    private final Map<UUID, List<Slices>> pieces = new HashMap<>();

    /** The FlowFiles that count whole, whatever was split off them. */
    private final Set<UUID> whole = new HashSet<>();

    private Upstream(ContentStore content) {
        this.content = content;
    }

    static Sources ofFlowFile(Events events, ContentStore content, UUID flowFile) {
        if (Search.visit(events, EventQuery.ALL.of(flowFile), each -> false)) {
            throw ProvenanceException.unknown(flowFile);
        }
        return new Upstream(content).trace(events, Set.of(flowFile), Long.MAX_VALUE, true);
    }

    static Sources ofFile(Events events, ContentStore content, String file) {
        Set<UUID> sent = new HashSet<>();
        long[] newest = {0};
        boolean all = Search.visit(events, EventQuery.ALL.ofFile(file).ofType(Event.Type.SEND), each -> {
            newest[0] = Math.max(newest[0], each.id().commit());
            sent.add(each.flowFile());
            return sent.size() < MOST_EVENTS;
        });
        return new Upstream(content).trace(events, sent, newest[0], all);
    }

    private Sources trace(Events events, Set<UUID> start, long commit, boolean allStarts) {
        whole.addAll(start);
        boolean toTheRoots = Trail.back(events, start, commit, this::note);
        births.forEach(this::handUp);
        List<Sources.Source> sources = new ArrayList<>();
        Set<UUID> received = new HashSet<>();
        for (Recorded receipt : receipts) {
            if (!receipt.event().detail().equals(Event.CROSSING)) {
                received.add(receipt.flowFile());
            }
            sources.addAll(sourcesOf(receipt));
        }
        for (Recorded birth : births) {
            if (birth.is(Event.Type.CREATE) && !received.contains(birth.flowFile())) {
                StoredEvent made = birth.event();
                sources.add(new Sources.Source("", null, made.size(), made.processor(), made.time(), made.id()));
            }
        }
        List<Sources.Source> listed = sources.stream()
                .distinct()
                .sorted(Comparator.comparing((Sources.Source source) -> EventId.parse(source.event()))
                        .thenComparing(
                                source -> Optional.ofNullable(source.offset()).orElse(0L)))
                .limit(MOST_SOURCES)
                .toList();
        return new Sources(listed, allStarts && toTheRoots && sources.size() <= MOST_SOURCES);
    }

    private boolean note(Recorded each) {
        if (each.isBirth()) {
            births.add(each);
        } else if (each.is(Event.Type.RECEIVE)) {
            receipts.add(each);
        }
        return births.size() + receipts.size() < MOST_EVENTS;
    }

    /** Tells the parents of a FlowFile what part of them it is. Children come before their parents. */
    private void handUp(Recorded birth) {
        Optional<Slices> own = birth.content(content);
        if (birth.is(Event.Type.JOIN) || own.isEmpty()) {
            whole.addAll(birth.event().parents());
            return;
        }
        List<Slices> part = piecesIn(birth.flowFile(), own.get());
        for (UUID parent : birth.event().parents()) {
            pieces.computeIfAbsent(parent, id -> new ArrayList<>()).addAll(part);
        }
    }

    /** The pieces that were split off a FlowFile, if they are all slices of that content, and otherwise the content. */
    private List<Slices> piecesIn(UUID flowFile, Slices all) {
        List<Slices> split = whole.contains(flowFile) ? List.of() : pieces.getOrDefault(flowFile, List.of());
        boolean placed = split.stream().allMatch(piece -> piece.offsetIn(all).isPresent());
        return placed && !split.isEmpty() ? split : List.of(all);
    }

    private List<Sources.Source> sourcesOf(Recorded receipt) {
        StoredEvent event = receipt.event();
        Event.Span span = event.span();
        if (span == null) {
            return List.of(new Sources.Source(
                    event.detail(), null, event.size(), event.processor(), event.time(), event.id()));
        }
        // Content of another length than its span was decoded or framed, so its offsets are not the file's.
        Optional<Slices> block = receipt.content(content).filter(read -> read.size() == span.length());
        List<Event.Span> spans = block.map(read -> piecesIn(event.flowFile(), read).stream()
                        .map(piece -> new Event.Span(
                                span.offset() + piece.offsetIn(read).orElse(0), piece.size()))
                        .toList())
                .orElse(List.of(span));
        return spans.stream()
                .map(each -> new Sources.Source(
                        event.detail(), each.offset(), each.length(), event.processor(), event.time(), event.id()))
                .toList();
    }
}
