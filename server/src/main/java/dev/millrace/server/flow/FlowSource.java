package dev.millrace.server.flow;

import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.LoadedFlow;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.tidy.Tidy;
import dev.millrace.flow.yaml.YamlFile;
import dev.millrace.flow.yaml.YamlWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A flow's file as it was read at one moment, with the plan that came of just that content.
 *
 * @param text that of a YAML file
 * @param translated the model of a Flume or NiFi file
 */
public record FlowSource(Path file, Optional<String> text, Optional<Node.Fields> translated, LoadedFlow loaded) {
    public static FlowSource read(Path file, FlowLoader loader) {
        Optional<String> text = textOf(file, loader);
        if (text.isPresent()) {
            return of(file, text.get(), loader);
        }
        Problems problems = new Problems();
        Optional<Node.Fields> model = loader.read(file, problems);
        return new FlowSource(file, Optional.empty(), model, loader.plan(model, problems));
    }

    static FlowSource of(Path file, String text, FlowLoader loader) {
        return new FlowSource(file, Optional.of(text), Optional.empty(), loader.loadYaml(file.toString(), text));
    }

    /** Nothing for another format, or for a file that cannot be read, which the loader then explains. */
    static Optional<String> textOf(Path file, FlowLoader loader) {
        try {
            return loader.isYaml(file) ? YamlFile.read(file, new Problems()) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** What keeps it from running, each with its place. */
    List<String> errors() {
        return loaded.problems().stream()
                .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                .map(Problem::toString)
                .toList();
    }

    /** The flow as YAML with LF endings. */
    String yaml(FlowLoader loader) {
        return text.map(FlowSource::withLineFeeds)
                .orElseGet(() -> YamlWriter.write(Tidy.flow(translated.orElseThrow(), loader.catalog())));
    }

    static String withLineFeeds(String text) {
        return (text.startsWith("\uFEFF") ? text.substring(1) : text).replaceAll("\r\n?", "\n");
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
