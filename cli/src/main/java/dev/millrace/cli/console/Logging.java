package dev.millrace.cli.console;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.spi.ContextAwareBase;
import dev.millrace.api.Log;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends the log to the console, unless {@code -Dlogback.configurationFile} says otherwise. */
public final class Logging extends ContextAwareBase implements Configurator {
    private static final String FLOW = "flow";
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSS").withZone(ZoneId.systemDefault());

    /** These log every reconnect of an outage, which the processors report once and in better words. */
    private static final List<String> CHATTY =
            List.of("org.apache.kafka", "org.apache.kudu", "org.apache.hadoop", "org.apache.hive", "com.zaxxer.hikari");

    /** The log of a component, whose logger is {@code flow.PATH}. */
    public static Log of(String path) {
        return new ComponentLog(LoggerFactory.getLogger(FLOW + "." + path));
    }

    public static void setLevel(String level) {
        if (LoggerFactory.getLogger(FLOW) instanceof ch.qos.logback.classic.Logger flow) {
            flow.setLevel(Level.toLevel(level));
        }
    }

    /** For a command whose output is its own report, in which libraries' complaints would stand twice. */
    public static void silence() {
        if (!isUsersOwn()
                && LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME) instanceof ch.qos.logback.classic.Logger root) {
            root.detachAndStopAllAppenders();
        }
    }

    @Override
    public ExecutionStatus configure(LoggerContext loggers) {
        if (isUsersOwn()) {
            return ExecutionStatus.INVOKE_NEXT_IF_ANY;
        }
        ToConsole appender = new ToConsole();
        appender.setContext(loggers);
        appender.start();
        loggers.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(appender);
        loggers.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.INFO);
        loggers.getLogger("org.apache").setLevel(Level.WARN);
        // These would write into the YAML that `import --state` prints.
        List.of("org.wali", "org.apache.nifi.wali")
                .forEach(name -> loggers.getLogger(name).setLevel(Level.OFF));
        loggers.getLogger("io.netty").setLevel(Level.WARN);
        loggers.getLogger("io.javalin").setLevel(Level.ERROR);
        loggers.getLogger("org.eclipse.jetty").setLevel(Level.WARN);
        CHATTY.forEach(name -> loggers.getLogger(name).setLevel(Level.ERROR));
        loggers.getLogger("org.apache.kudu.client.Connection").setLevel(Level.OFF);
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    /** Whether Logback has a configuration file, which then decides where the log goes. */
    static boolean isUsersOwn() {
        return System.getProperty("logback.configurationFile") != null;
    }

    static String line(ILoggingEvent event) {
        String name = event.getLoggerName();
        String trace =
                event.getThrowableProxy() == null ? "" : "\n" + ThrowableProxyUtil.asString(event.getThrowableProxy());
        return "%s %-5s %s: %s%s"
                .formatted(
                        TIME.format(event.getInstant()),
                        event.getLevel(),
                        name.startsWith(FLOW + ".") ? name.substring(FLOW.length() + 1) : name,
                        event.getFormattedMessage(),
                        trace);
    }

    private static final class ToConsole extends AppenderBase<ILoggingEvent> {
        @Override
        protected void append(ILoggingEvent event) {
            Console.OUT.print(line(event));
        }
    }

    private record ComponentLog(Logger logger) implements Log {
        @Override
        public void debug(String message) {
            logger.debug(message);
        }

        @Override
        public void info(String message) {
            logger.info(message);
        }

        @Override
        public void warn(String message) {
            logger.warn(message);
        }

        @Override
        public void error(String message) {
            logger.error(message);
        }

        @Override
        public void error(String message, Throwable cause) {
            logger.error(message, cause);
        }
    }
}
