package dev.millrace.cluster.data;

import dev.millrace.api.UnavailableException;
import dev.millrace.engine.storage.Decoder;
import dev.millrace.engine.storage.Encoder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** Packs what the members of the group tell each other. Kafka keeps it all in one record, so it is compressed. */
final class Wire {
    private static final int VERSION = 1;

    private Wire() {}

    /** A later release may add fields at the end without changing the version. */
    static Encoder begin() {
        return new Encoder().number(VERSION);
    }

    static ByteBuffer pack(Encoder fields) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(bytes)) {
            out.write(fields.buffer(), 0, fields.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return ByteBuffer.wrap(bytes.toByteArray());
    }

    static Decoder unpack(ByteBuffer packed) {
        byte[] bytes = new byte[packed.remaining()];
        packed.duplicate().get(bytes);
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(bytes))) {
            Decoder fields = new Decoder(in.readAllBytes());
            if (fields.number() != VERSION) {
                throw new UnavailableException(
                        "Another node runs a release of Millrace that this one cannot work with.");
            }
            return fields;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
