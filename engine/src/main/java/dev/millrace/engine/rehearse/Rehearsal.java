package dev.millrace.engine.rehearse;

import dev.millrace.api.Log;
import dev.millrace.engine.Engine;
import dev.millrace.engine.run.Environment;
import dev.millrace.engine.run.ProcessorStatus;
import dev.millrace.engine.storage.DataFolder;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.storage.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** Runs a stage until it is idle, on the real engine and in a data folder that lasts no longer. */
final class Rehearsal {
    private static final Duration TICK = Duration.ofMillis(100);
    private static final int MOST_LOG_LINES = 100;

    private final List<String> log = new CopyOnWriteArrayList<>();
    private final Environment environment;
    private final Duration patience;

    Rehearsal(Clock clock, ClassLoader extensions, Duration patience) {
        this.environment = new Environment(clock, Recorder::new, extensions, 1, false, true);
        this.patience = patience;
    }

    /**
     * Runs, and lets the caller read the result.
     *
     * @throws RefusedException if a processor cannot start, waits for something, or does not end in time
     */
    <T> T run(Stage stage, Function<Engine, T> reader) throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory("millrace-rehearsal");
        try (DataFolder folder = DataFolder.open(scratch)) {
            Engine engine = Engine.start(stage.plan(), folder, environment);
            try {
                long deadline = System.nanoTime() + patience.toNanos();
                engine.runUntilIdle(TICK, () -> refuseToWait(engine, deadline));
                return reader.apply(engine);
            } finally {
                engine.crash();
            }
        } finally {
            Trees.delete(scratch);
        }
    }

    /** The first lines that processors logged. */
    List<String> log() {
        return List.copyOf(log);
    }

    private void refuseToWait(Engine engine, long deadline) {
        for (ProcessorStatus status : engine.status()) {
            Optional<String> problem = status.problem();
            if (problem.isPresent()) {
                throw new RefusedException("'" + status.path() + "' cannot go on: " + problem.get());
            }
        }
        if (System.nanoTime() - deadline > 0) {
            throw new RefusedException("The sample was still in work after " + patience.toSeconds()
                    + " s, which is the limit. Try a smaller one, and look for a loop that it cannot leave.");
        }
    }

    private final class Recorder implements Log {
        private final String path;

        Recorder(String path) {
            this.path = path;
        }

        @Override
        public void debug(String message) {}

        @Override
        public void info(String message) {
            record("INFO", message);
        }

        @Override
        public void warn(String message) {
            record("WARN", message);
        }

        @Override
        public void error(String message) {
            record("ERROR", message);
        }

        @Override
        public void error(String message, Throwable cause) {
            record("ERROR", message + " " + cause);
        }

        private void record(String level, String message) {
            if (log.size() < MOST_LOG_LINES && !path.equals("engine")) {
                log.add(level + " " + path + ": " + message);
            }
        }
    }
}
