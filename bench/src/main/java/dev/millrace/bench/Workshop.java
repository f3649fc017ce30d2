package dev.millrace.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.sandbox.Child;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What benchmarks need: inputs and peers, which are made once, scratch folders, and processes.
 *
 * @param shared the folder with peers/, workloads/ and scenarios/
 */
record Workshop(Path shared, Path work) {
    static final Path CHECKOUT = Path.of(System.getProperty("millrace.checkout", "."));

    /** How many times their usual size the workloads have. */
    static final int SCALE = Integer.getInteger("scale", 1);

    /** So many rows of {@code cars}, {@code access} or {@code orders}. */
    Path input(String kind, long rows) throws IOException, InterruptedException {
        Path file = Files.createDirectories(work).resolve(kind + "-" + rows + ".txt");
        if (!Files.exists(file)) {
            Path draft = work.resolve("draft");
            output("python3", shared.resolve("workloads/generate.py"), kind, draft, rows);
            Files.move(draft, file);
        }
        return file;
    }

    Path flume() throws IOException, InterruptedException {
        return peer("flume", "sh", "setup.sh");
    }

    Path nifi() throws IOException, InterruptedException {
        return peer("nifi", "python3", "setup.py");
    }

    /** An empty folder. What an earlier run left there is deleted. */
    Path scratch(String name) throws IOException {
        Path folder = work.resolve("scratch").resolve(name);
        delete(folder);
        return Files.createDirectories(folder);
    }

    /** Starts the launcher in a folder, where {@code millrace.log} gets its output. */
    Child millrace(Path folder, Map<String, String> environment, Object... arguments) throws IOException {
        List<String> command = Stream.concat(Stream.of(CHECKOUT.resolve("millrace")), Stream.of(arguments))
                .map(Object::toString)
                .toList();
        return Child.start(command, environment, folder.resolve("millrace.log"));
    }

    /** Runs a command that must succeed, and gives its standard output. */
    static String output(Object... command) throws IOException, InterruptedException {
        List<String> words = Stream.of(command).map(Object::toString).toList();
        Process process = new ProcessBuilder(words)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(words + " ended with " + process.exitValue() + ": " + output);
        }
        return output;
    }

    static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    /** Writes and syncs a file of so many copies of another. */
    static Path repeat(Path file, int copies, Path target) throws IOException {
        try (OutputStream out = Files.newOutputStream(target)) {
            for (int copy = 0; copy < copies; copy++) {
                Files.copy(file, out);
            }
        }
        sync(target);
        return target;
    }

    static void sync(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            channel.force(true);
        }
    }

    static String sha256(List<Path> files) throws IOException, NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        try (OutputStream out = new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
            for (Path file : files) {
                Files.copy(file, out);
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private Path peer(String name, String interpreter, String script) throws IOException, InterruptedException {
        Path home = work.resolve(name);
        if (!Files.isDirectory(home)) {
            output(interpreter, shared.resolve("peers").resolve(name).resolve(script), home);
        }
        return home;
    }
}
