package dev.millrace.cluster.data;

import dev.millrace.engine.storage.Decoder;
import dev.millrace.engine.storage.Encoder;

/**
 * A node that is in the cluster now.
 *
 * @param leaving it is draining or stopping, and gets no new work
 */
public record Member(String id, String name, boolean leaving) {
    void encode(Encoder out) {
        out.text(id).text(name).number(leaving ? 1 : 0);
    }

    static Member decode(Decoder in) {
        return new Member(in.text(), in.text(), in.number() == 1);
    }
}
