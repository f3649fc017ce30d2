package dev.millrace.server.flow;

import java.io.IOException;
import java.util.Optional;

/** Where a flow's revisions are kept. They are numbered from 1, never change, and hold no secret. */
public interface RevisionStore {
    /** The highest number, or 0. */
    long latest() throws IOException;

    Optional<RevisionText> get(long number) throws IOException;

    /** Returns once the revision is durable. */
    void add(RevisionText revision) throws IOException;
}
