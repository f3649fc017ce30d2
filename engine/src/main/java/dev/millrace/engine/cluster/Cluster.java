package dev.millrace.engine.cluster;

import java.util.Optional;

/** The engine's port to other nodes. The engine decides what is safe, and the port only agrees and carries. */
@FunctionalInterface
public interface Cluster {
    /** One node alone, on which every source runs and every connection is local. */
    Cluster LOCAL = host -> Optional.empty();

    /** Makes a running flow a member, without waiting for anybody. A flow that is recovered joins again. */
    Optional<Peers> join(Host host);
}
