package dev.millrace.engine.cluster;

import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Sends one node's FlowFiles over one crossing. After a call has thrown, it is good only for closing. */
public interface Sender extends AutoCloseable {
    /** The last FlowFile of a batch, and its place in the node's queue. */
    record Mark(long sequence, UUID id) {}

    /** The mark of the last batch that earlier senders got through. None of theirs can get through any more. */
    Optional<Mark> lastMark();

    /** Sends a batch and its mark, all or nothing. */
    void send(List<Parcel> parcels, Mark mark);

    @Override
    void close();
}
