package dev.millrace.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.LayoutBase;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.SizeAndTimeBasedRollingPolicy;
import ch.qos.logback.core.util.FileSize;
import dev.millrace.cli.settings.LogSettings;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.monitor.doctor.Bundle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Copies the log to files that rotate by size and age, unless the user's own Logback configuration is in charge. */
public final class LogFiles implements AutoCloseable {
    /** Logback's pattern of file names has no escape for these. */
    private static final Pattern UNUSABLE = Pattern.compile("[%\\\\]");

    private final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
    private final Path data;
    private @Nullable RollingFileAppender<ILoggingEvent> appender;

    /** Begins to write. */
    public LogFiles(Path data, LogSettings settings) {
        this.data = data;
        configure(settings);
    }

    /** @throws RefusedException if the folder that the settings name cannot be used; the old one then stays in use */
    public synchronized void configure(LogSettings settings) {
        if (!settings.enabled() || Logging.isUsersOwn()) {
            close();
            return;
        }
        Path folder = settings.folderOf(data).toAbsolutePath();
        Path file = folder.resolve(Bundle.LOG_FILE);
        try {
            if (UNUSABLE.matcher(folder.toString()).find()) {
                throw new IOException("files cannot be rotated in a path that holds '%' or a backslash");
            }
            Files.createDirectories(folder);
            Files.write(file, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            String fault = "Cannot write the log to " + folder + " (" + e + ").";
            if (settings.folder().isPresent()) {
                throw new RefusedException(fault + " Correct 'logs.folder'.", e);
            }
            // A node must start on a full disk, or its queues could never drain.
            Logging.of("engine").warn(fault + " It goes only to standard output.");
            return;
        }
        close();
        appender = start(file, settings);
        root.addAppender(appender);
    }

    @Override
    public synchronized void close() {
        if (appender != null) {
            root.detachAppender(appender);
            appender.stop();
            appender = null;
        }
    }

    private RollingFileAppender<ILoggingEvent> start(Path file, LogSettings settings) {
        RollingFileAppender<ILoggingEvent> files = new RollingFileAppender<>();
        files.setContext(root.getLoggerContext());
        files.setName("millrace-files");
        files.setFile(file.toString());

        SizeAndTimeBasedRollingPolicy<ILoggingEvent> policy = new SizeAndTimeBasedRollingPolicy<>();
        policy.setContext(root.getLoggerContext());
        policy.setParent(files);
        policy.setFileNamePattern(file.getParent() + "/millrace-%d{yyyy-MM-dd}.%i.log.gz");
        policy.setMaxFileSize(new FileSize(settings.maxFileSize().bytes()));
        policy.setTotalSizeCap(new FileSize(settings.maxTotalSize().bytes()));
        policy.setMaxHistory((int) settings.maxAge().minusNanos(1).toDays() + 1);
        policy.setCleanHistoryOnStart(true);
        policy.start();

        LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
        encoder.setContext(root.getLoggerContext());
        encoder.setCharset(UTF_8);
        encoder.setLayout(new LayoutBase<>() {
            @Override
            public String doLayout(ILoggingEvent event) {
                return Console.printable(Logging.line(event)) + "\n";
            }
        });
        encoder.start();

        files.setRollingPolicy(policy);
        files.setEncoder(encoder);
        files.start();
        return files;
    }
}
