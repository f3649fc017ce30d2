package dev.millrace.acceptance.campaign;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A real ext4 file system in an image file, which can be filled and can lose its power. It needs root. */
final class Disk implements AutoCloseable {
    private static final long BYTES = 1L << 30;

    private final Path image;
    private final Path root;

    Disk(Path root) throws IOException {
        this.root = Files.createDirectories(root);
        this.image = root.resolveSibling(root.getFileName() + ".img");
        try (RandomAccessFile file = new RandomAccessFile(image.toFile(), "rw")) {
            file.setLength(BYTES);
        }
        require("mkfs.ext4", "-q", "-m", "0", image);
        mount();
    }

    static boolean isPossible() {
        return System.getProperty("user.name").equals("root")
                && Stream.of("/dev/loop-control", "/usr/sbin/xfs_io", "/usr/bin/eatmydata")
                        .allMatch(file -> Files.exists(Path.of(file)));
    }

    Path root() {
        return root;
    }

    /** The kernel stops writing, and drops its journal and its dirty pages. Every later call fails. */
    void cutPower() throws IOException {
        require("/usr/sbin/xfs_io", "-x", "-c", "shutdown", root);
    }

    void reboot() throws IOException {
        require("umount", root);
        mount();
    }

    /** Takes every free block. The command fails once it has done so. */
    void fill() throws IOException {
        run("fallocate", "-l", BYTES, root.resolve("filler")).onExit().join();
        if (Files.getFileStore(root).getUsableSpace() > BYTES / 8) {
            throw new IOException(root + " was not filled.");
        }
    }

    /** Without the sync, a power cut could bring the filler back. */
    void makeRoom() throws IOException {
        Files.delete(root.resolve("filler"));
        require("sync", root);
    }

    @Override
    public void close() throws IOException {
        require("umount", root);
    }

    /** Without {@code noauto_da_alloc}, ext4 would cover up a rename of a file that was never synced. */
    private void mount() throws IOException {
        require("mount", "-o", "loop,noauto_da_alloc", image, root);
    }

    private static void require(Object... command) throws IOException {
        Process process = run(command);
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(command[0] + " failed: " + output);
        }
    }

    private static Process run(Object... command) throws IOException {
        return new ProcessBuilder(Stream.of(command).map(Object::toString).toList())
                .redirectErrorStream(true)
                .start();
    }
}
