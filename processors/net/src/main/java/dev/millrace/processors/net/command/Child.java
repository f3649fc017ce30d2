package dev.millrace.processors.net.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Context;
import dev.millrace.api.UnavailableException;
import dev.millrace.api.settings.Checked;
import dev.millrace.processors.net.listen.Threads;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A running command. Threads of its own serve its three pipes, so that the caller never blocks on one and can keep a
 * deadline. Only the program is ever named, as arguments may hold passwords.
 */
final class Child implements AutoCloseable {
    static final String COMMAND_DOC = "The program and its arguments. No shell reads them.";
    static final String ENVIRONMENT_DOC = "Variables that the command gets besides those of Millrace.";

    private static final int MAX_ERROR_BYTES = 4000;
    private static final long PAUSE_MILLIS = 50;
    private static final long GRACE_MILLIS = 2000;
    private static final byte[] END = new byte[0];

    private final Process process;
    private final Context context;
    private final BlockingQueue<byte[]> output = new ArrayBlockingQueue<>(16);
    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
    private final List<Thread> helpers = new ArrayList<>();
    private final Thread reader;
    private boolean outputEnded;

    /** @throws UnavailableException if the program or its folder is not there */
    Child(ProcessBuilder builder, Context context) {
        this.context = context;
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new UnavailableException(e.getMessage() + ". Check 'command', 'directory' and the PATH.", e);
        }
        reader = Threads.start(context, "output", this::readOutput);
        helpers.add(Threads.start(context, "errors", this::readErrors));
    }

    static ProcessBuilder builder(List<String> command, Optional<Path> directory, Map<String, String> environment) {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.map(Path::toFile).orElse(null));
        builder.environment().putAll(environment);
        return builder;
    }

    static void check(List<?> command, Map<String, String> environment, Checked.Findings findings) {
        if (command.isEmpty()) {
            findings.error("command", "'command' needs a program to run.");
        }
        environment.keySet().stream()
                .filter(name -> name.contains("="))
                .forEach(name -> findings.error(
                        "environment", "The name of a variable cannot hold '=', as '" + name + "' does."));
    }

    /** Gives the command its standard input, and closes both. */
    void feed(InputStream input) {
        helpers.add(Threads.start(context, "input", () -> {
            try (input;
                    OutputStream pipe = process.getOutputStream()) {
                input.transferTo(pipe);
            } catch (IOException e) {
                context.log().debug("The command did not read all of its input: " + e.getMessage());
            }
        }));
    }

    /** Waits a moment, and gives what has been printed, which may be nothing. */
    byte[] read() throws InterruptedException {
        if (outputEnded) {
            process.waitFor(PAUSE_MILLIS, TimeUnit.MILLISECONDS);
            return END;
        }
        byte[] bytes = output.poll(PAUSE_MILLIS, TimeUnit.MILLISECONDS);
        outputEnded = bytes != null && bytes.length == 0;
        return bytes == null ? END : bytes;
    }

    boolean isDone() {
        return outputEnded && !process.isAlive();
    }

    int status() {
        return process.exitValue();
    }

    /** The start of what it printed on standard error. It is complete once this is closed. */
    String errors() {
        return errors.toString(UTF_8);
    }

    /** Ends the command with its children, if they still run. */
    @Override
    public void close() {
        List<ProcessHandle> family = process.isAlive()
                ? Stream.concat(Stream.of(process.toHandle()), process.descendants())
                        .toList()
                : List.of();
        family.forEach(ProcessHandle::destroy);
        reader.interrupt();
        try {
            process.waitFor(GRACE_MILLIS, TimeUnit.MILLISECONDS);
            family.forEach(ProcessHandle::destroyForcibly);
            for (Thread helper : helpers) {
                helper.join(GRACE_MILLIS);
            }
        } catch (InterruptedException e) {
            family.forEach(ProcessHandle::destroyForcibly);
            Thread.currentThread().interrupt();
        }
    }

    private void readOutput() throws IOException {
        byte[] buffer = new byte[64 << 10];
        try (InputStream pipe = process.getInputStream()) {
            for (int count = pipe.read(buffer); count >= 0; count = pipe.read(buffer)) {
                output.put(Arrays.copyOf(buffer, count));
            }
            output.put(END);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void readErrors() throws IOException {
        try (InputStream pipe = process.getErrorStream()) {
            errors.write(pipe.readNBytes(MAX_ERROR_BYTES));
            pipe.transferTo(OutputStream.nullOutputStream());
        }
    }
}
