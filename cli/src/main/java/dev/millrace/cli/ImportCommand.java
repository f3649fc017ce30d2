package dev.millrace.cli;

import dev.millrace.cli.console.Console;
import dev.millrace.compat.nifi.NifiImport;
import dev.millrace.compat.nifi.state.NifiState;
import dev.millrace.compat.nifi.state.StateException;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.tidy.Tidy;
import dev.millrace.flow.yaml.YamlWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Writes a Flume or NiFi flow as YAML that behaves the same.")
@SuppressWarnings("NullAway.Init")
final class ImportCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FLOW", description = "A Flume configuration or a NiFi flow.")
    Path file;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Where the YAML goes. Default: standard output.")
    @Nullable
    Path output;

    @Option(
            names = "--partial",
            description = "Writes what could be translated even if there are errors, as is always done for NiFi.")
    boolean partial;

    @Option(
            names = "--state",
            paramLabel = "DIR|URL",
            description = "Goes on where NiFi stopped. Takes NiFi's folder, its state folder, or its address.")
    @Nullable
    String state;

    @Option(names = "--collect-files", description = "Makes one CollectFiles of each ListFile and its FetchFile.")
    boolean collectFiles;

    @Mixin
    final FlowOptions flow = new FlowOptions();

    @Override
    public Integer call() throws IOException {
        if (output != null && Files.exists(output) && Files.exists(file) && Files.isSameFile(file, output)) {
            throw new RefusedException("--output names the flow itself. Choose another file.");
        }
        FlowLoader loader = flow.loader(FlowLoader.Purpose.CHECK);
        if (NifiImport.claims(file)) {
            return importNifi(loader);
        } else if (Files.exists(file) && (state != null || collectFiles)) {
            throw new RefusedException("--state and --collect-files are for NiFi's files, and " + file + " is none.");
        }
        Problems problems = new Problems();
        Optional<Node.Fields> model =
                loader.read(file, problems).filter(root -> !root.fields().isEmpty());
        loader.load(file).problems().forEach(problems);
        if (model.isPresent() && !model.equals(loader.withoutEnvironment().read(file, new Problems()))) {
            problems.warning(
                    model.get().location(),
                    "The YAML holds the values that environment variables have now. Make a parameter of any secret.");
        }
        problems.sorted().forEach(problem -> System.err.println(Console.printable(problem.toString())));
        if (model.isPresent() && (partial || !problems.hasErrors())) {
            Node.Fields tidy = Tidy.flow(Tidy.withParameters(model.get(), flow.parameters), loader.catalog());
            write(errorsAsComments(problems.sorted()) + YamlWriter.write(tidy));
        } else if (model.isPresent()) {
            System.err.println("Nothing was written. With --partial, what could be translated is.");
        }
        return problems.hasErrors() ? Main.FAILED : Main.DONE;
    }

    private int importNifi(FlowLoader loader) throws IOException {
        NifiImport imported;
        try {
            Optional<NifiState> nifi =
                    state == null ? Optional.empty() : Optional.of(NifiState.at(state, System.getenv()));
            imported = NifiImport.of(file, loader, new NifiImport.Request(flow.parameters, collectFiles, nifi));
        } catch (StateException e) {
            throw new RefusedException(e.getMessage() + " Nothing was written.", e);
        }
        imported.report().forEach(line -> System.err.println(Console.printable(line)));
        if (imported.flow().isPresent()) {
            write(errorsAsComments(imported.problems())
                    + YamlWriter.write(imported.flow().get()));
        }
        return imported.hasErrors() ? Main.FAILED : Main.DONE;
    }

    private static String errorsAsComments(List<Problem> problems) {
        return problems.stream()
                .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                .flatMap(problem -> Console.printable(problem.toString()).lines())
                .map(line -> "# " + line + "\n")
                .collect(Collectors.joining());
    }

    private void write(String yaml) throws IOException {
        if (output == null) {
            // A flow file is UTF-8, whatever the terminal's charset is.
            System.out.writeBytes(yaml.getBytes(StandardCharsets.UTF_8));
            System.out.flush();
            return;
        }
        try {
            Files.writeString(output, yaml);
        } catch (NoSuchFileException e) {
            throw new RefusedException("The folder of " + output + " does not exist. Create it first.", e);
        }
    }
}
