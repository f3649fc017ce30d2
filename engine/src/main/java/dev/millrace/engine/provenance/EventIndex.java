package dev.millrace.engine.provenance;

import dev.millrace.engine.storage.Decoder;
import dev.millrace.engine.storage.Encoder;
import dev.millrace.engine.storage.History;
import dev.millrace.engine.storage.KeyValueStore.Change;
import dev.millrace.engine.store.Outbox;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;

/**
 * Says which commits have events with a term. It is cut into pages by commit, so it is written once and in key order,
 * costs no write for each event, and is dropped in bulk with its events.
 *
 * <p>Invariant: the stored pages cover all events up to some commit, without a gap. A page is one atomic write, after its
 * events are durable. A crash loses the open page, which is made again from the events.
 */
final class EventIndex implements AutoCloseable {
    private static final byte[] PAGES = {'I'};

    /** Sorts after all buckets of its page. */
    private static final int HEADER = 1 << 16;

    private final History store;
    private final List<Page> pages = new ArrayList<>();
    private OpenPage open = new OpenPage(List.of());

    /** Takes over a store. */
    EventIndex(History store) {
        this.store = store;
        try {
            boolean found = loadPageUpTo(Long.MAX_VALUE);
            while (found) {
                found = loadPageUpTo(pages.get(pages.size() - 1).first() - 1);
            }
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
        Collections.reverse(pages);
    }

    /** Indexes the events that are new, until it is told to stop. */
    synchronized void update(History events, List<String> attributes, BooleanSupplier stop) {
        if (!open.attributes().equals(attributes)) {
            open = new OpenPage(attributes);
        }
        long stored = pages.isEmpty() ? 0 : pages.get(pages.size() - 1).last();
        events.scan(Outbox.prefix(), Outbox.key((open.isEmpty() ? stored : open.last()) + 1), (key, value) -> {
            if (!open.hasRoomFor(Outbox.commitOf(key))) {
                write(open.snapshot());
                open = new OpenPage(attributes);
            }
            open.add(Outbox.commitOf(key), value);
            return !stop.getAsBoolean();
        });
    }

    /** All pages, oldest first. They can be read while the index grows. */
    synchronized List<Page> pages() {
        List<Page> all = new ArrayList<>(pages);
        if (!open.isEmpty()) {
            all.add(open.snapshot());
        }
        return all;
    }

    /** Drops the pages that have only earlier commits. */
    synchronized void dropBefore(long commit) {
        if (!pages.isEmpty() && pages.get(0).last() < commit) {
            store.drop(PAGES, key(commit, 0));
            pages.removeIf(page -> page.last() < commit);
        }
    }

    void flush() {
        store.flush();
    }

    @Override
    public void close() {
        store.close();
    }

    private void write(Page page) {
        Map<Integer, Encoder> values = new TreeMap<>();
        int previous = 0;
        Encoder bucket = new Encoder();
        for (long posting : page.buckets().apply(0)) {
            int term = Page.termOf(posting);
            if (values.isEmpty() || Page.bucketOf(term) != Page.bucketOf(previous)) {
                bucket = new Encoder();
                values.put(Page.bucketOf(term), bucket);
                previous = 0;
            }
            bucket.number((long) term - previous).number(Page.distanceOf(posting));
            previous = term;
        }
        Encoder header = new Encoder().number(page.first()).number(page.last());
        header.number(page.earliest()).number(page.latest());
        page.attributes().forEach(header::text);
        values.put(HEADER, header);
        List<Change> changes = new ArrayList<>();
        values.forEach((part, value) -> changes.add(new Change(key(page.last(), part), value.toBytes())));
        store.write(changes);
        pages.add(storedPage(header.toBytes()));
    }

    private boolean loadPageUpTo(long commit) {
        int known = pages.size();
        store.scanBack(PAGES, key(commit, HEADER), (key, value) -> !pages.add(storedPage(value)));
        return pages.size() > known;
    }

    private Page storedPage(byte[] header) {
        Decoder in = new Decoder(header);
        long first = in.number();
        long last = in.number();
        long earliest = in.number();
        long latest = in.number();
        List<String> attributes = new ArrayList<>();
        while (in.hasMore()) {
            attributes.add(in.text());
        }
        return new Page(first, last, earliest, latest, attributes, bucket -> read(key(last, bucket)));
    }

    private long[] read(byte[] bucket) {
        LongStream.Builder postings = LongStream.builder();
        store.scan(bucket, (key, value) -> {
            Decoder in = new Decoder(value);
            int term = 0;
            while (in.hasMore()) {
                term += in.count();
                postings.add(Page.posting(term, in.number()));
            }
            return false;
        });
        return postings.build().toArray();
    }

    private static byte[] key(long lastCommit, int part) {
        return new Encoder()
                .raw(PAGES, 0, PAGES.length)
                .fixed(lastCommit)
                .fixed(part)
                .toBytes();
    }
}
