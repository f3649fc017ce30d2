package dev.millrace.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** The checkout's own launcher, run as a user would, in a folder of the test's. */
public final class Millrace {
    public static final Path CHECKOUT =
            Path.of(System.getProperty("millrace.checkout", "..")).toAbsolutePath();
    public static final boolean LONG = Boolean.getBoolean("millrace.long");

    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();
    private final List<String> wrapper = new ArrayList<>();
    private String launcher = "millrace";

    /** A process that has ended, with its standard output and error. */
    public record Result(int status, String out, String err) {}

    private Millrace(Path folder) {
        this.folder = folder;
        environment.put("JAVA_OPTS", "-Xmx256m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    }

    public static Millrace in(Path workingFolder) {
        return new Millrace(workingFolder);
    }

    public Millrace env(String name, Object value) {
        environment.put(name, value.toString());
        return this;
    }

    /** Runs the launcher under another program, such as strace. */
    public Millrace under(String... command) {
        wrapper.addAll(List.of(command));
        return this;
    }

    /** Runs another of the checkout's launchers, such as {@code bin/flume-ng}. */
    public Millrace through(String script) {
        launcher = script;
        return this;
    }

    public Result run(Object... arguments) {
        try (Running running = start(arguments)) {
            return running.awaitEnd();
        }
    }

    public Running start(Object... arguments) {
        List<String> command = new ArrayList<>(wrapper);
        command.add(CHECKOUT.resolve(launcher).toString());
        List.of(arguments).forEach(argument -> command.add(argument.toString()));
        try {
            Path out = Files.createTempFile("millrace", ".out");
            Path err = Files.createTempFile("millrace", ".err");
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile());
            builder.environment().putAll(environment);
            return new Running(builder.start(), out, err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A process. Closing it kills it. */
    public static final class Running implements AutoCloseable {
        private final Process process;
        private final Path out;
        private final Path err;

        private Running(Process process, Path out, Path err) {
            this.process = process;
            this.out = out;
            this.err = err;
        }

        public long pid() {
            return process.pid();
        }

        /** Its standard output and error so far. */
        public String log() {
            return read(out) + read(err);
        }

        public Running awaitLog(String text) {
            return awaitThat("'" + text + "' in the log", () -> log().contains(text));
        }

        /** Waits for a condition, and fails with the log if the process ends first or it takes too long. */
        public Running awaitThat(String what, Callable<Boolean> condition) {
            try {
                await(what)
                        .atMost(PATIENCE)
                        .pollInterval(Duration.ofMillis(10))
                        .pollInSameThread()
                        .until(() -> {
                            boolean alive = process.isAlive();
                            boolean holds = condition.call();
                            if (!holds && !alive) {
                                throw new IllegalStateException("The process ended with " + process.exitValue());
                            }
                            return holds;
                        });
                return this;
            } catch (RuntimeException e) {
                throw new AssertionError("Waited in vain for " + what + ". The log:\n" + log(), e);
            }
        }

        public Result awaitEnd() {
            awaitThat("the end of the process", () -> !process.isAlive());
            return new Result(process.exitValue(), read(out), read(err));
        }

        /** Sends SIGTERM. */
        public Result stop() {
            process.destroy();
            return awaitEnd();
        }

        /** Sends a signal by its name, such as STOP or CONT. */
        public void signal(String name) throws IOException, InterruptedException {
            if (new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                            .start()
                            .waitFor()
                    != 0) {
                throw new IOException("The signal " + name + " was not delivered.");
            }
        }

        /** Sends SIGKILL. */
        public void kill() {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly().onExit().join();
            children.forEach(ProcessHandle::destroyForcibly);
        }

        @Override
        public void close() {
            kill();
            out.toFile().delete();
            err.toFile().delete();
        }

        private static String read(Path file) {
            try {
                return new String(Files.readAllBytes(file), UTF_8);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
