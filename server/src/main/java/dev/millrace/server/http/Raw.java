package dev.millrace.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A response that is streamed as it is. It is sent with a policy under which a browser runs nothing in it.
 *
 * @param fileName makes it a download
 */
public record Raw(String contentType, @Nullable String fileName, Body body) {
    public Raw {
        if (contentType.matches("(?is).*(html|xml|script).*")) {
            throw new IllegalArgumentException("A browser could run a response of the type " + contentType + ".");
        }
    }

    /** Writes the bytes. A fault that is thrown before the first few KB still becomes an error response. */
    public interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    public static Raw text(String contentType, String text) {
        return new Raw(contentType, null, out -> out.write(text.getBytes(UTF_8)));
    }

    /** Users' content, which a browser saves and never shows. */
    public static Raw download(String fileName, Body body) {
        return new Raw("application/octet-stream", fileName, body);
    }
}
