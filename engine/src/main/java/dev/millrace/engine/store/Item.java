package dev.millrace.engine.store;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.engine.content.ContentStore;
import dev.millrace.engine.content.Slices;
import dev.millrace.engine.storage.Decoder;
import dev.millrace.engine.storage.Encoder;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;

/** The engine's FlowFile. Its attributes are already a private, unmodifiable copy. */
public record Item(
        UUID id, UUID origin, long createdMillis, long lineageMillis, Map<String, String> attributes, Slices content)
        implements FlowFile {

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
        return new Item(id, origin, createdMillis, lineageMillis, Attributes.copyOf(only), content);
    }

    @Override
    public Item with(Map<String, String> changes) {
        Attributes merged = Attributes.copyOf(attributes).with(changes);
        return new Item(id, origin, createdMillis, lineageMillis, merged, content);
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
        Attributes attributes = Attributes.read(in.count(), in::text);
        return new Item(id, origin, created, lineage, attributes, Slices.decode(in, store));
    }
}
