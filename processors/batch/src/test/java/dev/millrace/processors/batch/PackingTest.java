package dev.millrace.processors.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Captured;
import dev.millrace.testkit.Harness;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.TestFlow;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class PackingTest {
    @Test
    void whatIsPackedUnpacksToTheSameInEveryFormat(@TempDir Path data) {
        List<String> archives = List.of("tar", "zip", "flowfile-v2", "flowfile-v3");
        List<String> codecs =
                List.of("gzip", "deflate", "bzip2", "xz", "lzma", "zstd", "lz4", "snappy", "snappy-framed");
        StringBuilder yaml = new StringBuilder("processors:\n  in: {type: Inject}\n");
        for (String codec : codecs) {
            yaml.append("""
                    pack-C: {type: MergeContent, from: in, format: A, min-count: 2}
                    shrink-C: {type: CompressContent, from: pack-C.merged, format: C}
                    grow-C: {type: CompressContent, from: shrink-C, format: C, mode: decompress}
                    unpack-C: {type: UnpackContent, from: grow-C, format: A}
                    C: {type: Capture, from: unpack-C}
                    """.replaceAll("\\bC\\b", codec)
                    .replaceAll("\\bA\\b", archives.get(codecs.indexOf(codec) % archives.size()))
                    .indent(2));
        }
        byte[] noise = new byte[100_000];
        new Random(3).nextBytes(noise);
        String longName = "é".repeat(150);

        try (TestFlow flow = TestFlow.of(yaml.toString(), data)
                .enqueue("in", noise, Map.of("filename", longName))
                .enqueue("in", new byte[0], Map.of("filename", "empty"))
                .start()
                .awaitIdle()) {
            for (String codec : codecs) {
                assertThat(flow.captured(codec))
                        .as(codec)
                        .extracting(Captured::bytes)
                        .containsExactly(noise, new byte[0]);
                assertThat(flow.captured(codec))
                        .extracting(each -> each.attributes().get("filename"))
                        .containsExactly(longName, "empty");
            }
        }
    }

    @Test
    void aBombStopsAtTheRatio() throws IOException {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(member)) {
            out.write(new byte[1 << 20]);
        }
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        for (int copy = 0; copy < 100; copy++) {
            member.writeTo(bomb);
        }

        assertThat(causes(Harness.of(CompressContent.class, "{mode: decompress, max-ratio: 100}")
                        .enqueue(bomb.toByteArray())
                        .run()))
                .containsExactly("It unpacks to more than 100 times its size. If that is meant, raise 'max-ratio'.");
    }

    @Test
    void anArchiveBeyondALimitOrWithABadNameGivesNoFileAtAll() throws IOException {
        byte[] damaged = zip(10, "a");
        damaged[14] ^= 1;
        damaged[new String(damaged, ISO_8859_1).indexOf("PK\1\2") + 16] ^= 1;
        Harness harness = Harness.of(UnpackContent.class, "{format: zip, max-size: 1 KB, max-files: 3}")
                .enqueue(zip(600, "a", "b"))
                .enqueue(zip(1, "a", "b", "c", "d"))
                .enqueue(damaged);
        List<String> names = List.of("../a", "a/../../b", "/a", "a\\..\\..\\b", "C:\\a", "a/..");
        for (String name : names) {
            harness.enqueue(zip(1, "good", name));
        }

        Outcome outcome = harness.run();

        assertThat(outcome.flowFiles("success")).isEmpty();
        assertThat(causes(outcome).subList(0, 3))
                .containsExactly(
                        "It unpacks to more than 1 KB. If that is meant, raise 'max-size'.",
                        "It would give more than 3 FlowFiles. Raise 'max-files'.",
                        "The content cannot be read as zip: 'a' fails its checksum.");
        assertThat(causes(outcome).stream().skip(3))
                .hasSameSizeAs(names)
                .allMatch(cause -> cause.contains("could lead out of a folder"));
    }

    private static byte[] zip(int size, String... names) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (String name : names) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(new byte[size]);
            }
        }
        return bytes.toByteArray();
    }

    private static List<String> causes(Outcome outcome) {
        return outcome.flowFiles("failure").stream()
                .map(each -> each.attributes().get("failure.cause"))
                .toList();
    }
}
