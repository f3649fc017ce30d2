package dev.millrace.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.Catalog;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.LoadedFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Checks a file as {@code millrace check} does, which opens no connection and runs nothing. */
final class FlowFiles {
    private static final FlowLoader LOADER = new FlowLoader(
            Catalog.discover(FlowFiles.class.getClassLoader()), FlowLoader.Options.of(FlowLoader.Purpose.CHECK));

    private FlowFiles() {}

    static void assertPassesOrHasReasons(Path file, byte[] input) throws IOException {
        LoadedFlow loaded = LOADER.load(Files.write(file, input));
        if (loaded.plan().isEmpty()) {
            assertThat(loaded.problems()).isNotEmpty();
        }
    }
}
