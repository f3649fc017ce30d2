package dev.millrace.cli;

import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.Catalog;
import dev.millrace.flow.FlowLoader;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that decide what a flow file means. */
final class FlowOptions {
    @Option(names = "--param", paramLabel = "NAME=VALUE", description = "Sets a parameter of the flow.")
    Map<String, String> parameters = new LinkedHashMap<>();

    @Option(names = "--name", paramLabel = "AGENT", description = "The agent to take from a Flume file with several.")
    @Nullable
    String agent;

    @Option(
            names = "--extensions",
            paramLabel = "DIR",
            description = "A folder of your own jars or classes. Default: extensions/ in Millrace's folder.")
    List<Path> extensionFolders = new ArrayList<>();

    private @Nullable ClassLoader extensions;

    boolean isGiven() {
        return !parameters.isEmpty() || agent != null || !extensionFolders.isEmpty();
    }

    FlowLoader loader(FlowLoader.Purpose purpose) throws IOException {
        for (Path folder : extensionFolders) {
            if (purpose == FlowLoader.Purpose.RUN && !Files.exists(folder)) {
                throw new RefusedException("--extensions names " + folder + ", which does not exist.");
            }
        }
        try {
            return new FlowLoader(
                    Catalog.discover(extensions()),
                    new FlowLoader.Options(
                            parameters, System.getenv(), Optional.ofNullable(agent), extensions(), purpose));
        } catch (ServiceConfigurationError | LinkageError | IllegalStateException e) {
            throw new RefusedException("An extension cannot be loaded: " + e.getMessage(), e);
        }
    }

    /** One loader for each folder itself and for the jars at any depth in it. */
    ClassLoader extensions() throws IOException {
        if (extensions == null) {
            List<Path> folders = extensionFolders.isEmpty()
                    ? List.of(Path.of(System.getProperty("millrace.home", "."), "extensions"))
                    : extensionFolders;
            List<URL> urls = new ArrayList<>();
            for (Path folder : folders.stream().filter(Files::exists).toList()) {
                try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
                    for (Path entry : files.filter(file ->
                                    file.equals(folder) || file.toString().endsWith(".jar"))
                            .sorted()
                            .toList()) {
                        urls.add(entry.toUri().toURL());
                    }
                }
            }
            extensions = new URLClassLoader("extensions", urls.toArray(URL[]::new), FlowOptions.class.getClassLoader());
        }
        return extensions;
    }
}
