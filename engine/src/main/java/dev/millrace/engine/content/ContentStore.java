package dev.millrace.engine.content;

import dev.millrace.api.DataException;
import dev.millrace.api.Log;
import dev.millrace.engine.storage.SegmentFiles;
import dev.millrace.engine.storage.StorageException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps account of the segments.
 *
 * <p>Invariant: every byte that a durable commit refers to is synced, in a file whose name is synced. The committer
 * calls {@link #sync} before it writes a commit, and a segment is retired only once the commit that freed it is durable.
 * A crash in between leaves bytes or whole segments that nothing refers to; {@link #recover} retires such segments. A
 * segment is never appended to after a restart or a failed write, so a torn tail is never in the way.
 */
public final class ContentStore implements AutoCloseable {
    /** Small enough that one live FlowFile pins little, large enough that making files costs nothing. */
    public static final long DEFAULT_SEGMENT_BYTES = 16 << 20;

    private final SegmentFiles files;
    private final long segmentBytes;
    private final Log log;
    private final Map<Long, Segment> segments = new HashMap<>();
    private final Deque<Segment> idle = new ArrayDeque<>();
    private final Set<Long> damaged = ConcurrentHashMap.newKeySet();
    private long nextId = 1;
    private long durableCommit;
    private boolean closed;

    /** How much of a segment is in use. This is what a commit stores about it. */
    public record Usage(long segment, long liveBytes, long neededLength) {}

    /** A segment that is mostly waste. */
    public record Sparse(long segment, long liveBytes, long length) {}

    public ContentStore(SegmentFiles files, long segmentBytes, Log log) {
        this.files = files;
        this.segmentBytes = segmentBytes;
        this.log = log;
    }

    /** Takes up the stored account, retires the segments that are not in it, and names any that are too short. */
    public synchronized void recover(List<Usage> stored, long firstUnusedId) {
        try {
            Map<Long, Long> lengths = new HashMap<>(files.list());
            nextId = lengths.keySet().stream().map(id -> id + 1).reduce(Math.max(1, firstUnusedId), Math::max);
            for (Usage usage : stored) {
                Segment segment = new Segment(usage.segment());
                segment.liveBytes = usage.liveBytes();
                segment.neededLength = usage.neededLength();
                segments.put(segment.id, segment);
                long length = Optional.ofNullable(lengths.remove(segment.id)).orElse(0L);
                segment.length = length;
                if (length < usage.neededLength()) {
                    damaged.add(segment.id);
                    log.error(files.describe(segment.id) + " is damaged: it has " + length + " bytes, but "
                            + usage.neededLength() + " were written. FlowFiles that need the rest will go to failure.");
                }
            }
            for (long unused : lengths.keySet()) {
                // No durable event knows a later id, and it may be given out again.
                if (unused < firstUnusedId) {
                    files.retire(unused);
                } else {
                    files.delete(unused);
                }
            }
        } catch (IOException e) {
            throw new StorageException("Cannot tidy the content folder", e);
        }
    }

    public synchronized long firstUnusedId() {
        return nextId;
    }

    /** Books what a commit adds to and removes from the queues, and returns the new usage of those segments. */
    public synchronized List<Usage> book(long commit, List<Slices> added, List<Slices> removed) {
        for (Slices content : added) {
            content.forEachStored(piece -> require(piece.segment()));
        }
        Set<Segment> changed = new LinkedHashSet<>();
        for (Slices content : added) {
            content.forEachStored(piece -> {
                Segment segment = require(piece.segment());
                segment.liveBytes += piece.length();
                segment.neededLength = Math.max(segment.neededLength, piece.end());
                changed.add(segment);
            });
        }
        for (Slices content : removed) {
            content.forEachStored(piece -> {
                Segment segment = require(piece.segment());
                segment.liveBytes -= piece.length();
                changed.add(segment);
            });
        }
        List<Usage> usages = new ArrayList<>();
        for (Segment segment : changed) {
            segment.lastCommit = commit;
            usages.add(new Usage(segment.id, segment.liveBytes, segment.neededLength));
        }
        return usages;
    }

    /** Syncs all that these units of work have written, and the names of new segments. */
    public void sync(Collection<Scratch> work) {
        Set<Segment> written = new LinkedHashSet<>();
        work.forEach(scratch -> written.addAll(scratch.written()));
        try {
            for (Segment segment : written) {
                output(segment).sync();
            }
            if (written.stream().anyMatch(segment -> !segment.nameSynced)) {
                files.syncNames();
                written.forEach(segment -> segment.nameSynced = true);
            }
        } catch (IOException e) {
            throw new StorageException("Cannot sync content", e);
        }
    }

    /** Reclaims the segments that commits up to this one have freed. */
    public void reclaim(long commit, Collection<Usage> changed) {
        List<Segment> candidates = new ArrayList<>();
        synchronized (this) {
            durableCommit = commit;
            for (Usage usage : changed) {
                Optional.ofNullable(segments.get(usage.segment())).ifPresent(candidates::add);
            }
        }
        candidates.forEach(this::tidy);
    }

    /** How many bytes of each segment FlowFiles need. */
    public synchronized Map<Long, Long> liveBytes() {
        Map<Long, Long> live = new HashMap<>();
        segments.values().forEach(segment -> live.put(segment.id, segment.liveBytes));
        return live;
    }

    /** The segments that nothing more is written to, and of which FlowFiles need less than half. */
    public synchronized List<Sparse> sparse() {
        return segments.values().stream()
                .filter(segment -> segment.sealed && segment.writers == 0 && !damaged.contains(segment.id))
                .filter(segment -> segment.liveBytes > 0 && segment.liveBytes < segment.length / 2)
                .map(segment -> new Sparse(segment.id, segment.liveBytes, segment.length))
                .toList();
    }

    /** Ends the segments that nobody has written to for so long, so that they can be retired or compacted. */
    public void sealIdle(Duration unusedFor) {
        List<Segment> ended;
        synchronized (this) {
            long now = System.nanoTime();
            ended = idle.stream()
                    .filter(segment -> now - segment.idleSince >= unusedFor.toNanos())
                    .toList();
            ended.forEach(segment -> segment.sealed = true);
            idle.removeAll(ended);
        }
        ended.forEach(this::tidy);
    }

    /** Closes every file, and retires the segments that hold nothing. */
    @Override
    public void close() {
        List<Segment> all;
        synchronized (this) {
            all = List.copyOf(segments.values());
            all.forEach(segment -> segment.sealed = true);
            idle.clear();
        }
        all.forEach(this::tidy);
        synchronized (this) {
            closed = true;
        }
        all.forEach(this::closeOutput);
    }

    /** Gives one appender the sole use of a segment's end, the preferred one if that is free. */
    synchronized Segment lease(long preferred, Set<Segment> written) throws IOException {
        if (closed) {
            throw new IOException("the content store is closed");
        }
        Segment segment = segments.get(preferred);
        if (segment == null || !idle.remove(segment)) {
            segment = idle.poll();
        }
        if (segment == null) {
            segment = new Segment(nextId++);
            segment.output = files.create(segment.id);
            segment.sealed = false;
            segments.put(segment.id, segment);
        }
        if (written.add(segment)) {
            segment.writers++;
        }
        return segment;
    }

    synchronized void giveBack(Segment segment, boolean intact) {
        if (intact && segment.length < segmentBytes) {
            segment.idleSince = System.nanoTime();
            idle.push(segment);
        } else {
            segment.sealed = true;
        }
    }

    void release(Set<Segment> written) {
        synchronized (this) {
            written.forEach(segment -> segment.writers--);
        }
        written.forEach(this::tidy);
    }

    SegmentFiles files() {
        return files;
    }

    static SegmentFiles.Output output(Segment segment) throws IOException {
        SegmentFiles.Output output = segment.output;
        if (output == null) {
            throw new IOException("the content store is closed");
        }
        return output;
    }

    DataException reportDamage(long segment, long position) {
        synchronized (this) {
            if (segments.containsKey(segment)) {
                damaged.add(segment);
            }
        }
        return new DataException(
                "Its content is damaged: " + files.describe(segment) + " is cut short or altered at byte " + position
                        + ". Restore that file and retry the FlowFile, or drop it and send its data again.");
    }

    /** Whether damage has been met anywhere in a segment. */
    boolean isDamaged(long segment) {
        return !damaged.isEmpty() && damaged.contains(segment);
    }

    private Segment require(long id) {
        Segment segment = segments.get(id);
        if (segment == null) {
            throw new IllegalStateException("Content was used after the transaction that obtained it had ended.");
        }
        return segment;
    }

    private void tidy(Segment segment) {
        boolean unused;
        synchronized (this) {
            if (closed || !segment.sealed || segment.writers > 0) {
                return;
            }
            unused = segment.liveBytes == 0
                    && segment.lastCommit <= durableCommit
                    && segments.remove(segment.id) != null;
        }
        closeOutput(segment);
        if (unused) {
            damaged.remove(segment.id);
            try {
                files.retire(segment.id);
            } catch (IOException e) {
                log.warn("Cannot delete " + files.describe(segment.id) + " until the next start: " + e.getMessage());
            }
        }
    }

    private void closeOutput(Segment segment) {
        SegmentFiles.Output output = segment.output;
        segment.output = null;
        try {
            if (output != null) {
                output.close();
            }
        } catch (IOException e) {
            log.warn("Cannot close " + files.describe(segment.id) + ": " + e.getMessage());
        }
    }
}
