package dev.millrace.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.cli.console.Console;
import dev.millrace.cli.console.Figures;
import dev.millrace.engine.rehearse.FlowTester;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.LoadedFlow;
import dev.millrace.flow.cases.Case;
import dev.millrace.flow.cases.CaseFile;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.model.Suggestions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "test", description = "Runs a flow's test cases, with no outside system.")
@SuppressWarnings("NullAway.Init")
final class TestCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FLOW", description = "A flow file of any kind.")
    Path file;

    @Option(names = "--tests", paramLabel = "FILE", description = "The cases. Default: NAME.test.yaml beside the flow.")
    @Nullable
    Path tests;

    @Option(names = "--only", paramLabel = "NAME", description = "Runs only the case of that name.")
    @Nullable
    String only;

    @Option(names = "--json", description = "Prints a list with one object for each case.")
    boolean json;

    @Mixin
    final FlowOptions flow = new FlowOptions();

    private record Result(String name, boolean ok, List<String> faults) {}

    @Override
    public Integer call() throws IOException, InterruptedException {
        // As for a check, a machine that runs tests need not have the flow's secrets.
        LoadedFlow loaded = flow.loader(FlowLoader.Purpose.CHECK).load(file);
        Path caseFile = Objects.requireNonNullElseGet(tests, () -> CaseFile.beside(file));
        Problems problems = new Problems();
        Optional<CaseFile> cases = loaded.plan().isEmpty() ? Optional.empty() : CaseFile.read(caseFile, problems);
        Stream.concat(loaded.problems().stream(), problems.sorted().stream())
                .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                .forEach(problem -> System.err.println(Console.printable(problem.toString())));
        if (cases.isEmpty()) {
            return Main.FAILED;
        }
        FlowTester tester = new FlowTester(loaded.plan().orElseThrow(), caseFile.resolveSibling(""), flow.extensions());
        List<Result> results = new ArrayList<>();
        for (Map.Entry<String, Case> test : chosen(cases.get().tests()).entrySet()) {
            List<String> faults = tester.run(test.getValue());
            results.add(new Result(test.getKey(), faults.isEmpty(), faults));
            if (!json) {
                Console.OUT.print((faults.isEmpty() ? "ok      " : "FAILED  ") + test.getKey());
                faults.forEach(fault -> Console.OUT.print("        " + fault));
            }
        }
        long failed = results.stream().filter(result -> !result.ok()).count();
        System.out.println(
                json
                        ? new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(results)
                        : Figures.count(results.size(), "test") + ", " + failed + " failed.");
        return failed == 0 ? Main.DONE : Main.FAILED;
    }

    private Map<String, Case> chosen(Map<String, Case> all) {
        if (only == null) {
            return all;
        }
        Case test = all.get(only);
        if (test == null) {
            throw new RefusedException("There is no test '" + only + "'." + Suggestions.hint(only, all.keySet()));
        }
        return Map.of(only, test);
    }
}
