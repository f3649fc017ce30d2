package dev.millrace.flow.cases;

import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Doc;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.settings.Binder;
import dev.millrace.flow.settings.Bound;
import dev.millrace.flow.settings.Surroundings;
import dev.millrace.flow.yaml.YamlFile;
import dev.millrace.flow.yaml.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The file of a flow's tests. It is one of its own, so that a Flume or NiFi flow can have tests too. */
public record CaseFile(@Doc("The test cases, by name.") Map<String, Case> tests) implements Checked {
    /** Where a flow's tests are by default: {@code flow.test.yaml} for {@code flow.yaml} or {@code flow.json.gz}. */
    public static Path beside(Path flow) {
        return flow.resolveSibling(
                String.valueOf(flow.getFileName()).replaceFirst("\\.\\w+(\\.gz)?$", "") + ".test.yaml");
    }

    /** Gives nothing if the file has an error. */
    public static Optional<CaseFile> read(Path file, Problems problems) throws IOException {
        if (!Files.isRegularFile(file)) {
            problems.error(
                    new Location(file.toString(), 1, 1),
                    "There is no such file. Write the flow's test cases in it, or name another with --tests.");
            return Optional.empty();
        }
        return YamlFile.read(file, problems)
                .flatMap(text -> YamlReader.read(file.toString(), text, problems))
                .flatMap(root -> Binder.mapping(root, "tests", problems))
                .flatMap(root -> new Binder(new Literal(), problems).read(CaseFile.class, "A file of tests", root))
                .filter(read -> !problems.hasErrors());
    }

    @Override
    public void check(Findings findings) {
        if (tests.isEmpty()) {
            findings.error("tests", "The file has no test cases. Add them under 'tests:'.");
        }
    }

    /** Samples are taken as they are written, with no parameters filled in. */
    private record Literal() implements Surroundings {
        @Override
        public Optional<Filled> fill(Node.Text text) {
            return Optional.of(new Filled(text.value(), false, true));
        }

        @Override
        public Optional<Bound> service(Node node, Class<?> type, String setting) {
            throw new IllegalStateException("No key of a test case is a service, but '" + setting + "' is.");
        }

        @Override
        public void conceal(String secret) {}

        @Override
        public String redact(String message) {
            return message;
        }

        @Override
        public ClassLoader extensions() {
            return CaseFile.class.getClassLoader();
        }
    }
}
