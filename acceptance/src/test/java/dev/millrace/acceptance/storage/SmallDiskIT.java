package dev.millrace.acceptance.storage;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.acceptance.Millrace;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real process, with its data folder on a small tmpfs. The mount is in a namespace that ends with the process. */
final class SmallDiskIT {
    private static final int MB = 1 << 20;
    private static final int DISK_MB = Millrace.LONG ? 512 : 64;
    private static final int FILE_MB = 8;
    private static final int LINE_BYTES = 1024;
    private static final String PAUSE = "so sources wait";

    private static final String FLOW = """
            processors:
              read: {type: SpoolFiles, directory: incoming, when-done: delete, order: name, quiet-period: 0s, every: 20ms}
              store:
                type: RollFiles
                from: {processor: read, max-size: 4 MB}
                directory: out
                roll-size: %d MB
                roll-idle: 200ms
            """.formatted(FILE_MB);

    @TempDir
    Path folder;

    private final CRC32C written = new CRC32C();
    private int files;

    @Test
    void takesTenTimesItsSizeWithNoPauseAndOutlivesBeingFilledFromOutside() throws Exception {
        assumeTrue(
                new ProcessBuilder("unshare", "-Urm", "true").start().waitFor() == 0,
                "This system allows no mount namespace.");
        Files.writeString(folder.resolve("flow.yaml"), FLOW);
        for (String name : List.of("disk", "incoming", "out")) {
            Files.createDirectory(folder.resolve(name));
        }
        String mount = "echo $$ >pid && mount -t tmpfs -o size=" + DISK_MB + "m tmpfs disk && exec \"$@\"";
        try (Millrace.Running node = Millrace.in(folder)
                .under("unshare", "-Urm", "sh", "-c", mount, "sh")
                .start("run", "flow.yaml", "--data", "disk/data", "--no-web", "--set", "storage.archive.max-share=30%")
                .awaitLog("Running ")) {
            String pid = Files.readString(folder.resolve("pid")).strip();
            Path disk = Path.of("/proc", pid, "cwd", "disk");
            Path archive = disk.resolve("data/content/archive");
            assertThat(disk.toFile().getTotalSpace()).isEqualTo((long) DISK_MB * MB);

            feed(10 * DISK_MB);
            awaitDelivery(node);
            assertThat(node.log()).doesNotContain(PAUSE, "ERROR", "WARN");
            // A segment enters the archive a moment before the oldest leaves it.
            node.awaitThat("an archive within its share", () -> {
                long bytes = bytesIn(archive);
                return bytes >= DISK_MB * MB / 10L && bytes <= DISK_MB * MB * 3L / 10;
            });

            // The disk fills while data flows, and what the archive gives up is taken too.
            feed(DISK_MB);
            node.awaitThat("a full disk", () -> fill(disk.resolve("filler")) && bytesIn(archive) == 0);
            feed(FILE_MB);
            node.awaitThat("a pause", () -> {
                fill(disk.resolve("filler"));
                return node.log().contains(PAUSE) || node.log().contains("This is tried again");
            });
            assertThat(bytesIn(folder.resolve("incoming"))).isPositive();

            Files.delete(disk.resolve("filler"));
            awaitDelivery(node);
            assertThat(node.stop().status()).isZero();
        }
        assertThat(bytesIn(folder.resolve("out"))).isEqualTo((long) files * FILE_MB * MB);
        assertThat(checksum(folder.resolve("out"))).isEqualTo(written.getValue());
    }

    /** Adds files in which every line has a number of its own. */
    private void feed(int megabytes) throws IOException {
        byte[] bytes = new byte[FILE_MB * MB];
        Arrays.fill(bytes, (byte) '.');
        for (int left = megabytes / FILE_MB; left > 0; left--) {
            for (int at = 0; at < bytes.length; at += LINE_BYTES) {
                byte[] number = Long.toString((long) files * bytes.length + at).getBytes(US_ASCII);
                System.arraycopy(number, 0, bytes, at, number.length);
                bytes[at + LINE_BYTES - 1] = '\n';
            }
            written.update(bytes);
            Path draft = Files.write(folder.resolve("draft"), bytes);
            Files.move(draft, folder.resolve("incoming/%05d.log".formatted(files++)));
        }
    }

    private void awaitDelivery(Millrace.Running node) {
        node.awaitThat("all lines", () -> bytesIn(folder.resolve("out")) >= (long) files * FILE_MB * MB);
    }

    /** Takes all room that is free now, and says whether none is left. */
    private static boolean fill(Path filler) {
        long free = filler.getParent().toFile().getUsableSpace();
        try {
            Files.write(filler, new byte[Math.toIntExact(free)], CREATE, APPEND);
            return filler.toFile().getUsableSpace() == 0;
        } catch (IOException nodeWasQuicker) {
            return true;
        }
    }

    /** Temporary files, whose names start with a dot, do not count. */
    private static long bytesIn(Path directory) {
        File[] files = directory.toFile().listFiles((parent, name) -> !name.startsWith("."));
        return files == null ? 0 : Stream.of(files).mapToLong(File::length).sum();
    }

    private static long checksum(Path directory) throws IOException {
        try (CheckedOutputStream sum = new CheckedOutputStream(OutputStream.nullOutputStream(), new CRC32C());
                Stream<Path> files = Files.list(directory)) {
            for (Path file : files.sorted().toList()) {
                try (InputStream in = Files.newInputStream(file)) {
                    in.transferTo(sum);
                }
            }
            return sum.getChecksum().getValue();
        }
    }
}
