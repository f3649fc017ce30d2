package dev.millrace.engine.run;

import dev.millrace.api.Log;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.function.UnaryOperator;

/** A component's log without the secrets of its flow, which a parameter can put into any path, query or message. */
record DiscreetLog(Log log, UnaryOperator<String> redaction) implements Log {
    @Override
    public void debug(String message) {
        log.debug(clean(message));
    }

    @Override
    public void info(String message) {
        log.info(clean(message));
    }

    @Override
    public void warn(String message) {
        log.warn(clean(message));
    }

    @Override
    public void error(String message) {
        log.error(clean(message));
    }

    /** An exception cannot be changed, so one that holds a secret is logged as text. */
    @Override
    public void error(String message, Throwable cause) {
        StringWriter trace = new StringWriter();
        cause.printStackTrace(new PrintWriter(trace));
        String cleanTrace = clean(trace.toString());
        if (cleanTrace.equals(trace.toString())) {
            log.error(clean(message), cause);
        } else {
            log.error(clean(message) + "\n" + cleanTrace);
        }
    }

    /** A script may log null. */
    private String clean(String text) {
        return redaction.apply(String.valueOf(text));
    }
}
