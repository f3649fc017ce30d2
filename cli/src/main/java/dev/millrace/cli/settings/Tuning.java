package dev.millrace.cli.settings;

import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.flow.node.AtStart;
import java.util.Optional;

/** The settings that are in no section. */
public record Tuning(
        @Doc("How many threads run steps. Without it, there is one for each core.") @Min("1") @Max("1024") @AtStart
        Optional<Integer> cores,

        @Doc("Runs adjacent steps in one pass. Without that, there are queues between all, which changes no result.")
        @Default("true")
        @AtStart
        boolean fusing,

        @Doc("The least grave messages of the flow that are logged.") @Default("info")
        LogLevel logLevel) {

    /** How grave a message is. */
    public enum LogLevel {
        DEBUG,
        INFO,
        WARN,
        ERROR
    }

    public int stepThreads() {
        return cores.orElse(Runtime.getRuntime().availableProcessors());
    }
}
