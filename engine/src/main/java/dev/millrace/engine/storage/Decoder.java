package dev.millrace.engine.storage;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.UUID;

/** Reads what {@link Encoder} wrote. */
public final class Decoder {
    private final byte[] bytes;
    private int position;

    public Decoder(byte[] bytes, int position) {
        this.bytes = bytes;
        this.position = position;
    }

    public Decoder(byte[] bytes) {
        this(bytes, 0);
    }

    public long number() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    public int count() {
        return Math.toIntExact(number());
    }

    public long fixed() {
        long value = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            value = (value << 8) | (bytes[position++] & 0xFF);
        }
        return value;
    }

    public UUID uuid() {
        return new UUID(fixed(), fixed());
    }

    public String text() {
        int length = count();
        position += length;
        return new String(bytes, position - length, length, StandardCharsets.UTF_8);
    }

    public byte[] raw(int length) {
        position += length;
        return Arrays.copyOfRange(bytes, position - length, position);
    }

    public void skip(int length) {
        position += length;
    }

    public int position() {
        return position;
    }

    public boolean hasMore() {
        return position < bytes.length;
    }
}
