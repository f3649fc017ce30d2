package dev.millrace.server.shared;

import dev.millrace.engine.storage.RefusedException;
import dev.millrace.server.http.Json;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Records as the JSON that nodes share. Fields that a later release adds are passed over. */
public final class Documents {
    private Documents() {}

    public static byte[] bytes(Object value) {
        try {
            return Json.MAPPER.writeValueAsBytes(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static <T> T read(byte[] bytes, Class<T> type) {
        try {
            return Json.MAPPER.readValue(bytes, type);
        } catch (IOException e) {
            // The parser's message would quote the record, which may hold a secret.
            throw new RefusedException("A record of the cluster is no " + type.getSimpleName()
                    + ". Does another program write to its topics?");
        }
    }
}
