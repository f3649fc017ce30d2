package dev.millrace.processors.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.api.Content;
import dev.millrace.api.DataException;
import dev.millrace.api.FlowFile;
import dev.millrace.processors.batch.MergeContent.Metadata;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;

/** Joins Avro data files block by block, without decoding a record. */
final class AvroFiles {
    private record Head(Schema schema, String codec, Map<String, String> metadata) {
        static Head of(DataFileStream<Object> file) {
            Map<String, String> metadata = new TreeMap<>();
            file.getMetaKeys().stream()
                    .filter(key -> !DataFileWriter.isReservedMeta(key))
                    .forEach(key -> metadata.put(key, new String(file.getMeta(key), ISO_8859_1)));
            String codec = Objects.requireNonNullElse(
                    file.getMetaString(DataFileConstants.CODEC), DataFileConstants.NULL_CODEC);
            return new Head(file.getSchema(), codec, metadata);
        }

        Optional<String> difference(Head first, Metadata rule) {
            if (!schema.equals(first.schema)) {
                return Optional.of("schema");
            }
            return metadata.keySet().stream()
                    .filter(key ->
                            rule == Metadata.SAME || (rule == Metadata.COMPATIBLE && first.metadata.containsKey(key)))
                    .filter(key -> !Objects.equals(metadata.get(key), first.metadata.get(key)))
                    .map(key -> "metadata '" + key + "'")
                    .findFirst();
        }
    }

    private AvroFiles() {}

    static Map<UUID, String> misfits(List<FlowFile> parts, Metadata rule) {
        Map<UUID, String> misfits = new HashMap<>();
        Head first = null;
        for (FlowFile part : parts) {
            try (InputStream in = part.content().open();
                    DataFileStream<Object> file = new DataFileStream<>(in, new GenericDatumReader<>())) {
                Head head = Head.of(file);
                requireWhole(part.content());
                first = first == null ? head : first;
                head.difference(first, rule)
                        .ifPresent(
                                what -> misfits.put(
                                        part.id(),
                                        "Its Avro " + what
                                                + " differs from that of the first in its bin. Set 'group-by', or use MergeRecord."));
            } catch (IOException | AvroRuntimeException e) {
                misfits.put(part.id(), "It is no whole Avro data file: " + e.getMessage());
            }
        }
        return misfits;
    }

    static void merge(List<FlowFile> parts, Metadata rule, OutputStream out) {
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
            for (int index = 0; index < parts.size(); index++) {
                try (DataFileStream<Object> file =
                        new DataFileStream<>(parts.get(index).content().open(), new GenericDatumReader<>())) {
                    if (index == 0) {
                        begin(Head.of(file), rule, writer, out);
                    }
                    writer.appendAllFrom(file, false);
                }
            }
        } catch (IOException | AvroRuntimeException e) {
            throw new DataException("An Avro file of this bin is damaged: " + e.getMessage(), e);
        }
    }

    private static void begin(Head head, Metadata rule, DataFileWriter<Object> writer, OutputStream out)
            throws IOException {
        if (rule != Metadata.NONE) {
            head.metadata().forEach((key, value) -> writer.setMeta(key, value.getBytes(ISO_8859_1)));
        }
        writer.setCodec(CodecFactory.fromString(head.codec())).create(head.schema(), out);
    }

    /** The library takes a file that is cut inside a block for one that ends before it. A whole one ends in its marker. */
    private static void requireWhole(Content content) throws IOException {
        try (InputStream in = content.open()) {
            Decoder header = DecoderFactory.get().directBinaryDecoder(in, null);
            header.skipFixed(DataFileConstants.MAGIC.length);
            for (long entries = header.readMapStart(); entries > 0; entries = header.mapNext()) {
                for (long field = 0; field < 2 * entries; field++) {
                    header.skipBytes();
                }
            }
            int size = DataFileConstants.SYNC_SIZE;
            try (InputStream end = content.slice(content.size() - size, size).open()) {
                if (!Arrays.equals(in.readNBytes(size), end.readAllBytes())) {
                    throw new EOFException("it is cut short.");
                }
            }
        }
    }
}
