package dev.millrace.bench;

import dev.millrace.compat.nifi.NifiImport;
import dev.millrace.flow.Catalog;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.LoadedFlow;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.yaml.YamlWriter;
import dev.millrace.testkit.Meaning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks and imports other people's NiFi flows, and checks their Flume configs. None of them is run. */
final class CorpusCheck {
    private static final int GOAL = 65;
    private static final int FLUME_GOAL = 58;

    private final FlowLoader loader = new FlowLoader(
            Catalog.discover(CorpusCheck.class.getClassLoader()), FlowLoader.Options.of(FlowLoader.Purpose.CHECK));
    private final List<String> faults = new ArrayList<>();
    private final List<String> reasons = new ArrayList<>();

    void run(Workshop workshop) throws IOException {
        Path corpus = Optional.ofNullable(System.getProperty("corpus"))
                .map(Path::of)
                .orElse(workshop.shared().resolve("corpus/nifi"));
        Path results = workshop.scratch("corpus");
        List<Path> files = filesIn(corpus);
        int passed = 0;
        for (Path file : files) {
            passed += check(file, results.resolve(file.getFileName() + ".yaml")) ? 1 : 0;
        }
        Path list = Files.write(results.resolve("reasons.txt"), reasons);
        Report.print("Flows checked", files.size(), "the errors are in " + list);
        Report.atLeast("Flows that pass", passed, GOAL);
        faults.forEach(System.out::println);
        Report.require(faults.isEmpty(), "each import means what its flow does");
        Report.print("Imports that mean the same", passed, "all that pass");
        checkFlume(workshop.shared().resolve("corpus/flume"), results);
    }

    private void checkFlume(Path corpus, Path results) throws IOException {
        List<LoadedFlow> configs = filesIn(corpus).stream().map(loader::load).toList();
        Path list = Files.write(
                results.resolve("flume-reasons.txt"),
                configs.stream().flatMap(CorpusCheck::errors).toList());
        Report.print("Flume configs checked", configs.size(), "the errors are in " + list);
        Report.atLeast(
                "Configs that pass",
                (double) configs.stream()
                        .filter(config -> config.plan().isPresent())
                        .count(),
                FLUME_GOAL);
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            return all.sorted().toList();
        }
    }

    private boolean check(Path file, Path output) throws IOException {
        LoadedFlow original = loader.load(file);
        errors(original).forEach(reasons::add);
        Optional<String> yaml =
                NifiImport.of(file, loader, NifiImport.Request.PLAIN).flow().map(YamlWriter::write);
        if (yaml.isPresent()) {
            Files.writeString(output, yaml.get());
        }
        if (original.plan().isEmpty()) {
            return false;
        }
        LoadedFlow imported = loader.load(output);
        errors(imported).forEach(faults::add);
        List<String> before = Meaning.of(original.plan().get());
        List<String> after = imported.plan().map(Meaning::of).orElse(before);
        if (!before.equals(after)) {
            faults.add(file + " differs from its import:");
            before.stream().filter(line -> !after.contains(line)).forEach(line -> faults.add("- " + line));
            after.stream().filter(line -> !before.contains(line)).forEach(line -> faults.add("+ " + line));
        }
        return true;
    }

    private static Stream<String> errors(LoadedFlow flow) {
        return flow.problems().stream()
                .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                .map(Problem::toString);
    }
}
