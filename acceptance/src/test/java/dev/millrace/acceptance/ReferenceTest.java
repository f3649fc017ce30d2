package dev.millrace.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.settings.Sections;
import dev.millrace.flow.Catalog;
import dev.millrace.flow.ComponentType;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.node.NodeSettings;
import dev.millrace.flow.reference.Reference;
import dev.millrace.flow.reference.SettingsPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The generated reference is current, and every example is a valid flow. */
final class ReferenceTest {
    private static final Path FOLDER = Millrace.CHECKOUT.resolve("docs/reference");
    private static final Pattern EXAMPLE = Pattern.compile("(?s)## Example: .*?```yaml\n(.*?)```");

    private final Catalog catalog = Catalog.discover(getClass().getClassLoader());
    private final FlowLoader loader = new FlowLoader(catalog, FlowLoader.Options.of(FlowLoader.Purpose.CHECK));

    @Test
    void theReferenceIsCurrent() throws IOException {
        Map<String, String> generated = Reference.files(catalog);
        generated.put("node-settings.md", SettingsPage.text(NodeSettings.of(Sections.ALL, Map.of())));
        if (Boolean.getBoolean("millrace.regenerate")) {
            for (Path old : files(Files.createDirectories(FOLDER))) {
                Files.delete(old);
            }
            for (Map.Entry<String, String> page : generated.entrySet()) {
                Files.createDirectories(FOLDER.resolve(page.getKey()).getParent());
                Files.writeString(FOLDER.resolve(page.getKey()), page.getValue());
            }
        }
        Map<String, String> stale = new TreeMap<>(generated);
        for (Path file : files(FOLDER)) {
            String text = Files.readString(file);
            stale.merge(
                    FOLDER.relativize(file).toString(), text, (wanted, found) -> wanted.equals(found) ? null : found);
        }

        assertThat(stale.keySet())
                .as("stale pages; CONTRIBUTING.md says how to regenerate them")
                .isEmpty();
    }

    @Test
    void everyPageHasExamplesThatLoad() {
        Map<String, String> pages = Reference.files(catalog);
        List<String> faults = new ArrayList<>();
        for (ComponentType type : Stream.concat(catalog.processors().stream(), catalog.services(Object.class).stream())
                .toList()) {
            List<String> examples = EXAMPLE.matcher(pages.get(type.name() + ".md"))
                    .results()
                    .map(block -> block.group(1))
                    .toList();
            if (examples.isEmpty()) {
                faults.add(type.name() + " has no example.");
            }
            examples.forEach(example -> faults.addAll(errors(
                    loader.loadYaml(type.name(), flowAround(type, example)).problems())));
        }
        assertThat(faults).isEmpty();
    }

    @Test
    void everyExampleFlowLoads() throws IOException {
        assertThat(files(Millrace.CHECKOUT.resolve("examples")))
                .filteredOn(file -> file.toString().endsWith(".yaml"))
                .filteredOn(file -> !file.startsWith(Millrace.CHECKOUT.resolve("examples/extension")))
                .isNotEmpty()
                .allSatisfy(
                        file -> assertThat(errors(loader.load(file).problems())).isEmpty());
    }

    private static String flowAround(ComponentType type, String example) {
        return "processors:\n  in: {type: GenerateFlowFile}\n" + (type.isProcessor() ? "" : "services:\n") + "  it:\n"
                + (type.isProcessor() && type.takesInput() ? "    from: in\n" : "")
                + "    <<:\n" + example.indent(6);
    }

    private static List<String> errors(List<Problem> problems) {
        return problems.stream()
                .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                .map(Problem::toString)
                .toList();
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            // The server's OpenApiTest keeps that one current.
            return files.filter(file -> Files.isRegularFile(file) && !file.endsWith("openapi.json"))
                    .toList();
        }
    }
}
