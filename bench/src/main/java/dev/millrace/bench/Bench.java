package dev.millrace.bench;

import dev.millrace.bench.comparison.Comparison;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Runs benchmarks by name. A wrong output ends the run; a missed goal is only reported. */
public final class Bench {
    private Bench() {}

    /** One benchmark. It checks every output that it times, and prints its figures with {@link Report}. */
    @FunctionalInterface
    interface Benchmark {
        void run(Workshop workshop) throws Exception;
    }

    public static void main(String[] arguments) throws Exception {
        Map<String, Benchmark> benchmarks = new TreeMap<>();
        benchmarks.put("canvas", CanvasBenchmark::run);
        benchmarks.put("cluster", workshop -> new ClusterBenchmark(workshop).run());
        benchmarks.put("kafka", workshop -> new KafkaBenchmark(workshop).run());
        benchmarks.put("corpus", workshop -> new CorpusCheck().run(workshop));
        benchmarks.put(
                "cutover",
                workshop -> System.out.print(Workshop.output(
                        "python3",
                        Workshop.CHECKOUT.resolve("bench/cutover.py"),
                        workshop.shared().resolve("peers/nifi"),
                        workshop.nifi())));
        benchmarks.put("kudu", KuduBenchmark::run);
        benchmarks.put("kudu-limit", KuduLimitBenchmark::run);
        benchmarks.put("kudu-throttled", KuduLimitBenchmark::runThrottled);
        benchmarks.put("nas", workshop -> new NasBenchmark(workshop, NasBenchmark.ROWS).run());
        benchmarks.put("bronze", workshop -> new BronzeBenchmark(workshop, BronzeBenchmark.ROWS).run());
        benchmarks.put("provenance", workshop -> new ProvenanceBenchmark(workshop).run());
        benchmarks.put("restart", RestartBenchmark::run);
        benchmarks.put("watch", WatchBenchmark::run);
        benchmarks.put(
                "nifi-processors",
                workshop -> Report.require(
                        Comparison.run(
                                Workshop.CHECKOUT,
                                workshop.shared().resolve("peers/nifi"),
                                workshop.nifi(),
                                workshop.scratch("comparison")),
                        "just the listed cases differ"));
        benchmarks.put("small", workshop -> new SmallBenchmark(workshop).run());
        benchmarks.put("start", StartBenchmark::run);
        benchmarks.put("spool", workshop -> new SpoolBenchmark(workshop).run());

        List<String> names = List.of(arguments).subList(Math.min(2, arguments.length), arguments.length);
        if (names.isEmpty() || !benchmarks.keySet().containsAll(names)) {
            System.err.println("Usage: bench/run SHARED WORK " + String.join("|", benchmarks.keySet()) + "...");
            System.err.println(
                    "SHARED holds peers/, workloads/ and scenarios/. WORK keeps peers and inputs between runs.");
            System.exit(2);
        }
        Workshop workshop = new Workshop(
                Path.of(arguments[0]).toAbsolutePath(), Path.of(arguments[1]).toAbsolutePath());
        for (String name : names) {
            System.out.printf(
                    "%s, on %d cores and Java %s%n",
                    name, Runtime.getRuntime().availableProcessors(), Runtime.version());
            Objects.requireNonNull(benchmarks.get(name)).run(workshop);
        }
    }
}
