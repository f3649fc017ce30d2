package dev.millrace.cli;

import dev.millrace.cli.console.Logging;
import dev.millrace.engine.StoredData;
import dev.millrace.engine.storage.DataFolder;
import dev.millrace.engine.storage.RefusedException;
import java.nio.file.Path;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** The data folder of a command. */
final class DataOption {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The folder of the flow's queues and state. Default: ${DEFAULT-VALUE}.")
    Path folder = Path.of("millrace-data");

    /** Opens the folder of a flow that is not running. */
    void withStored(Consumer<StoredData> action) {
        withStoredIn(folder, action);
    }

    static void withStoredIn(Path folder, Consumer<StoredData> action) {
        if (!DataFolder.exists(folder)) {
            throw new RefusedException(
                    "No flow has run in " + folder.toAbsolutePath() + ". Name its folder with --data.");
        }
        try (DataFolder storage = DataFolder.open(folder);
                StoredData stored = new StoredData(storage, Logging.of("engine"))) {
            action.accept(stored);
        }
    }

    /** Does the same for one processor, which the folder must know. */
    void withStored(String processor, Consumer<StoredData> action) {
        withStored(stored -> {
            requireKnown(stored, folder, processor);
            action.accept(stored);
        });
    }

    static void requireKnown(StoredData stored, Path folder, String processor) {
        if (!stored.knows(processor)) {
            throw new RefusedException(
                    folder + " holds nothing of '" + processor + "'. 'millrace queue list' shows what it does hold.");
        }
    }
}
