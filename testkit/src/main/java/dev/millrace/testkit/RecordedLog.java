package dev.millrace.testkit;

import dev.millrace.api.Log;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;

/** Adds a component's messages to a list, as {@code WARN path: message}. */
public record RecordedLog(String path, List<String> lines) implements Log {
    @Override
    public void debug(String message) {
        add("DEBUG", message);
    }

    @Override
    public void info(String message) {
        add("INFO", message);
    }

    @Override
    public void warn(String message) {
        add("WARN", message);
    }

    @Override
    public void error(String message) {
        add("ERROR", message);
    }

    @Override
    public void error(String message, Throwable cause) {
        StringWriter trace = new StringWriter();
        cause.printStackTrace(new PrintWriter(trace));
        add("ERROR", message + "\n" + trace);
    }

    private void add(String level, String message) {
        lines.add(level + " " + path + ": " + message);
    }
}
