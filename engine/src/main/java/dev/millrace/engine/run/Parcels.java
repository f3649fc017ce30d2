package dev.millrace.engine.run;

import dev.millrace.api.DataException;
import dev.millrace.engine.cluster.Parcel;
import dev.millrace.engine.content.Scratch;
import dev.millrace.engine.content.Slices;
import dev.millrace.engine.storage.Decoder;
import dev.millrace.engine.storage.Encoder;
import dev.millrace.engine.store.Attributes;
import dev.millrace.engine.store.Item;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The form of a FlowFile between nodes: a version, the length of its head, the head, and its content as stored. */
final class Parcels {
    private static final int VERSION = 1;
    private static final int PREFIX_BYTES = 1 + Integer.BYTES;

    private Parcels() {}

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Packed(Item item, byte[] head) implements Parcel {
        @Override
        public @Nullable String attribute(String name) {
            return item.attribute(name);
        }

        @Override
        public long size() {
            return head.length + item.content().size();
        }

        @Override
        public InputStream open() {
            return new SequenceInputStream(
                    new ByteArrayInputStream(head), item.content().openStored());
        }
    }

    static Parcel pack(Item item) {
        Encoder head = new Encoder()
                .uuid(item.id())
                .number(item.createdMillis())
                .number(item.lineageMillis())
                .number(item.content().isFramed() ? 1 : 0)
                .number(item.content().size())
                .number(item.attributes().size());
        item.attributes().forEach((name, value) -> head.text(name).text(value));
        ByteBuffer bytes = ByteBuffer.allocate(PREFIX_BYTES + head.size());
        bytes.put((byte) VERSION).putInt(head.size()).put(head.buffer(), 0, head.size());
        return new Packed(item, bytes.array());
    }

    /** Stores a FlowFile under another origin. It throws {@link DataException} if the stream holds none. */
    static Item unpack(InputStream parcel, UUID origin, Scratch scratch) throws IOException {
        byte[] prefix = parcel.readNBytes(PREFIX_BYTES);
        int length = prefix.length == PREFIX_BYTES ? ByteBuffer.wrap(prefix).getInt(1) : -1;
        if (length < 0 || prefix[0] != VERSION) {
            throw foreign();
        }
        Decoder head = new Decoder(parcel.readNBytes(length));
        try {
            UUID id = head.uuid();
            long created = head.number();
            long lineage = head.number();
            boolean framed = head.number() == 1;
            long size = head.number();
            Map<String, String> attributes = new HashMap<>();
            for (int left = head.count(); left > 0; left--) {
                attributes.put(head.text(), head.text());
            }
            Slices content = scratch.read(parcel, framed);
            if (content.size() != size) {
                throw new DataException("The FlowFile " + id + " had " + size + " bytes, but Kafka holds only "
                        + content.size() + ". Check the retention of the cluster's topics.");
            }
            return new Item(id, origin, created, lineage, Attributes.copyOf(attributes), content);
        } catch (IndexOutOfBoundsException | ArithmeticException e) {
            throw foreign();
        }
    }

    private static DataException foreign() {
        return new DataException(
                "The topic of a balanced connection held a record that is no FlowFile. Let only Millrace write to it.");
    }
}
