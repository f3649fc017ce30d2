package dev.millrace.processors.batch;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.FlowFile;
import dev.millrace.api.settings.DataSize;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/**
 * NiFi's package of FlowFiles. Each is a mark, which version 2 lacks, the number of its attributes, their names and values, the
 * size of its content in eight bytes, and the content. A length is two bytes, or 0xFFFF and then four.
 */
enum FlowFileStream {
    V2("application/flowfile-v2", ""),
    V3("application/flowfile-v3", "NiFiFF3");

    private static final int WIDE = 0xFFFF;
    private static final int MAX_ATTRIBUTE_BYTES = 16 << 20;

    final String mimeType;
    private final byte[] mark;

    FlowFileStream(String mimeType, String mark) {
        this.mimeType = mimeType;
        this.mark = mark.getBytes(US_ASCII);
    }

    void write(List<FlowFile> parts, ContentWriter content) throws IOException {
        DataOutputStream out = new DataOutputStream(content);
        for (FlowFile part : parts) {
            Map<String, String> attributes = new TreeMap<>(part.attributes());
            attributes.put("uuid", part.id().toString());
            out.write(mark);
            writeLength(attributes.size(), out);
            for (Map.Entry<String, String> attribute : attributes.entrySet()) {
                for (String text : List.of(attribute.getKey(), attribute.getValue())) {
                    byte[] bytes = text.getBytes(UTF_8);
                    writeLength(bytes.length, out);
                    out.write(bytes);
                }
            }
            out.writeLong(part.content().size());
            content.append(part.content());
        }
    }

    /** Gives each FlowFile's attributes with its content, which is a slice of the package. */
    void read(Content whole, BiConsumer<Map<String, String>, Content> each) throws IOException {
        ContentChannel channel = new ContentChannel(whole);
        try (DataInputStream in = new DataInputStream(Channels.newInputStream(channel))) {
            while (channel.position() < whole.size()) {
                long start = channel.position();
                if (!Arrays.equals(in.readNBytes(mark.length), mark)) {
                    throw new IOException("no FlowFile starts at byte " + start);
                }
                Map<String, String> attributes = new HashMap<>();
                for (int left = readLength(in); left > 0; left--) {
                    attributes.put(readText(in), readText(in));
                    if (channel.position() - start > MAX_ATTRIBUTE_BYTES) {
                        throw tooLong();
                    }
                }
                long size = in.readLong();
                if (size < 0 || size > whole.size() - channel.position()) {
                    throw new EOFException();
                }
                attributes.remove("uuid");
                each.accept(attributes, whole.slice(channel.position(), size));
                channel.position(channel.position() + size);
            }
        }
    }

    private static void writeLength(int length, DataOutputStream out) throws IOException {
        out.writeShort(Math.min(length, WIDE));
        if (length >= WIDE) {
            out.writeInt(length);
        }
    }

    private static int readLength(DataInputStream in) throws IOException {
        int narrow = in.readUnsignedShort();
        int length = narrow == WIDE ? in.readInt() : narrow;
        if (length < 0 || length > MAX_ATTRIBUTE_BYTES) {
            throw tooLong();
        }
        return length;
    }

    private static String readText(DataInputStream in) throws IOException {
        byte[] bytes = new byte[readLength(in)];
        in.readFully(bytes);
        return new String(bytes, UTF_8);
    }

    private static IOException tooLong() {
        return new IOException("a FlowFile has more than " + new DataSize(MAX_ATTRIBUTE_BYTES) + " of attributes");
    }
}
