package dev.millrace.engine.content;

import dev.millrace.api.ContentWriter;
import dev.millrace.api.LineBlock;
import dev.millrace.engine.storage.StorageException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The content that one unit of work makes. It stays in the heap up to a budget, so what passes between fused steps is
 * never written. Beyond the budget it goes to segments, so the heap does not grow with a FlowFile's size.
 */
public final class Scratch {
    /** A run this short, such as a separator in merged content, is stored in its FlowFile's record. */
    static final int INLINE_BYTES = 32;

    private final ContentStore store;
    private final Set<Segment> written = new HashSet<>();
    private long budget;
    private long bytesMade;
    private @Nullable StorageException failure;

    public Scratch(ContentStore store, long budget) {
        this.store = store;
        this.budget = budget;
    }

    public ContentWriter write() {
        return new BlockWriter(this);
    }

    public LineBlock writeLines(Map<String, String> attributes) {
        return new LineOutput(this, attributes);
    }

    public Slices content(byte[] bytes) {
        BlockWriter writer = new BlockWriter(this);
        writer.write(bytes, 0, bytes.length);
        return writer.finish();
    }

    /** Content from what {@link Slices#openStored()} gave. */
    public Slices read(InputStream stored, boolean framed) throws IOException {
        BlockWriter writer = new BlockWriter(this);
        stored.transferTo(writer);
        return writer.finish(framed);
    }

    /** The same content in new bytes, so that it needs none of its segments. */
    public Slices copy(Slices content) {
        return copy(content, piece -> true);
    }

    /** The same content, with new bytes for the pieces that lie in those segments. */
    public Slices copyOutOf(Set<Long> segments, Slices content) {
        return copy(content, piece -> piece.liesIn(segments));
    }

    /** How much new content has been written here. */
    public long bytesMade() {
        return bytesMade;
    }

    /** Throws if a write has failed, whatever the processor made of that exception. */
    public void requireIntact() {
        if (failure != null) {
            throw failure;
        }
    }

    /** Writes what is still in the heap, and returns the stored form of each content that had any. */
    public Map<Slices, Slices> store(List<Slices> contents) {
        requireIntact();
        IdentityHashMap<Slices, Slices> stored = new IdentityHashMap<>();
        if (contents.stream().anyMatch(content -> !content.isStored())) {
            append(0, appender -> {
                for (Slices content : contents) {
                    if (!content.isStored() && !stored.containsKey(content)) {
                        stored.put(content, store(content, appender));
                    }
                }
                return stored;
            });
        }
        return stored;
    }

    /** Lets go of the segments written to, once the work is durable or rolled back. */
    public void release() {
        if (!written.isEmpty()) {
            store.release(written);
            written.clear();
        }
    }

    ContentStore contentStore() {
        return store;
    }

    Set<Segment> written() {
        return written;
    }

    /** Keeps a block in the heap if the budget allows, and otherwise writes it, if possible to the given segment. */
    Piece place(Piece.InMemory block, long preferredSegment) {
        bytesMade += block.size();
        if (block.size() <= INLINE_BYTES || block.bytes().length <= budget) {
            budget -= block.bytes().length;
            return block;
        }
        return append(preferredSegment, appender -> appender.append(List.of(block)));
    }

    private Slices copy(Slices content, Predicate<Piece> copied) {
        BlockWriter writer = new BlockWriter(this);
        try {
            for (Piece piece : content.pieces()) {
                Slices part = new Slices(store, List.of(piece), false);
                if (copied.test(piece)) {
                    part.input().transferTo(writer);
                } else {
                    writer.append(part);
                }
            }
        } catch (IOException e) {
            throw new StorageException("Cannot copy content", e);
        }
        return writer.finish(content.isFramed());
    }

    private Slices store(Slices content, Appender appender) throws IOException {
        List<Piece> pieces = new ArrayList<>();
        List<Piece.InMemory> run = new ArrayList<>();
        for (Piece piece : content.pieces()) {
            if (piece instanceof Piece.InMemory part) {
                run.add(part);
            } else {
                storeRun(run, appender, pieces);
                pieces.add(piece);
            }
        }
        storeRun(run, appender, pieces);
        return new Slices(store, pieces, content.isFramed());
    }

    private static void storeRun(List<Piece.InMemory> run, Appender appender, List<Piece> into) throws IOException {
        if (run.size() == 1 && run.get(0).size() <= INLINE_BYTES) {
            // A copy, so that a queue's window does not keep alive the block that this was cut from.
            Piece.InMemory tiny = run.get(0);
            byte[] bytes = Arrays.copyOfRange(tiny.bytes(), tiny.offset(), tiny.offset() + tiny.size());
            into.add(new Piece.InMemory(bytes, 0, bytes.length));
        } else if (!run.isEmpty()) {
            into.add(appender.append(run));
        }
        run.clear();
    }

    private <T> T append(long preferredSegment, Writing<T> writing) {
        try {
            Segment segment = store.lease(preferredSegment, written);
            boolean intact = false;
            try {
                Appender appender = new Appender(segment);
                T result = writing.with(appender);
                appender.flush();
                intact = true;
                return result;
            } finally {
                store.giveBack(segment, intact);
            }
        } catch (IOException e) {
            failure = new StorageException("Cannot write content to the data folder", e);
            throw failure;
        }
    }

    private interface Writing<T> {
        T with(Appender appender) throws IOException;
    }
}
