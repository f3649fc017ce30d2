package dev.millrace.compat.nifi;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.nifi.repository.schema.ComplexRecordField;
import org.apache.nifi.repository.schema.FieldMapRecord;
import org.apache.nifi.repository.schema.FieldType;
import org.apache.nifi.repository.schema.MapRecordField;
import org.apache.nifi.repository.schema.NamedValue;
import org.apache.nifi.repository.schema.RecordField;
import org.apache.nifi.repository.schema.RecordSchema;
import org.apache.nifi.repository.schema.Repetition;
import org.apache.nifi.repository.schema.SchemaRecordWriter;
import org.apache.nifi.repository.schema.SimpleRecordField;
import org.apache.nifi.repository.schema.UnionRecordField;
import org.apache.nifi.wali.SequentialAccessWriteAheadLog;
import org.wali.MinimalLockingWriteAheadLog;
import org.wali.SerDe;
import org.wali.SingletonSerDeFactory;
import org.wali.UpdateType;
import org.wali.WriteAheadRepository;

/** Lays out the folders of a stopped NiFi, with NiFi's own libraries. */
record StoppedNifi(Path home, int version) {
    private static final RecordField ACTION = field("Action", FieldType.STRING);
    private static final RecordField ID = field("Record ID", FieldType.LONG);
    private static final RecordField QUEUE = field("Queue Identifier", FieldType.STRING);
    private static final RecordField ATTRIBUTES = new MapRecordField(
            "Attributes", field("Name", FieldType.STRING), field("Value", FieldType.STRING), Repetition.EXACTLY_ONE);
    private static final RecordField CREATE =
            new ComplexRecordField("Create or Update", Repetition.EXACTLY_ONE, ACTION, ID, QUEUE, ATTRIBUTES);
    private static final RecordField UPDATE =
            new UnionRecordField("Repository Record Update", Repetition.EXACTLY_ONE, CREATE);
    private static final RecordSchema FLOWFILES = new RecordSchema(UPDATE);

    private interface Bytes {
        void write(DataOutputStream out) throws IOException;
    }

    private record Entry(Object id, Bytes bytes) {}

    private static RecordField field(String name, FieldType type) {
        return new SimpleRecordField(name, type, Repetition.EXACTLY_ONE);
    }

    /** Stores the state of one processor, over an older one that is in the log's snapshot. */
    @SuppressWarnings("deprecation")
    StoppedNifi state(String processor, Map<String, String> state) throws IOException {
        Files.createDirectories(home.resolve("conf"));
        Files.writeString(home.resolve("conf/nifi.properties"), "nifi.flowfile.repository.directory=./queues\n");
        Files.writeString(home.resolve("conf/state-management.xml"), """
                <stateManagement><local-provider><property name="Always Sync">false</property>
                <property name="Directory">./state/local</property></local-provider></stateManagement>""");
        Path folder = home.resolve("state/local");
        Encoder encoder = new Encoder(out -> {});
        WriteAheadRepository<Entry> log = version == 1
                ? new MinimalLockingWriteAheadLog<>(folder, 4, encoder, null)
                : new SequentialAccessWriteAheadLog<>(folder.toFile(), new SingletonSerDeFactory<>(encoder));
        log.recoverRecords();
        log.update(List.of(entry(processor, Map.of("listing.timestamp", "1"))), false);
        log.checkpoint();
        log.update(List.of(entry(processor, state)), false);
        log.shutdown();
        return this;
    }

    /** Queues a FlowFile for each file, in the connection that goes with it. */
    void queue(Map<Path, String> connections) throws IOException {
        WriteAheadRepository<Entry> log = new SequentialAccessWriteAheadLog<>(
                home.resolve("queues").toFile(), new SingletonSerDeFactory<>(new Encoder(FLOWFILES::writeTo)));
        log.recoverRecords();
        long id = 0;
        for (Path file : connections.keySet()) {
            var attributes = Map.of("absolute.path", file.getParent() + "/", "filename", file.getFileName() + "");
            var change = new FieldMapRecord(
                    Map.of(ACTION, "CREATE", ID, ++id, QUEUE, connections.get(file), ATTRIBUTES, attributes),
                    new RecordSchema(CREATE.getSubFields()));
            var update = new FieldMapRecord(Map.of(UPDATE, new NamedValue(CREATE.getFieldName(), change)), FLOWFILES);
            log.update(List.of(new Entry(id, out -> new SchemaRecordWriter().writeRecord(update, out))), false);
        }
        log.shutdown();
    }

    private static Entry entry(String processor, Map<String, String> state) {
        return new Entry(processor, out -> {
            out.writeUTF(processor);
            out.writeUTF("UPDATE");
            out.writeLong(0);
            out.writeInt(state.size());
            for (Map.Entry<String, String> each : state.entrySet()) {
                for (String text : List.of(each.getKey(), each.getValue())) {
                    out.writeBoolean(true);
                    out.writeUTF(text);
                }
            }
        });
    }

    private record Encoder(Bytes header) implements SerDe<Entry> {
        @Override
        public void writeHeader(DataOutputStream out) throws IOException {
            header.write(out);
        }

        @Override
        public void serializeEdit(Entry before, Entry after, DataOutputStream out) throws IOException {
            after.bytes().write(out);
        }

        @Override
        public void serializeRecord(Entry entry, DataOutputStream out) throws IOException {
            entry.bytes().write(out);
        }

        @Override
        public Entry deserializeEdit(DataInputStream in, Map<Object, Entry> current, int version) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Entry deserializeRecord(DataInputStream in, int version) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Object getRecordIdentifier(Entry entry) {
            return entry.id();
        }

        @Override
        public UpdateType getUpdateType(Entry entry) {
            return UpdateType.UPDATE;
        }

        @Override
        public String getLocation(Entry entry) {
            return null;
        }

        @Override
        public int getVersion() {
            return 0;
        }
    }
}
