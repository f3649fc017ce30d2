package dev.millrace.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The NAS job: log lines are split, rewritten as CSV, filtered by SQL and saved. */
final class NasBenchmark {
    static final int ROWS = 2_000_000 * Workshop.SCALE;

    private static final int LINES_IN_A_SPLIT = 10_000;
    private static final int COPIES_IN_THE_LARGE_FILE = 10;
    private static final int DUCKDB_ROUNDS = 3;
    private static final String DUCKDB = """
            COPY (FROM (SELECT unnest(regexp_extract(line, '%s', ['ts', 'level', 'id', 'host', 'path', 'status', 'ms', 'msg']))
                        FROM read_csv(%s, columns = {line: 'VARCHAR'}, header = false, delim = '\t', quote = '', auto_detect = false))
                  WHERE level <> 'DEBUG')
            TO %s (HEADER false)
            """;

    private final Workshop workshop;
    private final NifiJob job;
    private final int rows;
    private final Path input;

    NasBenchmark(Workshop workshop, int rows) throws IOException, InterruptedException {
        this.workshop = workshop;
        this.job = new NifiJob(workshop, "nas");
        this.rows = rows;
        this.input = workshop.input("access", rows);
    }

    void run() throws Exception {
        double nifi = job.nifiSeconds(input);
        List<Path> expected = inOrder(NifiJob.outputs(workshop.nifi()));
        unchanged(expected);
        double millrace = warm("Millrace, nas.json", expected);
        Report.print("rows a second", rows / millrace, "NiFi: %,.0f".formatted(rows / nifi));
        Report.atLeast("times as fast as NiFi", nifi / millrace, 6);
        if (Workshop.SCALE == 1) {
            Report.atLeast("times as fast as DuckDB", duckDbSeconds(expected) / millrace, 1);
            double unfused = warm("Millrace, unfused", expected, "--set", "fusing=false");
            Report.print("fused, times as fast", unfused / millrace, "");
            largeFile(expected);
        }
    }

    /** The same expression and filter, on every core, with a sync at the end. */
    private double duckDbSeconds(List<Path> expected) throws Exception {
        Path output = workshop.scratch("nas").resolve("duckdb.csv");
        List<Double> times = new ArrayList<>();
        try (Connection duckdb = DuckDb.connect();
                Statement statement = duckdb.createStatement()) {
            while (times.size() <= DUCKDB_ROUNDS) {
                Files.deleteIfExists(output);
                Stopwatch watch = new Stopwatch();
                statement.execute(DUCKDB.formatted(KuduRig.LINE, DuckDb.quoted(input), DuckDb.quoted(output)));
                Workshop.sync(output);
                times.add(watch.seconds());
            }
        }
        Report.require(Workshop.sha256(List.of(output)).equals(Workshop.sha256(expected)), "DuckDB gives NiFi's bytes");
        return Report.seconds("DuckDB", times.subList(1, times.size()));
    }

    private void unchanged(List<Path> expected) throws Exception {
        Path folder = workshop.scratch("nas");
        Files.copy(input, inbox(folder).resolve("access.log"));
        List<Path> files = inOrder(job.batch(folder, job.flow(), "", "--param", "in.dir=" + inbox(folder)));
        Report.require(Workshop.sha256(files).equals(Workshop.sha256(expected)), "nas.json gives NiFi's bytes");
    }

    private double warm(String what, List<Path> expected, Object... options) throws Exception {
        Path folder = workshop.scratch("nas");
        Path inbox = inbox(folder);
        int files = (rows + LINES_IN_A_SPLIT - 1) / LINES_IN_A_SPLIT;
        NifiJob.Round deliver = number -> {
            Files.deleteIfExists(inbox.resolve("access" + (number - 1) + ".log"));
            Workshop.repeat(input, 1, inbox.resolve("access" + number + ".log"));
        };
        double seconds = job.millraceSeconds(
                what,
                folder,
                "ListFile",
                files,
                deliver,
                Stream.concat(Stream.of(options), Stream.of("--param", "in.dir=" + inbox))
                        .toArray());
        List<Path> all = inOrder(NifiJob.outputs(folder));
        List<Path> repeated = expected.stream()
                .flatMap(file -> Collections.nCopies(all.size() / files, file).stream())
                .toList();
        Report.require(Workshop.sha256(all).equals(Workshop.sha256(repeated)), "every round gives NiFi's bytes");
        return seconds;
    }

    private void largeFile(List<Path> expected) throws Exception {
        Path folder = workshop.scratch("nas");
        Path large =
                Workshop.repeat(input, COPIES_IN_THE_LARGE_FILE, inbox(folder).resolve("access.log"));
        Stopwatch watch = new Stopwatch();
        List<Path> files =
                job.batch(folder, job.without("SplitText", folder), "-Xmx256m", "--param", "in.dir=" + inbox(folder));
        double seconds = watch.seconds();
        List<Path> repeated = Collections.nCopies(COPIES_IN_THE_LARGE_FILE, expected).stream()
                .flatMap(List::stream)
                .toList();
        Report.require(
                files.size() == 1 && Workshop.sha256(files).equals(Workshop.sha256(repeated)),
                "the large file gives NiFi's rows");
        Report.print("%,d MB with no SplitText, in -Xmx256m".formatted(Files.size(large) >> 20), seconds, "s, cold");
        Workshop.delete(folder);
    }

    private static Path inbox(Path folder) throws IOException {
        return Files.createDirectories(folder.resolve("run/in"));
    }

    /** Outputs have random names, so they are ordered by the id of their first row. */
    private static List<Path> inOrder(List<Path> files) throws IOException {
        Map<Long, List<Path>> byId = new TreeMap<>();
        for (Path file : files) {
            try (BufferedReader lines = Files.newBufferedReader(file)) {
                byId.computeIfAbsent(Long.valueOf(lines.readLine().split(",")[2]), id -> new ArrayList<>())
                        .add(file);
            }
        }
        return byId.values().stream().flatMap(List::stream).toList();
    }
}
