package dev.millrace.bench.comparison;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/** Shows content as text. A format whose bytes differ from one writing to the next is shown by what it holds. */
final class Views {
    private static final ObjectMapper SORTED = JsonMapper.builder()
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .build();

    private Views() {}

    /** The view is {@code text}, {@code json}, {@code archive}, {@code avro}, or a compression of Commons Compress. */
    static String show(byte[] bytes, String view) {
        InputStream in = new ByteArrayInputStream(bytes);
        try {
            return switch (view) {
                case "text" -> text(bytes);
                case "json" -> SORTED.writeValueAsString(SORTED.readValue(in, Object.class));
                case "archive" -> archive(in);
                case "avro" -> avro(in);
                default ->
                    view + ": "
                            + text(new CompressorStreamFactory()
                                    .createCompressorInputStream(view, in)
                                    .readAllBytes());
            };
        } catch (IOException e) {
            return "no " + view + ": " + text(bytes);
        }
    }

    private static String text(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        if (Arrays.equals(text.getBytes(UTF_8), bytes) && text.indexOf('\0') < 0) {
            return text;
        }
        return bytes.length > 64
                ? bytes.length + " bytes"
                : "hex " + HexFormat.of().formatHex(bytes);
    }

    private static String archive(InputStream in) throws IOException {
        StringBuilder shown = new StringBuilder(ArchiveStreamFactory.detect(in));
        try (ArchiveInputStream<? extends ArchiveEntry> archive =
                new ArchiveStreamFactory(UTF_8.name()).createArchiveInputStream(in)) {
            for (ArchiveEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
                shown.append(" ").append(entry.getName()).append("=").append(text(archive.readAllBytes()));
            }
        }
        return shown.toString();
    }

    private static String avro(InputStream in) throws IOException {
        StringBuilder shown = new StringBuilder("avro");
        try (DataFileStream<Object> records = new DataFileStream<>(in, new GenericDatumReader<>())) {
            records.forEach(record -> shown.append(" ").append(record));
        }
        return shown.toString();
    }
}
