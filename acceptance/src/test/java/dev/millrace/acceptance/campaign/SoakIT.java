package dev.millrace.acceptance.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.acceptance.Millrace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Half an hour of steady load. The first third fills the archive and provenance, and the other two are compared. */
@Tag("long")
final class SoakIT {
    private static final Duration LENGTH = Duration.ofMinutes(Integer.getInteger("minutes", 30));
    private static final int SAMPLES_IN_A_THIRD = 20;
    private static final int ROWS_IN_A_FEED = 2000;
    private static final Duration BETWEEN_FEEDS = Duration.ofMillis(100);
    private static final Duration ROTATED_LOGS_STAY = Duration.ofMinutes(2);
    private static final double SLACK = 1.1;

    @TempDir
    Path folder;

    /** The hashes of the rows that are owed, less those of the rows that have arrived. */
    private long balance;

    private long rowsFed;

    @Test
    void heapThreadsOpenFilesAndDiskStayFlat() throws Exception {
        List<Job> jobs = List.of(LineJob.spool(folder.resolve("spool")), LineJob.nas(folder.resolve("nas")));
        Files.writeString(folder.resolve("flow.yaml"), Job.flowOf(jobs, this::outOf, 0));
        List<Footprint> samples = new ArrayList<>();
        try (Millrace.Running node = Millrace.in(folder)
                .env("JAVA_OPTS", "-Xmx256m")
                .start(
                        "run",
                        "flow.yaml",
                        "--data=data",
                        "--port=0",
                        "--set=storage.archive.max-size=200MB",
                        "--set=storage.provenance.max-size=16MB",
                        "--set=logs.max-file-size=1MB",
                        "--set=logs.max-total-size=4MB")
                .awaitLog("Running")) {
            while (samples.size() < 3 * SAMPLES_IN_A_THIRD) {
                feed(jobs, Instant.now().plus(LENGTH.dividedBy(3 * SAMPLES_IN_A_THIRD)));
                samples.add(Footprint.of(node.pid(), folder.resolve("data")));
                System.out.println(samples.size() + ": " + samples.get(samples.size() - 1));
                collect(jobs);
            }
            assertThat(node.stop().status()).isZero();
        }
        Millrace.Result last = Millrace.in(folder).run("run", "flow.yaml", "--data=data", "--until-idle");
        collect(jobs);

        System.out.printf("%d rows%n", rowsFed * jobs.size());
        assertThat(last.status()).as(last.err()).isZero();
        assertThat(balance).as("the balance of rows").isZero();
        assertFlat("heap", samples, Footprint::heapBytes);
        assertFlat("threads", samples, Footprint::threads);
        assertFlat("open files", samples, Footprint::openFiles);
        assertFlat("disk", samples, Footprint::diskBytes);
    }

    private void feed(List<Job> jobs, Instant end) throws Exception {
        while (Instant.now().isBefore(end)) {
            for (Job job : jobs) {
                job.feed(rowsFed, rowsFed + ROWS_IN_A_FEED);
                balance += hashes(LongStream.range(rowsFed, rowsFed + ROWS_IN_A_FEED)
                        .boxed()
                        .flatMap(job::expected));
            }
            rowsFed += ROWS_IN_A_FEED;
            Thread.sleep(BETWEEN_FEEDS.toMillis());
        }
        long old = Instant.now().minus(ROTATED_LOGS_STAY).toEpochMilli();
        for (File log : published(folder.resolve("nas"))) {
            if (log.lastModified() < old) {
                Files.delete(log.toPath());
            }
        }
    }

    private void collect(List<Job> jobs) throws Exception {
        for (int index = 0; index < jobs.size(); index++) {
            Job job = jobs.get(index);
            for (File file : published(outOf(index).resolve(job.destinations().get(0)))) {
                balance -= hashes(job.rowsOf(file.toPath()).stream());
                Files.delete(file.toPath());
            }
        }
    }

    private Path outOf(int job) {
        return folder.resolve("out/job" + job);
    }

    private static List<File> published(Path directory) throws IOException {
        return List.of(Files.createDirectories(directory).toFile().listFiles(file -> !file.isHidden()));
    }

    private static long hashes(Stream<String> rows) {
        return rows.mapToLong(String::hashCode).sum();
    }

    private static void assertFlat(String what, List<Footprint> samples, ToLongFunction<Footprint> figure) {
        double second = mean(samples.subList(SAMPLES_IN_A_THIRD, 2 * SAMPLES_IN_A_THIRD), figure);
        double third = mean(samples.subList(2 * SAMPLES_IN_A_THIRD, samples.size()), figure);
        System.out.printf("%s: %.0f, then %.0f%n", what, second, third);
        assertThat(third).as(what).isLessThan(second * SLACK);
    }

    private static double mean(List<Footprint> samples, ToLongFunction<Footprint> figure) {
        return samples.stream().mapToLong(figure).average().orElseThrow();
    }
}
