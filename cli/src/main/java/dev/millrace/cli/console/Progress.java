package dev.millrace.cli.console;

import dev.millrace.api.Log;
import dev.millrace.engine.run.ProcessorStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Shows how a flow is doing: a live table on a terminal, and elsewhere a log line now and then while data moves. */
public final class Progress {
    private final Log log;
    private final long interval = (Console.OUT.isTerminal() ? Duration.ofSeconds(1) : Duration.ofSeconds(30)).toNanos();
    private long sampledAt = System.nanoTime();
    private long sampledBytes;
    private String headline = "Starting.";
    private Optional<String> canvas = Optional.empty();

    public Progress(Log log) {
        this.log = log;
    }

    /** Keeps the canvas's address in view, however much the log scrolls. */
    public void pointTo(String address) {
        canvas = Optional.of(address);
    }

    /** Asks for the statuses only when it has something to show. */
    public void show(Supplier<List<ProcessorStatus>> statuses) {
        long now = System.nanoTime();
        if (now - sampledAt < interval && !Console.OUT.isTerminal()) {
            return;
        }
        List<ProcessorStatus> status = statuses.get();
        if (now - sampledAt >= interval) {
            long read = Figures.bytesRead(status);
            long moved = Math.max(0, read - sampledBytes);
            long queued = status.stream()
                    .mapToLong(processor -> processor.queued().count())
                    .sum();
            headline = "Read %s so far, now at %s/s, with %s queued."
                    .formatted(
                            Figures.size(read),
                            Figures.size((long) (moved * 1e9 / (now - sampledAt))),
                            Figures.count(queued, "FlowFile"));
            if (!Console.OUT.isTerminal() && moved + queued > 0) {
                log.info(headline);
            }
            sampledAt = now;
            sampledBytes = read;
        }
        if (Console.OUT.isTerminal()) {
            List<String> lines = new ArrayList<>(List.of("", headline + " Ctrl-C stops."));
            canvas.ifPresent(address -> lines.add("The canvas is at " + address));
            lines.addAll(Figures.table(status));
            Console.OUT.show(lines);
        }
    }

    public void hide() {
        Console.OUT.show(List.of());
    }
}
