package dev.millrace.api.record;

import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.UnavailableException;
import java.util.Optional;

/** A service that finds one record by its key. */
public interface Lookup {
    /**
     * Starts the lookups of one FlowFile. This and the session throw {@link UnavailableException} during an outage,
     * and {@link DataException} for a fault that will not pass.
     */
    Session open(Expression.Scope attributes);

    /** The lookups of one FlowFile, on one thread. */
    interface Session extends AutoCloseable {
        /** The schema of what is found. */
        Schema schema();

        /** The record of a key. It may be shared with others, so do not change it. */
        Optional<Row> find(Object key);

        @Override
        void close();
    }
}
