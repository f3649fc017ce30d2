package dev.millrace.engine.cluster;

import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A FlowFile on its way to another node. */
public interface Parcel {
    @Nullable
    String attribute(String name);

    /** The number of bytes that {@link #open()} gives. */
    long size();

    /** The FlowFile as a stream, which only an {@link Inbox} can make sense of. */
    InputStream open();
}
