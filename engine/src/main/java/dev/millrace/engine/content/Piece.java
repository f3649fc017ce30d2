package dev.millrace.engine.content;

import java.util.Set;

/** A run of bytes, of which content is a list. */
sealed interface Piece {
    long length();

    Piece slice(long offset, long length);

    default boolean liesIn(Set<Long> segments) {
        return this instanceof Stored stored && segments.contains(stored.segment());
    }

    /**
     * Bytes in a segment. They lie in an extent: a row of chunks, of which all but the last are full.
     *
     * @param extent the position of the extent's first chunk in the segment
     * @param offset where the piece starts in the extent's data
     */
    record Stored(long segment, long extent, long offset, long length) implements Piece {
        @Override
        public Stored slice(long from, long count) {
            return new Stored(segment, extent, offset + from, count);
        }

        /** The position in the segment of the chunk that holds a byte of this piece. */
        long chunkOf(long index) {
            return extent + (offset + index) / Chunks.DATA_BYTES * Chunks.STORED_BYTES;
        }

        /** The position in the segment just after this piece. */
        long end() {
            return chunkOf(length - 1) + Chunks.HEADER_BYTES + (offset + length - 1) % Chunks.DATA_BYTES + 1;
        }
    }

    /** Bytes in the heap, which nobody changes. They reach a segment only if a commit queues them. */
    record InMemory(byte[] bytes, int offset, int size) implements Piece {
        @Override
        public long length() {
            return size;
        }

        @Override
        public InMemory slice(long from, long count) {
            return new InMemory(bytes, offset + (int) from, (int) count);
        }
    }
}
