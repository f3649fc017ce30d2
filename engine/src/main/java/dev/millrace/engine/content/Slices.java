package dev.millrace.engine.content;

import dev.millrace.api.Content;
import dev.millrace.api.DataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Lines;
import dev.millrace.engine.storage.Decoder;
import dev.millrace.engine.storage.Encoder;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;

/** Content as a list of pieces, so that splitting, cloning and concatenating copy no bytes. */
public final class Slices implements Content {
    private static final int PLAIN = 0;
    private static final int FRAMED = 1;
    private static final int INLINE_SEGMENT = 0;
    private static final ThreadLocal<int[]> OPENS_OF_THREAD = ThreadLocal.withInitial(() -> new int[1]);

    private final ContentStore store;
    private final List<Piece> pieces;
    private final boolean framed;
    private final long size;

    /** Only statistics read this, and they can bear a lost update. */
    private int opens;

    Slices(ContentStore store, List<Piece> pieces, boolean framed) {
        this.store = store;
        this.pieces = List.copyOf(pieces);
        this.framed = framed;
        long total = 0;
        for (Piece piece : pieces) {
            total += piece.length();
        }
        this.size = total;
    }

    public static Slices decode(Decoder in, ContentStore store) {
        boolean framed = in.number() == FRAMED;
        int count = in.count();
        List<Piece> pieces = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            long segment = in.number();
            if (segment == INLINE_SEGMENT) {
                int length = in.count();
                pieces.add(new Piece.InMemory(in.raw(length), 0, length));
            } else {
                pieces.add(new Piece.Stored(segment, in.number(), in.number(), in.number()));
            }
        }
        return new Slices(store, pieces, framed);
    }

    /** Writes where the bytes are. The content must be {@linkplain #isStored() stored}. */
    public void encode(Encoder out) {
        out.number(framed ? FRAMED : PLAIN).number(pieces.size());
        for (Piece piece : pieces) {
            if (piece instanceof Piece.Stored stored) {
                out.number(stored.segment())
                        .number(stored.extent())
                        .number(stored.offset())
                        .number(stored.length());
            } else if (piece instanceof Piece.InMemory inline) {
                out.number(INLINE_SEGMENT).number(inline.size()).raw(inline.bytes(), inline.offset(), inline.size());
            }
        }
    }

    /** Whether all bytes are in segments, or few enough to go in a record. */
    public boolean isStored() {
        for (Piece piece : pieces) {
            if (piece instanceof Piece.InMemory inline
                    && (inline.size() > Scratch.INLINE_BYTES || inline.bytes().length > 4 * Scratch.INLINE_BYTES)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Checks the pieces that lie in segments where damage has been met. Were each left for a processor to find, a
     * segment of many small FlowFiles would cost as many failed calls and back-offs.
     */
    public Optional<String> knownDamage() {
        for (Piece piece : pieces) {
            if (piece instanceof Piece.Stored stored && store.isDamaged(stored.segment())) {
                try {
                    new PiecesInput(store, List.of(piece)).skipAll();
                } catch (DataException e) {
                    return Optional.of(String.valueOf(e.getMessage()));
                }
            }
        }
        return Optional.empty();
    }

    /** Whether all its segments are still there. Only content that provenance tells of can have lost one. */
    public boolean isPresent() {
        Set<Long> segments = new HashSet<>();
        forEachStored(piece -> segments.add(piece.segment()));
        return segments.stream().allMatch(store.files()::exists);
    }

    public boolean liesIn(Set<Long> segments) {
        return pieces.stream().anyMatch(piece -> piece.liesIn(segments));
    }

    /** Where this content starts in another, if it is a slice of that one's stored bytes. */
    public OptionalLong offsetIn(Slices whole) {
        if (framed || whole.framed || pieces.isEmpty() || !(pieces.get(0) instanceof Piece.Stored first)) {
            return OptionalLong.empty();
        }
        long start = 0;
        for (Piece piece : whole.pieces) {
            if (piece instanceof Piece.Stored part
                    && part.segment() == first.segment()
                    && part.extent() == first.extent()) {
                long offset = start + first.offset() - part.offset();
                if (offset >= 0
                        && offset + size <= whole.size
                        && whole.slice(offset, size).pieces.equals(pieces)) {
                    return OptionalLong.of(offset);
                }
            }
            start += piece.length();
        }
        return OptionalLong.empty();
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public boolean isFramed() {
        return framed;
    }

    @Override
    public InputStream open() {
        return framed ? new BodiesInput(new LineCursor(this, Map.of(), null)) : input();
    }

    /** The bytes as they are stored, with their framing. */
    public InputStream openStored() {
        return new PiecesInput(store, pieces);
    }

    @Override
    public Lines lines(FlowFile owner) {
        return new LineCursor(this, owner.attributes(), owner);
    }

    @Override
    public Slices slice(long offset, long length) {
        if (framed) {
            throw new DataException("This FlowFile holds framed events, which cannot be cut at a byte offset.");
        }
        Objects.checkFromIndexSize(offset, /* size= */ length, /* length= */ size);
        List<Piece> part = new ArrayList<>();
        long start = 0;
        for (int i = 0; i < pieces.size() && start < offset + length; i++) {
            Piece piece = pieces.get(i);
            long from = Math.max(offset, start);
            long to = Math.min(offset + length, start + piece.length());
            if (from < to) {
                part.add(piece.slice(from - start, to - from));
            }
            start += piece.length();
        }
        return new Slices(store, part, false);
    }

    /** A number that changes whenever this content is opened for reading. */
    public int opens() {
        return opens;
    }

    /** A number that changes whenever the calling thread opens any content. */
    public static int opensOfThread() {
        return OPENS_OF_THREAD.get()[0];
    }

    PiecesInput input() {
        opens++;
        OPENS_OF_THREAD.get()[0]++;
        return new PiecesInput(store, pieces);
    }

    List<Piece> pieces() {
        return pieces;
    }

    void forEachStored(Consumer<Piece.Stored> action) {
        for (Piece piece : pieces) {
            if (piece instanceof Piece.Stored stored) {
                action.accept(stored);
            }
        }
    }
}
