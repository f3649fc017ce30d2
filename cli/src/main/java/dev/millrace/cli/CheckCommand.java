package dev.millrace.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.cli.console.Console;
import dev.millrace.cli.console.Figures;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.LoadedFlow;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.plan.PathGuarantee;
import dev.millrace.flow.plan.Spread;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Reports every fault of some flows. It runs nothing and writes nothing.")
final class CheckCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FLOW", arity = "1..*", description = "Flow files of any kind.")
    List<Path> files = new ArrayList<>();

    @Option(names = "--json", description = "Prints a list with one object for each file.")
    boolean json;

    @Option(
            names = "--in-cluster",
            description = "Also says what a cluster does when it loses a node. A balanced connection implies this.")
    boolean inCluster;

    @Mixin
    final FlowOptions flow = new FlowOptions();

    private record Report(
            String file, boolean ok, List<Finding> problems, List<String> guarantees, List<String> cluster) {}

    private record Finding(String severity, int line, int column, String message) {
        static Finding of(Problem problem) {
            return new Finding(
                    problem.severity().toString(),
                    problem.location().line(),
                    problem.location().column(),
                    problem.message());
        }
    }

    @Override
    public Integer call() throws IOException {
        FlowLoader loader = flow.loader(FlowLoader.Purpose.CHECK);
        List<Report> reports = new ArrayList<>();
        for (Path file : files) {
            LoadedFlow loaded = loader.load(file);
            Report report = new Report(
                    file.toString(),
                    loaded.plan().isPresent(),
                    loaded.problems().stream().map(Finding::of).toList(),
                    loaded.plan().map(PathGuarantee::of).orElse(List.of()).stream()
                            .map(Object::toString)
                            .toList(),
                    loaded.plan()
                            .filter(plan -> inCluster
                                    || plan.connections().stream()
                                            .anyMatch(each -> each.balance().isPresent()))
                            .map(plan -> new Spread(plan).describe())
                            .orElse(List.of()));
            reports.add(report);
            if (!json) {
                print(loaded, report);
            }
        }
        if (json) {
            System.out.println(
                    new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(reports));
        }
        return reports.stream().allMatch(Report::ok) ? Main.DONE : Main.FAILED;
    }

    private static void print(LoadedFlow loaded, Report report) {
        loaded.problems().forEach(problem -> Console.OUT.print(problem.toString()));
        long errors = loaded.problems().stream()
                .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                .count();
        Console.OUT.print(report.file() + ": " + (report.ok() ? "ok" : Figures.count(errors, "error")));
        report.guarantees().forEach(guarantee -> Console.OUT.print("  " + guarantee));
        if (!report.cluster().isEmpty()) {
            Console.OUT.print("  In a cluster:");
            report.cluster().forEach(line -> Console.OUT.print("    " + line));
        }
    }
}
