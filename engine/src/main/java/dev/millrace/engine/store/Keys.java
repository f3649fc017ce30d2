package dev.millrace.engine.store;

import dev.millrace.engine.storage.Decoder;
import dev.millrace.engine.storage.Encoder;
import java.nio.ByteBuffer;

/** The keys of stored formats 1 and 2. The first byte says what a key holds; docs/architecture.md has the table. */
final class Keys {
    static final long FORMAT_VERSION = 2;

    /** The format version, then the last commit, sequence and segment id. */
    static final byte[] HEAD = {'H'};

    static final byte[] QUEUE_SIZES = {'C'};
    static final byte[] OUTBOX = {'O'};
    static final byte[] SEGMENTS = {'S'};
    static final byte[] STATE = {'T'};
    private static final byte[] ENTRIES = {'Q'};

    private Keys() {}

    static byte[] queueSize(QueueName queue) {
        return named(QUEUE_SIZES, queue).toBytes();
    }

    static QueueName queueOfSize(byte[] key) {
        Decoder in = new Decoder(key, 1);
        return new QueueName(in.text(), QueueName.Kind.values()[in.count()], in.text());
    }

    static byte[] entries(QueueName queue) {
        return named(ENTRIES, queue).toBytes();
    }

    static byte[] entry(byte[] queuePrefix, long rank, long sequence) {
        return ByteBuffer.allocate(queuePrefix.length + 2 * Long.BYTES)
                .put(queuePrefix)
                .putLong(rank)
                .putLong(sequence)
                .array();
    }

    static byte[] outbox(long commit) {
        return start(OUTBOX).fixed(commit).toBytes();
    }

    static byte[] segment(long id) {
        return start(SEGMENTS).fixed(id).toBytes();
    }

    static byte[] state(StateKey key) {
        return start(STATE)
                .text(key.owner())
                .number(key.table().ordinal())
                .text(key.name())
                .toBytes();
    }

    static StateKey stateOf(byte[] key) {
        Decoder in = new Decoder(key, 1);
        return new StateKey(in.text(), StateKey.Table.values()[in.count()], in.text());
    }

    /** The number in an outbox or segment key. */
    static long numberOf(byte[] key) {
        return new Decoder(key, 1).fixed();
    }

    private static Encoder named(byte[] kind, QueueName queue) {
        return start(kind).text(queue.owner()).number(queue.kind().ordinal()).text(queue.detail());
    }

    private static Encoder start(byte[] prefix) {
        return new Encoder().raw(prefix, 0, prefix.length);
    }
}
