package dev.millrace.acceptance.cluster;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Applications that go on writing and rotating their logs, whatever happens to the cluster. */
final class Nas implements AutoCloseable {
    static final int ROWS_AT_ONCE = 20;

    private static final int ROWS_IN_A_FILE = 3000;

    private final Path folder;
    private final List<String> apps;
    private final ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
    private final Future<?> writing;
    private final AtomicInteger rows = new AtomicInteger();

    Nas(Path folder, List<String> apps) {
        this.folder = folder;
        this.apps = apps;
        this.writing = writer.scheduleWithFixedDelay(this::append, 0, 100, TimeUnit.MILLISECONDS);
    }

    static String line(String app, long id) {
        return "2024-05-01 09:00:00 [INFO] id=" + id + " host=h path=/ status=200 ms=1 msg=" + app + " " + id;
    }

    /** How many rows each application has written. */
    int rows() {
        return rows.get();
    }

    /** Stops writing. */
    void finish() throws InterruptedException {
        assertThat(writing.cancel(false)).as("the writer had not failed").isTrue();
        writer.shutdown();
        assertThat(writer.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    }

    @Override
    public void close() {
        writer.shutdownNow();
    }

    private void append() {
        int from = rows.get();
        try {
            for (String app : apps) {
                Path log = Files.createDirectories(folder.resolve(app)).resolve("access.log");
                if (from > 0 && from % ROWS_IN_A_FILE == 0) {
                    Files.move(log, log.resolveSibling("access.log." + from));
                }
                List<String> lines = IntStream.range(from, from + ROWS_AT_ONCE)
                        .mapToObj(id -> line(app, id))
                        .toList();
                Files.write(log, lines, CREATE, APPEND);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        rows.addAndGet(ROWS_AT_ONCE);
    }
}
