package dev.millrace.api.record;

import dev.millrace.api.DataException;
import java.io.IOException;

/** A service that reads one format. */
public interface RecordReader {
    /** Starts to read. It throws {@link DataException} if the input as a whole is unreadable or has no schema. */
    Rows open(RecordInput input) throws IOException;

    /**
     * Reads the same records, one for one, without the schema that the reader was given: with every field that they
     * have, and no value converted. That shows why a record does not fit.
     */
    default Rows openAsWritten(RecordInput input) throws IOException {
        return open(input);
    }

    /** Whether the format tells a number or a boolean from text, as JSON does and CSV does not. */
    default boolean hasTypes() {
        return true;
    }
}
