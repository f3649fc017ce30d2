package dev.millrace.server.edit;

import dev.millrace.flow.yaml.YamlReader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/**
 * Where a value lies in YAML text, from its anchor, if it has one, to its last character.
 *
 * @param braced whether a collection is written in braces or brackets
 * @param value the text of a scalar
 * @param anchor as it is written before a value, or ""
 * @param children a list's items, or a mapping's keys and values in turn
 */
record Span(Kind kind, int start, int end, boolean braced, String value, String anchor, List<Span> children) {
    enum Kind {
        SCALAR,
        ALIAS,
        LIST,
        MAPPING
    }

    /** The top mapping of text that {@link YamlReader} accepts and that has LF endings, unless it is all comments. */
    static Optional<Span> of(String text) {
        // The parser counts code points.
        int[] offsets = IntStream.rangeClosed(0, text.length())
                .filter(i -> i == text.length() || !Character.isLowSurrogate(text.charAt(i)))
                .toArray();
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(YamlReader.MAX_CHARACTERS)
                .build();
        Iterator<Event> events = new Parse(settings).parseString(text).iterator();
        while (events.hasNext()) {
            if (events.next() instanceof MappingStartEvent top) {
                return Optional.of(read(top, events, text, index -> offsets[index]));
            }
        }
        return Optional.empty();
    }

    private static Span read(Event event, Iterator<Event> events, String text, IntUnaryOperator offsets) {
        int start = offsets.applyAsInt(event.getStartMark().orElseThrow().getIndex());
        int end = offsets.applyAsInt(event.getEndMark().orElseThrow().getIndex());
        String anchor = ((NodeEvent) event)
                .getAnchor()
                .map(name -> "&" + name.getValue())
                .orElse("");
        if (event instanceof ScalarEvent scalar) {
            while (end > start && Character.isWhitespace(text.charAt(end - 1))) {
                end--;
            }
            return new Span(Kind.SCALAR, start, end, false, scalar.getValue(), anchor, List.of());
        }
        if (!(event instanceof CollectionStartEvent collection)) {
            return new Span(Kind.ALIAS, start, end, false, "", "", List.of());
        }
        List<Span> children = new ArrayList<>();
        Event next = events.next();
        for (; !(next instanceof CollectionEndEvent); next = events.next()) {
            children.add(read(next, events, text, offsets));
        }
        end = collection.isFlow()
                ? offsets.applyAsInt(next.getEndMark().orElseThrow().getIndex())
                : children.get(children.size() - 1).end();
        Kind kind = event instanceof MappingStartEvent ? Kind.MAPPING : Kind.LIST;
        return new Span(kind, start, end, collection.isFlow(), "", anchor, children);
    }

    /** The keys and single values inside, in order. */
    Stream<Span> scalars() {
        return kind == Kind.SCALAR ? Stream.of(this) : children.stream().flatMap(Span::scalars);
    }
}
