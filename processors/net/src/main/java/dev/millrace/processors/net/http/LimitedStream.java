package dev.millrace.processors.net.http;

import dev.millrace.api.settings.DataSize;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;

/** A stream that throws, and does not just end, once it has given more than a limit. */
public final class LimitedStream extends FilterInputStream {
    private final Supplier<RuntimeException> refusal;
    private long left;

    public LimitedStream(InputStream in, DataSize limit, Supplier<RuntimeException> refusal) {
        super(in);
        this.left = limit.bytes();
        this.refusal = refusal;
    }

    @Override
    public int read() throws IOException {
        int value = in.read();
        count(value < 0 ? 0 : 1);
        return value;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = in.read(bytes, offset, length);
        count(Math.max(count, 0));
        return count;
    }

    private void count(int bytes) {
        left -= bytes;
        if (left < 0) {
            throw refusal.get();
        }
    }
}
