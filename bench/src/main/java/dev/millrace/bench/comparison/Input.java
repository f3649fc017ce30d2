package dev.millrace.bench.comparison;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/**
 * A FlowFile of a case. It is written as its text, or as a mapping with {@code attributes} and {@code text}, {@code
 * zip} or {@code tar}. Then {@code avro} or {@code package}, {@code compress}, {@code times} and {@code cut} change the bytes in that order.
 */
record Input(byte[] bytes, Map<String, String> attributes) {
    private static final String MARK = "NiFiFF3";
    private static final long TIME = 1_700_000_000_000L;

    static Input of(JsonNode spec) {
        Map<String, String> attributes = new TreeMap<>(Map.of("filename", "in", "path", "./"));
        attributes.putAll(Case.texts(spec.path("attributes")));
        try {
            return new Input(bytes(spec), attributes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** In NiFi's package, which carries the attributes along. */
    byte[] packaged(Map<String, String> more) throws IOException {
        Map<String, String> all = new TreeMap<>(attributes);
        all.putAll(more);
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(buffer);
        out.writeBytes(MARK);
        out.writeShort(all.size());
        for (String text : all.entrySet().stream()
                .flatMap(each -> Stream.of(each.getKey(), each.getValue()))
                .toList()) {
            out.writeShort(text.getBytes(UTF_8).length);
            out.write(text.getBytes(UTF_8));
        }
        out.writeLong(bytes.length);
        out.write(bytes);
        return buffer.toByteArray();
    }

    private static byte[] bytes(JsonNode spec) throws IOException {
        String text = spec.isTextual() ? spec.asText() : spec.path("text").asText("");
        byte[] bytes = text.getBytes(Charset.forName(spec.path("charset").asText("UTF-8")));
        if (spec.has("zip")) {
            bytes = zip(Case.texts(spec.get("zip")));
        } else if (spec.has("tar")) {
            bytes = tar(Case.texts(spec.get("tar")));
        } else if (spec.has("avro")) {
            bytes = avro(spec.get("avro").asText(), text);
        } else if (spec.has("package")) {
            bytes = new Input(bytes, Case.texts(spec.get("package"))).packaged(Map.of());
            bytes = Arrays.copyOfRange(bytes, spec.path("version").asInt(3) == 2 ? MARK.length() : 0, bytes.length);
        }
        if (spec.has("compress")) {
            ByteArrayOutputStream buffer = new ByteArrayOutputStream();
            try (OutputStream out = new CompressorStreamFactory()
                    .createCompressorOutputStream(spec.get("compress").asText(), buffer)) {
                out.write(bytes);
            }
            bytes = buffer.toByteArray();
        }
        bytes = new String(bytes, ISO_8859_1)
                .repeat(spec.path("times").asInt(1))
                .getBytes(ISO_8859_1);
        return Arrays.copyOf(bytes, bytes.length - spec.path("cut").asInt(0));
    }

    private static byte[] zip(Map<String, String> files) throws IOException {
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(buffer)) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue().getBytes(UTF_8));
            }
        }
        return buffer.toByteArray();
    }

    private static byte[] tar(Map<String, String> files) throws IOException {
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(buffer, UTF_8.name())) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                byte[] content = file.getValue().getBytes(UTF_8);
                TarArchiveEntry entry = new TarArchiveEntry(file.getKey(), true);
                entry.setSize(content.length);
                entry.setModTime(TIME);
                entry.setNames("etl", "staff");
                tar.putArchiveEntry(entry);
                tar.write(content);
                tar.closeArchiveEntry();
            }
        }
        return buffer.toByteArray();
    }

    /** A record for each line, with one field of that name. */
    private static byte[] avro(String field, String lines) throws IOException {
        Schema schema =
                SchemaBuilder.record("row").fields().requiredString(field).endRecord();
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>()).create(schema, buffer)) {
            for (String line : lines.lines().toList()) {
                writer.append(new GenericRecordBuilder(schema).set(field, line).build());
            }
        }
        return buffer.toByteArray();
    }
}
