package dev.millrace.acceptance.campaign;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What a process holds, as seen from outside it. */
record Footprint(long heapBytes, long threads, long openFiles, long diskBytes) {
    static Footprint of(long pid, Path data) throws IOException {
        Path process = Path.of("/proc", Long.toString(pid));
        return new Footprint(
                liveHeap(pid),
                entries(process.resolve("task").toFile()).count(),
                entries(process.resolve("fd").toFile()).count(),
                size(data.toFile()));
    }

    /** The histogram collects the garbage first, and ends with the total. */
    private static long liveHeap(long pid) throws IOException {
        Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
        Process histogram = new ProcessBuilder(jcmd.toString(), Long.toString(pid), "GC.class_histogram").start();
        List<String> lines = histogram.inputReader(UTF_8).lines().toList();
        return Long.parseLong(lines.get(lines.size() - 1).split("\\s+")[2]);
    }

    /** Unlike {@code Files.walk}, this does not mind a file that goes meanwhile. */
    private static long size(File file) {
        return file.isDirectory() ? entries(file).mapToLong(Footprint::size).sum() : file.length();
    }

    private static Stream<File> entries(File folder) {
        return Stream.ofNullable(folder.listFiles()).flatMap(Stream::of);
    }
}
