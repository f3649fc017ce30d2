package dev.millrace.monitor.metrics;

import dev.millrace.engine.storage.Disk;
import dev.millrace.engine.storage.DiskUse;
import dev.millrace.monitor.Monitor;
import dev.millrace.monitor.status.ConnectionView;
import dev.millrace.monitor.status.DestinationView;
import dev.millrace.monitor.status.Disks;
import dev.millrace.monitor.status.FlowStatus;
import dev.millrace.monitor.status.ProcessorView;
import dev.millrace.monitor.status.Wording;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** A node's figures in Prometheus's text format. docs/operating.md lists them. */
public final class Metrics {
    public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final List<MetricSnapshot> metrics = new ArrayList<>();

    /** Loaded at the first scrape, since it starts JMX. */
    private static final class Jvm {
        static final PrometheusRegistry REGISTRY = new PrometheusRegistry();

        static {
            JvmMemoryMetrics.builder().register(REGISTRY);
            JvmGarbageCollectorMetrics.builder().register(REGISTRY);
            ProcessMetrics.builder().register(REGISTRY);
        }

        private Jvm() {}
    }

    private Metrics() {}

    public static void write(Monitor monitor, OutputStream out) throws IOException {
        FlowStatus status = monitor.status();
        Metrics all = new Metrics();
        all.totals(status.processors());
        all.processors(status.processors());
        all.connections(status.connections());
        all.destinations(status.destinations());
        all.storage(monitor.diskUse());
        all.new Family<>("", List.of(monitor.health()), health -> Labels.EMPTY)
                .gauge("healthy", "1 while /health answers 200.", health -> flag(health.ok()));
        all
                .new Family<>(
                        "login_",
                        status.loginFaults(),
                        fault -> Labels.of("service", fault.service(), "principal", fault.principal()))
                .gauge("failing", "1 for each login whose last attempt failed.", fault -> 1);
        all
                .new Family<>(
                        "alert_",
                        monitor.alerts(),
                        alert -> Labels.of("kind", Wording.name(alert.kind()), "subject", alert.subject()))
                .gauge("firing", "1 for each of the node's own alerts that is up.", alert -> 1);
        Jvm.REGISTRY.scrape().forEach(all.metrics::add);
        PrometheusTextFormatWriter.create().write(out, new MetricSnapshots(all.metrics));
    }

    private void totals(List<ProcessorView> processors) {
        new Family<>("processor_", processors, Metrics::labels)
                .counter(
                        "in_flowfiles",
                        "FlowFiles taken from connections.",
                        each -> each.total().in())
                .counter("in_bytes", "Their size.", each -> each.total().inBytes())
                .counter(
                        "out_flowfiles",
                        "FlowFiles passed on.",
                        each -> each.total().out())
                .counter("out_bytes", "Their size.", each -> each.total().outBytes())
                .counter("read_bytes", "Content opened.", each -> each.total().readBytes())
                .counter("written_bytes", "Content made.", each -> each.total().writtenBytes())
                .counter(
                        "delivered_flowfiles",
                        "FlowFiles sent outside.",
                        each -> each.total().delivered())
                .counter("delivered_bytes", "Their size.", each -> each.total().deliveredBytes())
                .counter(
                        "dropped_flowfiles",
                        "FlowFiles that ended undelivered.",
                        each -> each.total().dropped())
                .counter(
                        "failed_flowfiles",
                        "FlowFiles routed to failure.",
                        each -> each.total().failed())
                .counter("tasks", "Calls.", each -> each.total().tasks())
                .counter(
                        "task_seconds",
                        "Time in calls, over all threads.",
                        each -> each.total().taskNanos() / 1e9);
        record Counter(Labels labels, long value) {}
        List<Counter> counters = new ArrayList<>();
        processors.forEach(each -> each.counters()
                .forEach((name, value) -> counters.add(new Counter(labels(each).add("name", name), value))));
        // A script may count down, so these are no counters in Prometheus's sense.
        new Family<>("processor_", counters, Counter::labels)
                .gauge("tally", "A processor's own counters.", Counter::value);
    }

    private void processors(List<ProcessorView> processors) {
        new Family<>("processor_", processors, Metrics::labels)
                .gauge("running", "1 unless it is stopped or disabled.", each -> flag(each.isRunning()))
                .gauge("failing", "1 while its calls are failing.", each -> flag(each.problem() != null))
                .gauge("back_pressured", "1 while one of its outputs is full.", each -> flag(each.backPressured()))
                .gauge(
                        "held_flowfiles",
                        "What it keeps in bins.",
                        each -> each.held().count())
                .gauge(
                        "failure_queue_flowfiles",
                        "What its failure queue holds.",
                        each -> each.failures().count());
        List<ProcessorView> heard =
                processors.stream().filter(each -> each.silentSeconds() != null).toList();
        new Family<>("source_", heard, Metrics::labels)
                .gauge(
                        "silent_seconds",
                        "How long it has brought nothing since it was due.",
                        each -> Objects.requireNonNull(each.silentSeconds()));
        List<ProcessorView> lagging =
                processors.stream().filter(each -> each.lag() != null).toList();
        new Family<>(
                        "source_",
                        lagging,
                        each -> labels(each)
                                .add("unit", Objects.requireNonNull(each.lag()).unit()))
                .gauge(
                        "lag",
                        "What it knows of and has not taken yet.",
                        each -> Objects.requireNonNull(each.lag()).amount());
    }

    private void connections(List<ConnectionView> connections) {
        new Family<>(
                        "queue_",
                        connections,
                        each -> Labels.of("from", each.from(), "relationship", each.relationship(), "to", each.to()))
                .gauge(
                        "flowfiles",
                        "What a connection holds.",
                        each -> each.queued().count())
                .gauge("bytes", "Its size.", each -> each.queued().bytes())
                .gauge("fill_ratio", "The share of the nearer limit.", ConnectionView::fill)
                .gauge("age_seconds", "How long its oldest FlowFile has waited.", ConnectionView::ageSeconds);
    }

    private void destinations(List<DestinationView> destinations) {
        new Family<>("destination_", destinations, each -> Labels.of("destination", each.name()))
                .gauge("limit", "The limit on writes in flight.", DestinationView::limit)
                .gauge("in_flight", "Writes in flight.", DestinationView::inFlight)
                .gauge("waiting", "Writes that wait for the limit.", DestinationView::waiting)
                .gauge("throttled", "1 while it holds data up.", each -> flag(each.throttled()))
                .gauge("unanswered_seconds", "How long it has answered no write.", DestinationView::unansweredSeconds);
    }

    private void storage(DiskUse use) {
        new Family<>("storage_", Disks.parts(use).entrySet(), part -> Labels.of("part", part.getKey()))
                .gauge("bytes", "What the node's folders hold.", part -> part.getValue());
        new Family<>("disk_", Disks.distinct(use.disks()), disk -> Labels.of("folder", disk.folder()))
                .gauge("size_bytes", "The size of a disk, by the node's first folder on it.", Disk::totalBytes)
                .gauge("free_bytes", "Its free room.", Disk::usableBytes)
                .gauge("reserve_bytes", "The room that sources leave alone.", Disk::reserveBytes);
    }

    private static Labels labels(ProcessorView processor) {
        return Labels.of("processor", processor.path(), "type", processor.type());
    }

    private static int flag(boolean value) {
        return value ? 1 : 0;
    }

    /** Metrics that have a point for each of the same things. */
    private final class Family<T> {
        private final String prefix;
        private final Map<Labels, T> things = new HashMap<>();

        Family(String prefix, Collection<T> all, Function<T, Labels> labels) {
            this.prefix = "millrace_" + prefix;
            all.forEach(thing -> things.put(labels.apply(thing), thing));
        }

        Family<T> gauge(String name, String help, ToDoubleFunction<T> value) {
            GaugeSnapshot.Builder gauge =
                    GaugeSnapshot.builder().name(prefix + name).help(help);
            things.forEach((labels, thing) -> gauge.dataPoint(GaugeSnapshot.GaugeDataPointSnapshot.builder()
                    .labels(labels)
                    .value(value.applyAsDouble(thing))
                    .build()));
            metrics.add(gauge.build());
            return this;
        }

        Family<T> counter(String name, String help, ToDoubleFunction<T> value) {
            CounterSnapshot.Builder counter =
                    CounterSnapshot.builder().name(prefix + name).help(help);
            things.forEach((labels, thing) -> counter.dataPoint(CounterSnapshot.CounterDataPointSnapshot.builder()
                    .labels(labels)
                    .value(value.applyAsDouble(thing))
                    .build()));
            metrics.add(counter.build());
            return this;
        }
    }
}
