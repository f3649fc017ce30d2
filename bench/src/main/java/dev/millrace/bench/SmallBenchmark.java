package dev.millrace.bench;

import dev.millrace.sandbox.Child;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** FlowFiles of 1 KB are made, given attributes, and routed. Neither side can stop at a count, so costs are scaled. */
final class SmallBenchmark {
    private static final long COUNT = 200_000L * Workshop.SCALE;
    private static final String SOURCE = "GenerateFlowFile";
    private static final int WARM_UPS = Workshop.SCALE == 1 ? 4 : 1;
    private static final Duration MAKING = Duration.ofSeconds(2L * Workshop.SCALE);
    private static final Duration POLL = Duration.ofMillis(10);

    /** The status may be a second old. */
    private static final Duration SETTLING = Duration.ofMillis(1500);

    private final Workshop workshop;
    private final NifiJob job;
    private final NodeApi api = new NodeApi();

    SmallBenchmark(Workshop workshop) throws IOException {
        this.workshop = workshop;
        this.job = new NifiJob(workshop, "small");
    }

    void run() throws Exception {
        List<Cost> nifiPasses = job.nifiPasses(COUNT).stream()
                .map(pass -> scaled(Cost.of(pass), pass.get("rows_in").asLong()))
                .toList();
        double nifi = Report.passes("NiFi", nifiPasses, NifiJob.WARM_UPS);
        List<Cost> passes = new ArrayList<>();
        try (Child millrace = workshop.millrace(
                        workshop.scratch("small"), Map.of(), "run", job.flow(), "--paused", "--port", api.port())
                .awaitLog(api.address())) {
            while (passes.size() < WARM_UPS + NifiJob.ROUNDS) {
                passes.add(pass(millrace));
            }
        }
        double ours = Report.passes("Millrace, small.json", passes, WARM_UPS);
        Report.print("FlowFiles a second", COUNT / ours, "NiFi: %,.0f".formatted(COUNT / nifi));
        Report.atLeast("times as fast as NiFi", nifi / ours, 10);
    }

    /** As for NiFi, the source runs for a while, and the pass ends when the queues are empty. */
    private Cost pass(Child millrace) throws Exception {
        long before = total(SOURCE, "out");
        Meter meter = new Meter(millrace);
        Stopwatch watch = new Stopwatch();
        api.post("start", SOURCE);
        Thread.sleep(MAKING.toMillis());
        api.post("stop", SOURCE);
        while (api.get("queues").findValues("count").stream().anyMatch(count -> count.asLong() > 0)) {
            Thread.sleep(POLL.toMillis());
        }
        Cost cost = meter.after(watch.seconds());
        Thread.sleep(SETTLING.toMillis());
        long made = total(SOURCE, "out");
        Report.require(total("RouteOnAttribute", "in") == made, "every FlowFile that was made is routed once");
        return scaled(cost, made - before);
    }

    private static Cost scaled(Cost cost, long made) {
        double share = (double) COUNT / made;
        return new Cost(
                cost.seconds() * share,
                cost.cpuSeconds() * share,
                cost.megabytesResident(),
                cost.megabytesWritten() * share);
    }

    private long total(String processor, String figure) throws Exception {
        return api.get("status")
                .get("processors")
                .valueStream()
                .filter(each -> each.get("path").asText().equals(processor))
                .mapToLong(each -> each.get("total").get(figure).asLong())
                .sum();
    }
}
