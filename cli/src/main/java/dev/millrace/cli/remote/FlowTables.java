package dev.millrace.cli.remote;

import dev.millrace.cli.console.Figures;
import dev.millrace.cli.console.Table;
import dev.millrace.monitor.status.Amount;
import dev.millrace.monitor.status.FlowStatus;
import dev.millrace.monitor.status.GroupView;
import dev.millrace.monitor.status.ProcessorView;
import dev.millrace.monitor.status.Wording;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** A running flow's figures as lines of text. */
final class FlowTables {
    private FlowTables() {}

    /** The past five minutes, in the flow's order. */
    static List<String> status(FlowStatus flow) {
        Table table = new Table("processor", "state", ">in (5 min)", ">out (5 min)", ">queued", ">failed", "");
        for (ProcessorView each : flow.processors()) {
            table.add(
                    each.path(),
                    Wording.name(each.state()),
                    amount(new Amount(
                            each.fiveMinutes().in(), each.fiveMinutes().inBytes())),
                    amount(new Amount(
                            each.fiveMinutes().out(), each.fiveMinutes().outBytes())),
                    amount(each.queued()),
                    amount(each.failures()),
                    remarks(each));
        }
        return framed(flow, table);
    }

    /** The present rates, busiest first. */
    static List<String> top(FlowStatus flow) {
        Table table = new Table("processor", "state", ">threads", ">in/s", ">out/s", ">queued", ">failed", "");
        flow.processors().stream()
                .sorted(Comparator.comparingDouble(
                                (ProcessorView each) -> each.rates().threads())
                        .thenComparingLong(each -> each.queued().bytes())
                        .reversed())
                .forEach(each -> table.add(
                        each.path(),
                        Wording.name(each.state()),
                        String.format(Locale.ROOT, "%.2f", each.rates().threads()),
                        Figures.size(Math.round(each.rates().inBytes())),
                        Figures.size(Math.round(each.rates().outBytes())),
                        amount(each.queued()),
                        amount(each.failures()),
                        remarks(each)));
        return framed(flow, table);
    }

    private static List<String> framed(FlowStatus flow, Table table) {
        GroupView total = flow.total();
        List<String> lines = new ArrayList<>();
        lines.add("Up for %s, at %s%% CPU. %s of %s running, %s failing. Queued: %s (%s)."
                .formatted(
                        Wording.time(
                                Duration.between(flow.started(), flow.time()).toSeconds()),
                        Math.round(flow.cpu() * 100),
                        total.running(),
                        Figures.count(total.processors(), "processor"),
                        total.failing(),
                        Figures.count(total.queued().count(), "FlowFile"),
                        Figures.size(total.queued().bytes())));
        flow.bottlenecks().forEach(each -> lines.add("Held up at " + each.processor() + ": " + each.reason()));
        lines.add("");
        lines.addAll(table.lines());
        return lines;
    }

    private static String amount(Amount amount) {
        return amount.count() == 0
                ? "-"
                : String.format(Locale.ROOT, "%,d (%s)", amount.count(), Figures.size(amount.bytes()));
    }

    private static String remarks(ProcessorView processor) {
        List<String> remarks = new ArrayList<>();
        if (processor.problem() != null) {
            remarks.add(processor.problem());
        }
        if (processor.backPressured()) {
            remarks.add("held by back pressure");
        }
        ProcessorView.SourceLag lag = processor.lag();
        if (lag != null && lag.amount() > 0) {
            remarks.add(String.format(Locale.ROOT, "%,d %s behind", lag.amount(), lag.unit()));
        }
        return String.join(", ", remarks);
    }
}
