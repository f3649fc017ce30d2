package dev.millrace.engine.provenance;

import dev.millrace.engine.content.Slices;
import dev.millrace.engine.storage.Decoder;
import dev.millrace.engine.storage.Encoder;
import dev.millrace.engine.store.Attributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * The events of one commit as one value.
 *
 * <p>Neighbouring events repeat most of their strings and attribute maps. Each is written once, after a 0, and is from
 * then on referred to by its number.
 */
public final class EventCodec {
    private static final int NEW = 0;

    /** Added to the type of an event that ends with a span. */
    private static final int HAS_SPAN = 64;

    private static final int USUAL_EVENT_BYTES = 80;
    private static final Event.Type[] TYPES = Event.Type.values();

    private EventCodec() {}

    /** @param stored the stored form of content that the commit wrote at its end */
    public static byte[] encode(Instant time, List<Event> events, Map<Slices, Slices> stored) {
        Writer writer = new Writer(events.size());
        Encoder out = writer.out.number(time.toEpochMilli());
        Encoder place = new Encoder();
        for (Event event : events) {
            Event.Span span = event.span();
            out.number((long) event.type().ordinal() + (span == null ? 0 : HAS_SPAN));
            out.uuid(event.item().id());
            boolean isOrigin = event.item().origin().equals(event.item().id());
            out.number(event.parents().size() * 2L + (isOrigin ? 0 : 1));
            if (!isOrigin) {
                out.uuid(event.item().origin());
            }
            event.parents().forEach(out::uuid);
            writer.text(event.processor());
            writer.text(event.detail());
            writer.map(event.before());
            writer.map(event.item().attributes());
            Slices made = event.item().content();
            Slices content = made.isStored() ? made : stored.getOrDefault(made, made);
            place.clear();
            if (content.isStored()) {
                content.encode(place);
            }
            out.number(content.size()).number(place.size()).raw(place.buffer(), 0, place.size());
            if (span != null) {
                out.number(span.offset()).number(span.length());
            }
        }
        return out.toBytes();
    }

    /** When a commit's events happened, in epoch milliseconds. */
    static long timeOf(byte[] value) {
        return new Decoder(value).number();
    }

    static List<Recorded> decode(long commit, byte[] value) {
        Reader reader = new Reader(new Decoder(value));
        Decoder in = reader.in;
        Instant time = Instant.ofEpochMilli(in.number());
        List<Recorded> events = new ArrayList<>();
        while (in.hasMore()) {
            int kind = in.count();
            UUID id = in.uuid();
            int relatives = in.count();
            UUID origin = relatives % 2 == 0 ? id : in.uuid();
            List<UUID> parents = new ArrayList<>();
            while (parents.size() < relatives / 2) {
                parents.add(in.uuid());
            }
            String processor = reader.text();
            String detail = reader.text();
            Map<String, String> before = reader.map();
            Map<String, String> after = reader.map();
            long size = in.number();
            byte[] place = in.raw(in.count());
            Event.Span span = kind < HAS_SPAN ? null : new Event.Span(in.number(), in.number());
            EventId at = new EventId(commit, events.size());
            StoredEvent event = new StoredEvent(
                    at.toString(),
                    time,
                    TYPES[kind % HAS_SPAN],
                    processor,
                    id,
                    origin,
                    parents,
                    detail,
                    before,
                    after,
                    size,
                    place.length > 0,
                    span);
            events.add(new Recorded(at, event, place));
        }
        return events;
    }

    private static final class Writer {
        final Encoder out;
        final Map<String, Integer> texts;
        final IdentityHashMap<Map<String, String>, Integer> maps;

        Writer(int events) {
            out = new Encoder(USUAL_EVENT_BYTES * events);
            texts = new HashMap<>(2 * events);
            maps = new IdentityHashMap<>(events);
        }

        void text(String text) {
            Integer known = texts.get(text);
            if (known == null) {
                texts.put(text, texts.size() + 1);
                out.number(NEW).text(text);
            } else {
                out.number(known);
            }
        }

        void map(Map<String, String> map) {
            Integer known = maps.get(map);
            if (known == null) {
                maps.put(map, maps.size() + 1);
                out.number(NEW).number(map.size());
                map.forEach((name, value) -> {
                    text(name);
                    text(value);
                });
            } else {
                out.number(known);
            }
        }
    }

    private static final class Reader {
        final Decoder in;
        final List<String> texts = new ArrayList<>();
        final List<Map<String, String>> maps = new ArrayList<>();

        Reader(Decoder in) {
            this.in = in;
        }

        String text() {
            int number = in.count();
            if (number == NEW) {
                texts.add(in.text());
                number = texts.size();
            }
            return texts.get(number - 1);
        }

        Map<String, String> map() {
            int number = in.count();
            if (number == NEW) {
                maps.add(Attributes.read(in.count(), this::text));
                number = maps.size();
            }
            return maps.get(number - 1);
        }
    }
}
