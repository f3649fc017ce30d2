package dev.millrace.processors.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.FlowFile;
import dev.millrace.api.settings.DataSize;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;

/** The start of a FlowFile's content, as text to search. */
final class Head {
    static final String MAX_SIZE_DOC = "Only so much of the content is searched. The rest passes through unread.";
    static final String CHARSET_DOC = "The encoding of the content.";

    private Head() {}

    static String of(FlowFile input, DataSize maxSize, Charset charset) throws IOException {
        try (InputStream in = input.content().open()) {
            byte[] bytes = in.readNBytes((int) maxSize.bytes());
            int start = charset.equals(UTF_8) ? Transcoding.afterBom(bytes, 0, bytes.length) : 0;
            return new String(bytes, start, bytes.length - start, charset);
        }
    }
}
