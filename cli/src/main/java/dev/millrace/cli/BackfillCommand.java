package dev.millrace.cli;

import dev.millrace.cli.client.ApiClient;
import dev.millrace.cli.client.JsonOption;
import dev.millrace.cli.client.NodeOptions;
import dev.millrace.cli.console.Console;
import dev.millrace.cli.console.Figures;
import dev.millrace.cli.console.Logging;
import dev.millrace.engine.backfill.BackfillReport;
import dev.millrace.engine.backfill.BackfillReport.BackfillDay;
import dev.millrace.engine.backfill.BackfillReport.BackfillState;
import dev.millrace.engine.backfill.Backfills;
import dev.millrace.engine.run.Environment;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.LoadedFlow;
import dev.millrace.flow.plan.Plan;
import dev.millrace.server.live.BackfillRoutes.BackfillRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(name = "backfill", description = "Reads past days' files or rows again, and leaves the live positions alone.")
@SuppressWarnings("NullAway.Init")
final class BackfillCommand implements Callable<Integer> {
    private static final Duration TICK = Duration.ofMillis(250);

    @Parameters(paramLabel = "GROUP", arity = "0..1", description = "A group or one source. Default: the whole flow.")
    String group = "";

    @Option(names = "--from", paramLabel = "DAY", converter = Day.class, description = "The first day, as 2026-01-31.")
    @Nullable
    LocalDate from;

    @Option(
            names = "--to",
            paramLabel = "DAY",
            converter = Day.class,
            description = "The last day. Default: the first.")
    @Nullable
    LocalDate to;

    @Option(names = "--dry-run", description = "Only says what would be read, and which sinks would hold duplicates.")
    boolean dryRun;

    @Option(names = "--cancel", description = "Stops the node's backfill.")
    boolean cancel;

    @Option(names = "--flow", paramLabel = "FLOW", description = "Runs this file here, and needs no node.")
    @Nullable
    Path file;

    @Mixin
    final NodeOptions node = new NodeOptions();

    @Mixin
    final JsonOption json = new JsonOption();

    @Mixin
    final FlowOptions flow = new FlowOptions();

    @Spec
    CommandSpec command;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (file != null && (cancel || node.isRemote())) {
            throw usage("--flow runs here, so it goes with neither --url nor --cancel. Ctrl-C stops it.");
        } else if (file == null && flow.isGiven()) {
            throw usage("--param, --name and --extensions go with --flow. A node uses those that it was started with.");
        } else if (cancel && (from != null || to != null || dryRun)) {
            throw usage("--cancel stops whichever backfill is running, so it takes no days and no --dry-run.");
        } else if (cancel) {
            ApiClient api = node.connect();
            finish(api.as(api.send("DELETE", "backfill", null), BackfillReport.class));
            return Main.DONE;
        } else if (from == null) {
            throw usage(
                    "Name the first day with --from, such as --from " + LocalDate.now(Clock.systemDefaultZone()) + ".");
        }
        LocalDate last = Objects.requireNonNullElse(to, from);
        if (last.isBefore(from)) {
            throw usage("--to is " + last + ", which is before --from, " + from + ".");
        }
        BackfillRequest request = new BackfillRequest(group.replaceAll("^/+|/+$", ""), from, last, true);
        BackfillReport end = file != null ? runHere(file, request) : runOnNode(request);
        finish(end);
        return end.state() == BackfillState.DONE || end.state() == BackfillState.PLANNED ? Main.DONE : Main.FAILED;
    }

    private BackfillReport runOnNode(BackfillRequest asked) throws InterruptedException {
        ApiClient api = node.find()
                .orElseThrow(() ->
                        new RefusedException("No node serves " + node.data().toAbsolutePath()
                                + ". Name one with --data or --url, or run the backfill here with --flow FLOW."));
        BackfillReport planned = api.as(api.send("POST", "backfill", asked), BackfillReport.class);
        announce(planned);
        if (dryRun) {
            return planned;
        }
        api.send("POST", "backfill", new BackfillRequest(asked.path(), asked.from(), asked.to(), false));
        say("It runs on the node, even if you leave. 'millrace backfill --cancel' stops it.");
        return follow(() -> api.as(api.get("backfill"), BackfillReport.class));
    }

    private BackfillReport runHere(Path flowFile, BackfillRequest asked) throws IOException, InterruptedException {
        // Standard output is for the report, which says what goes wrong.
        Logging.setLevel(json.isWanted() ? "off" : "warn");
        LoadedFlow loaded = flow.loader(FlowLoader.Purpose.RUN).load(flowFile);
        loaded.problems().forEach(problem -> System.err.println(Console.printable(problem.toString())));
        Plan plan = loaded.plan().orElseThrow(() -> new RefusedException(flowFile + " is invalid."));
        int cores = Runtime.getRuntime().availableProcessors();
        Environment environment =
                new Environment(Clock.systemDefaultZone(), Logging::of, flow.extensions(), cores, false, true);
        Backfills backfills = new Backfills(() -> plan, environment, node.data());
        BackfillReport planned = backfills.describe(asked.path(), asked.from(), asked.to());
        announce(planned);
        if (dryRun) {
            return planned;
        }
        CompletableFuture<Void> stop = StopSignal.listen();
        backfills.begin(asked.path(), asked.from(), asked.to());
        return follow(() -> (stop.isDone() ? backfills.cancel() : backfills.latest()).orElseThrow());
    }

    private void announce(BackfillReport planned) {
        planned.sources()
                .forEach(source ->
                        say((source.reads() ? "Reads '" : "Leaves out '") + source.path() + "'. " + source.detail()));
        planned.sinks().forEach(sink -> {
            String verdict =
                    switch (sink.duplicates()) {
                        case NO -> "No duplicates";
                        case MAYBE -> "Perhaps DUPLICATES";
                        case YES -> "DUPLICATES";
                    };
            say(verdict + " at '" + sink.path() + "'. " + sink.detail());
        });
    }

    private BackfillReport follow(Supplier<BackfillReport> progress) throws InterruptedException {
        int shown = 0;
        String problem = null;
        while (true) {
            BackfillReport report = progress.get();
            List<BackfillDay> done =
                    report.days().stream().filter(BackfillDay::done).toList();
            done.stream().skip(shown).forEach(this::show);
            shown = done.size();
            if (report.state() != BackfillState.RUNNING) {
                return report;
            } else if (report.problem() != null && !report.problem().equals(problem)) {
                say("Waiting for " + report.problem());
            }
            problem = report.problem();
            Thread.sleep(TICK.toMillis());
        }
    }

    private void show(BackfillDay day) {
        say(day.day() + ": "
                + (day.flowFiles() == 0
                        ? "there was nothing to read."
                        : "read " + Figures.count(day.flowFiles(), "FlowFile") + ", " + Figures.size(day.bytes()) + ".")
                + (day.failed() == 0
                        ? ""
                        : " " + day.failed() + " not delivered: see 'millrace queue list --data " + day.keptIn()
                                + "'."));
    }

    private void finish(BackfillReport end) {
        json.print(
                end,
                () -> Console.OUT.print(
                        switch (end.state()) {
                            case PLANNED -> "Nothing was read, as this is a dry run.";
                            case RUNNING, DONE -> "Done.";
                            case FAILED -> "Failed. " + end.problem();
                            case CANCELLED ->
                                "Cancelled. A backfill of the day that was in progress goes on from where this stopped.";
                        }));
    }

    private void say(String line) {
        if (!json.isWanted()) {
            Console.OUT.print(line);
        }
    }

    private ParameterException usage(String message) {
        return new ParameterException(command.commandLine(), message);
    }

    /** Takes the form of a partition's name too. */
    static final class Day implements ITypeConverter<LocalDate> {
        @Override
        public LocalDate convert(String text) {
            try {
                return LocalDate.parse(text.replaceFirst("^(\\d{4})[./]?(\\d\\d)[./]?(\\d\\d)$", "$1-$2-$3"));
            } catch (DateTimeParseException e) {
                throw new TypeConversionException("'" + text + "' is no day. Write, for example, 2026-01-31.");
            }
        }
    }
}
