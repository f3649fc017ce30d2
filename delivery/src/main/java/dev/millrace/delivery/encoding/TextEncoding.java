package dev.millrace.delivery.encoding;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Events as text. With a codec, each block is a member of its own, so the file can be cut after any of them. */
public record TextEncoding(Style style, Optional<Codec> codec) implements Encoding {
    /** What is written around each body. */
    public enum Style {
        LINES,
        BODIES_ONLY,
        /** As Flume's {@code header_and_text}: <code>{a=1, b=2} body</code>. */
        ATTRIBUTES_AND_LINES
    }

    @Override
    public Encoder open(OutputStream out) {
        return new TextEncoder(out);
    }

    @Override
    public boolean isPlainLines() {
        return style == Style.LINES;
    }

    @Override
    public String extension() {
        return codec.map(Codec::extension).orElse("");
    }

    private final class TextEncoder implements Encoder {
        private final OutputStream file;
        private @Nullable OutputStream member;
        private @Nullable Map<String, String> lastAttributes;
        private byte[] header = {};

        TextEncoder(OutputStream file) {
            this.file = file;
        }

        @Override
        @SuppressWarnings("ReferenceEquality") // a run of events shares one instance of its attributes
        public void write(byte[] body, int offset, int length, Map<String, String> attributes) throws IOException {
            OutputStream out = stream();
            if (style == Style.ATTRIBUTES_AND_LINES) {
                if (attributes != lastAttributes) {
                    lastAttributes = attributes;
                    header = header(attributes);
                }
                out.write(header);
            }
            out.write(body, offset, length);
            if (style != Style.BODIES_ONLY) {
                out.write('\n');
            }
        }

        @Override
        public void copyLines(byte[] bytes, int offset, int length) throws IOException {
            stream().write(bytes, offset, length);
        }

        @Override
        public void endBlock() throws IOException {
            if (member != null) {
                member.close();
                member = null;
            }
        }

        private OutputStream stream() throws IOException {
            if (codec.isEmpty()) {
                return file;
            }
            if (member == null) {
                member = new BufferedOutputStream(codec.get().compress(file));
            }
            return member;
        }
    }

    /** Flume prints a HashMap that it filled one entry at a time, and this gives that order, but for collisions. */
    private static byte[] header(Map<String, String> attributes) {
        Map<String, String> headers = new HashMap<>();
        attributes.forEach(headers::put);
        return (headers + " ").getBytes(StandardCharsets.UTF_8);
    }
}
