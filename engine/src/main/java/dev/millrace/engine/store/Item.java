package dev.millrace.engine.store;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.engine.content.ContentStore;
import dev.millrace.engine.content.Slices;
import dev.millrace.engine.storage.Decoder;
import dev.millrace.engine.storage.Encoder;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** The engine's FlowFile. Its attributes are already a private, unmodifiable copy. */
public record Item(
        UUID id, UUID origin, long createdMillis, long lineageMillis, Map<String, String> attributes, Slices content)
        implements FlowFile {

    /** A private, unmodifiable copy. Unlike that of {@code Map.copyOf}, its order is the same in every run. */
    public static Map<String, String> copyOf(Map<String, String> attributes) {
        requireValues(attributes);
        return Collections.unmodifiableMap(new HashMap<>(attributes));
    }

    @Override
    public Instant created() {
        return Instant.ofEpochMilli(createdMillis);
    }

    @Override
    public Instant lineageStart() {
        return Instant.ofEpochMilli(lineageMillis);
    }

    @Override
    public Item withOnly(Map<String, String> only) {
        return new Item(id, origin, createdMillis, lineageMillis, copyOf(only), content);
    }

    @Override
    public Item with(Map<String, String> changes) {
        requireValues(changes);
        Map<String, String> merged = new HashMap<>(attributes);
        merged.putAll(changes);
        return new Item(id, origin, createdMillis, lineageMillis, Collections.unmodifiableMap(merged), content);
    }

    @Override
    public Item withContent(Content other) {
        return new Item(id, origin, createdMillis, lineageMillis, attributes, (Slices) other);
    }

    public Item withOrigin(UUID other) {
        return new Item(id, other, createdMillis, lineageMillis, attributes, content);
    }

    /** A new FlowFile of the same lineage, with the same attributes. */
    public Item child(UUID childId, long nowMillis, Content childContent) {
        return new Item(childId, origin, nowMillis, lineageMillis, attributes, (Slices) childContent);
    }

    void encode(Encoder out) {
        out.uuid(id).uuid(origin).number(createdMillis).number(lineageMillis).number(attributes.size());
        attributes.forEach((name, value) -> out.text(name).text(value));
        content.encode(out);
    }

    static Item decode(Decoder in, ContentStore store) {
        UUID id = in.uuid();
        UUID origin = in.uuid();
        long created = in.number();
        long lineage = in.number();
        Map<String, String> attributes = new HashMap<>();
        for (int left = in.count(); left > 0; left--) {
            attributes.put(in.text(), in.text());
        }
        return new Item(
                id, origin, created, lineage, Collections.unmodifiableMap(attributes), Slices.decode(in, store));
    }

    private static void requireValues(Map<String, String> attributes) {
        attributes.forEach((name, value) -> {
            Objects.requireNonNull(name, "An attribute has no name.");
            Objects.requireNonNull(value, () -> "The attribute '" + name + "' has no value.");
        });
    }
}
