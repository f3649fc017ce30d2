package dev.millrace.engine.provenance;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.IntConsumer;

/**
 * What the index knows events by. A term is a hash of {@value #BITS} bits, so the index only narrows a search, and each
 * event that it points to is checked. The hashes are part of the stored format.
 */
final class Terms {
    static final int BITS = 31;

    private static final long GOLDEN = 0x9E3779B97F4A7C15L;
    private static final int PROCESSOR = 1;
    private static final int TYPE = 2;
    private static final int FILE = 3;

    private Terms() {}

    /** Gives all terms of an event. It is found by its parents too, which leads from them to their children. */
    static void of(Recorded recorded, List<String> indexed, IntConsumer terms) {
        StoredEvent event = recorded.event();
        terms.accept(flowFile(event.flowFile()));
        event.parents().forEach(parent -> terms.accept(flowFile(parent)));
        terms.accept(processor(event.processor()));
        terms.accept(type(event.type()));
        terms.accept(hash(processor(event.processor()), type(event.type())));
        String filename = event.after().get(FileNames.ATTRIBUTE);
        if (filename != null) {
            terms.accept(file(filename));
        }
        if (recorded.isTransfer()) {
            terms.accept(file(event.detail()));
        }
        for (String name : indexed) {
            String value = event.after().get(name);
            if (value != null) {
                terms.accept(attribute(name, value));
            }
        }
    }

    /** The terms that every match of a query has. */
    static List<Integer> of(EventQuery query, List<String> indexed) {
        List<Integer> terms = new ArrayList<>();
        UUID flowFile = query.flowFile();
        String filename = query.filename();
        String processor = query.processor();
        Event.Type type = query.type();
        if (flowFile != null) {
            terms.add(flowFile(flowFile));
        }
        if (filename != null) {
            terms.add(file(filename));
        }
        query.attributes().forEach((name, value) -> {
            if (name.equals(FileNames.ATTRIBUTE)) {
                terms.add(file(value));
            } else if (indexed.contains(name)) {
                terms.add(attribute(name, value));
            }
        });
        if (processor != null) {
            terms.add(type == null ? processor(processor) : hash(processor(processor), type(type)));
        } else if (type != null) {
            terms.add(type(type));
        }
        return terms;
    }

    static int flowFile(UUID id) {
        return hash(id.getMostSignificantBits(), id.getLeastSignificantBits());
    }

    static int type(Event.Type type) {
        return hash(TYPE, type.name().hashCode());
    }

    private static int processor(String path) {
        return hash(PROCESSOR, path.hashCode());
    }

    private static int file(String file) {
        return hash(FILE, FileNames.lastName(file).hashCode());
    }

    private static int attribute(String name, String value) {
        return hash(name.hashCode(), value.hashCode());
    }

    private static int hash(long first, long second) {
        return (int) (((first * GOLDEN + second) * GOLDEN) >>> (Long.SIZE - BITS));
    }
}
