package dev.millrace.cli.settings;

import dev.millrace.cli.console.Console;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.node.NodeSettings;
import dev.millrace.flow.node.SettingsReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads a node's settings from all the places where they can be. */
public final class NodeSettingsLoader {
    public static final String FILES_HELP =
            "A YAML file of the node's settings, or a nifi.properties. A later one wins.";

    private NodeSettingsLoader() {}

    /** Prints warnings and notes, and throws {@link dev.millrace.flow.node.InvalidSettingsException} for errors. */
    public static NodeSettings load(List<Path> files, Path data, Map<String, String> commandLine) throws IOException {
        Problems problems = new Problems();
        SettingsReader reader = new SettingsReader(Sections.ALL, problems);
        for (Path file : files) {
            if (file.toString().endsWith(".properties") || file.endsWith("bootstrap.conf")) {
                new NifiProperties(file, reader, problems).read();
            } else {
                reader.file(file);
            }
        }
        NodeSettings settings = reader.savedIn(data.resolve("settings.yaml"))
                .commandLine(commandLine)
                .bind();
        for (Problem problem : problems.sorted()) {
            System.err.println(Console.printable(NodeSettings.describe(problem)));
        }
        return settings;
    }
}
