package dev.millrace.processors.batch;

import dev.millrace.api.Content;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.jspecify.annotations.Nullable;

/** Plain content for a reader that jumps about, as that of a zip does. */
final class ContentChannel implements SeekableByteChannel {
    private final Content content;
    private @Nullable InputStream stream;
    private long position;
    private boolean closed;

    ContentChannel(Content content) {
        this.content = content;
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        if (position >= size()) {
            return -1;
        }
        if (stream == null) {
            stream = content.slice(position, size() - position).open();
        }
        byte[] bytes = stream.readNBytes(target.remaining());
        target.put(bytes);
        position += bytes.length;
        return bytes.length;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long newPosition) throws IOException {
        if (newPosition < 0) {
            throw new IOException("it points before its own start");
        } else if (newPosition != position && stream != null) {
            stream.close();
            stream = null;
        }
        position = newPosition;
        return this;
    }

    @Override
    public long size() {
        return content.size();
    }

    @Override
    public int write(ByteBuffer source) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return !closed;
    }

    @Override
    public void close() throws IOException {
        closed = true;
        if (stream != null) {
            stream.close();
        }
    }
}
