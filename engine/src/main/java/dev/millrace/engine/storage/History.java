package dev.millrace.engine.storage;

/** A store whose keys are written in rising order, and whose oldest entries are dropped in bulk. */
public interface History extends KeyValueStore {
    /** Visits the keys that have the prefix, downwards from the last that is at most {@code from}. */
    void scanBack(byte[] prefix, byte[] from, Visitor visitor);

    /** Deletes the keys from one up to just before another, and frees their room. */
    void drop(byte[] from, byte[] to);

    /** Compresses recent writes, so that the store takes no more room than it needs. */
    void flush();
}
