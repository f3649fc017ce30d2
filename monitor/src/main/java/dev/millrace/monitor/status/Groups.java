package dev.millrace.monitor.status;

import dev.millrace.engine.store.QueueName;
import dev.millrace.monitor.status.Subject.SubjectKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Adds up one round's processors and connections for each group that they lie in, at any depth. */
final class Groups {
    private final Map<String, Sum> sums = new TreeMap<>(Map.of("", new Sum()));

    private static final class Sum {
        final Set<QueueName> queues = new HashSet<>();
        int processors;
        int running;
        int failing;
        Activity work = Activity.NONE;
        Amount queued = Amount.NONE;
        Amount failures = Amount.NONE;
        double fill;
        long ageSeconds;
    }

    /** A group takes in what its sources make, and puts out what it delivers. */
    void add(ProcessorView processor, Activity work) {
        Activity made = processor.kind() == ProcessorView.ProcessorKind.SOURCE ? work : Activity.NONE;
        Activity share = work.withTraffic(
                Activity.traffic(made.out(), made.outBytes(), work.delivered(), work.deliveredBytes()));
        for (String path : around(processor.path())) {
            Sum sum = sumOf(path);
            sum.processors++;
            sum.running += processor.isRunning() ? 1 : 0;
            sum.failing += processor.problem() != null ? 1 : 0;
            sum.work = sum.work.plus(share);
            sum.failures = sum.failures.plus(processor.failures());
        }
    }

    /** What is queued belongs to the group of the processor that takes it. A shared queue counts once. */
    void add(ConnectionView connection, QueueName queue, Activity work) {
        List<String> from = around(connection.from());
        List<String> to = around(connection.to());
        for (String path : from) {
            if (!to.contains(path)) {
                Sum sum = sumOf(path);
                sum.work = sum.work.plus(Activity.traffic(0, 0, work.in(), work.inBytes()));
            }
        }
        for (String path : to) {
            Sum sum = sumOf(path);
            if (!from.contains(path)) {
                sum.work = sum.work.plus(Activity.traffic(work.in(), work.inBytes(), 0, 0));
            }
            if (sum.queues.add(queue)) {
                sum.queued = sum.queued.plus(connection.queued());
            }
            sum.fill = Math.max(sum.fill, connection.fill());
            sum.ageSeconds = Math.max(sum.ageSeconds, connection.ageSeconds());
        }
    }

    /** Records the round, and gives the groups by path, with the whole flow first. */
    List<GroupView> record(History history, Span span) {
        List<GroupView> views = new ArrayList<>();
        sums.forEach((path, sum) -> {
            Series series = history.of(SubjectKind.GROUP, path, span);
            series.add(span, sum.work, sum.queued);
            views.add(new GroupView(
                    path,
                    sum.processors,
                    sum.running,
                    sum.failing,
                    series.rates(span),
                    series.fiveMinutes(span),
                    sum.queued,
                    sum.failures,
                    sum.fill,
                    sum.ageSeconds));
        });
        return views;
    }

    private Sum sumOf(String path) {
        return sums.computeIfAbsent(path, key -> new Sum());
    }

    private static List<String> around(String processor) {
        List<String> paths = new ArrayList<>(List.of(""));
        for (int slash = processor.indexOf('/'); slash >= 0; slash = processor.indexOf('/', slash + 1)) {
            paths.add(processor.substring(0, slash));
        }
        return paths;
    }
}
