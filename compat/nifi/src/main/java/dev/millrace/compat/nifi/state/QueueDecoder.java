package dev.millrace.compat.nifi.state;

import dev.millrace.compat.nifi.state.Logs.Change;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.apache.nifi.repository.schema.NoOpFieldCache;
import org.apache.nifi.repository.schema.Record;
import org.apache.nifi.repository.schema.RecordIterator;
import org.apache.nifi.repository.schema.RecordSchema;
import org.apache.nifi.repository.schema.SchemaRecordReader;
import org.jspecify.annotations.Nullable;
import org.wali.UpdateType;

/** Reads from the FlowFile repository where each FlowFile waits. */
final class QueueDecoder extends Logs.Decoder<QueueDecoder.Queued> {
    /** @param file the path in its attributes, or nothing */
    record Queued(String connection, String file) {}

    private @Nullable SchemaRecordReader reader;

    /** The changes of a large commit are in a file of their own, which one entry of the log names. */
    private @Nullable RecordIterator pending;

    @Override
    public void readHeader(DataInputStream in) throws IOException {
        reader = SchemaRecordReader.fromSchema(RecordSchema.readFrom(in), new NoOpFieldCache());
    }

    @Override
    public boolean isMoreInExternalFile() throws IOException {
        return pending != null && pending.isNext();
    }

    @Override
    public Change<Queued> deserializeRecord(DataInputStream in, int version) throws IOException {
        if (!isMoreInExternalFile()) {
            close();
            pending = Objects.requireNonNull(reader).readRecords(in);
        }
        if (pending == null) {
            throw new EOFException();
        }
        Record change = (Record) pending.next().getFieldValue("Repository Record Update");
        String action = (String) change.getFieldValue("Action");
        String file = change.getFieldValue("Attributes") instanceof Map<?, ?> attributes
                        && attributes.get("absolute.path") instanceof String folder
                ? folder.replaceFirst("/?$", "/") + attributes.get("filename")
                : "";
        return new Change<>(
                change.getFieldValue("Record ID"),
                action.equals("CONTENTMISSING") ? UpdateType.DELETE : UpdateType.valueOf(action),
                new Queued(Objects.toString(change.getFieldValue("Queue Identifier"), ""), file),
                Objects.toString(change.getFieldValue("Swap Location"), ""));
    }

    @Override
    public void close() throws IOException {
        if (pending != null) {
            pending.close();
            pending = null;
        }
    }
}
