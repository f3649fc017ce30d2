package dev.millrace.server.flow;

import dev.millrace.flow.FlowLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps the running flow and its history in step with the truth. Changes happen one at a time; reading waits for none. */
public abstract sealed class FlowKeeper permits FileFlowKeeper, SharedFlowKeeper {
    /** The author of a change that was made to the file itself. */
    static final String FILE = "file";

    FlowKeeper() {}

    /** Adds the flow that the process started with to the history, if no question has done so yet. */
    public final void noteStart() {
        current();
    }

    /** The number of the running revision. */
    public final long revision() {
        return current().number();
    }

    /** The flow's file, which changes when a Flume or NiFi flow is saved as YAML. */
    public abstract Path file();

    public abstract FlowLoader loader();

    /** Runs what the file holds now. If that is invalid or refused, the log says why and the flow runs on as it was. */
    public abstract void reload();

    abstract Version current();

    abstract History history();

    abstract List<String> fileFaults();

    abstract PositionStore positions(Path data);

    /** Runs and saves the YAML that a function makes of the running revision. */
    abstract Version save(Function<Version, String> change, String author, @Nullable String message);

    /** Writes a Flume or NiFi flow to a new file beside its own, which it leaves as it is, and goes on with the new one. */
    abstract Version saveAsYaml(@Nullable String name, String author);

    static FlowSource valid(FlowSource source) {
        if (source.loaded().plan().isEmpty()) {
            throw FlowProblems.refusal(FlowProblems.of(source));
        }
        return source;
    }
}
