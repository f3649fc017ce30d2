package dev.millrace.bench;

import dev.millrace.sandbox.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Measures what a process uses, from its making. */
final class Meter {
    private final long pid;
    private final double cpuBefore;
    private final long writtenBefore;

    Meter(Child process) throws IOException {
        pid = process.pid();
        cpuBefore = totalCpuSeconds();
        writtenBefore = field("io", "wchar");
    }

    /** The cost of a pass that took so long. */
    Cost after(double seconds) throws IOException {
        return new Cost(
                seconds,
                totalCpuSeconds() - cpuBefore,
                field("status", "VmHWM") / 1024.0,
                (field("io", "wchar") - writtenBefore) / (double) (1 << 20));
    }

    double megabytesResidentNow() throws IOException {
        return field("status", "VmRSS") / 1024.0;
    }

    private double totalCpuSeconds() {
        return ProcessHandle.of(pid)
                        .flatMap(process -> process.info().totalCpuDuration())
                        .orElseThrow()
                        .toMillis()
                / 1e3;
    }

    private long field(String file, String name) throws IOException {
        return Files.readAllLines(Path.of("/proc", Long.toString(pid), file)).stream()
                .filter(line -> line.startsWith(name + ":"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .findFirst()
                .orElseThrow();
    }
}
