package dev.millrace.monitor.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.flow.node.NodeSettings;
import dev.millrace.monitor.status.Wording;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * A zip archive of diagnostics, to hand to someone else. It takes only what it is given and the end of the log: no flow
 * file, content, attributes, state or environment. Whatever looks like a credential is blanked in all of it.
 */
public final class Bundle implements AutoCloseable {
    /** The name of the log file that is being written. */
    public static final String LOG_FILE = "millrace.log";

    private static final int LOG_BYTES = 2 << 20;
    private static final String BLANK = "********";

    /** A value ends at a backslash too, so that blanking leaves JSON whole. */
    private static final List<Pattern> CREDENTIALS = List.of(
            Pattern.compile(
                    "(?i)((?:password|passwd|passphrase|pwd|secret|token|api[_.-]?key)\\w{0,20} ?[=:] ?(?:\\\\?[\"'])?)[^\\s\"'\\\\]+"),
            Pattern.compile("(?i)(\\b(?:Bearer|Basic) )[\\w.~+/=-]{8,}"),
            Pattern.compile("(://)[^/\\s@\"\\\\]{1,500}(?=@)"));

    private final ZipOutputStream zip;

    public Bundle(OutputStream out) {
        this.zip = new ZipOutputStream(out);
    }

    public void add(String name, String text) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(blanked(text).getBytes(UTF_8));
        zip.closeEntry();
    }

    /** Those that are not at their defaults. Of a secret, only that it is set. */
    public void addSettings(NodeSettings settings) throws IOException {
        StringBuilder text = new StringBuilder();
        settings.given()
                .forEach((key, given) -> text.append(key)
                        .append(" = ")
                        .append(given.key().isSecret() ? BLANK : given.text())
                        .append('\n'));
        add("settings.txt", text.toString());
    }

    /** The last whole lines of the log, if there is one. */
    public void addLog(Path folder) throws IOException {
        Path file = folder.resolve(LOG_FILE);
        if (Files.isRegularFile(file)) {
            try (SeekableByteChannel channel = Files.newByteChannel(file)) {
                long start = Math.max(0, channel.size() - LOG_BYTES);
                String end = new String(
                        Channels.newInputStream(channel.position(start)).readNBytes(LOG_BYTES), UTF_8);
                add(LOG_FILE, start == 0 ? end : end.substring(end.indexOf('\n') + 1));
            }
        }
    }

    /** The versions and sizes of this JVM. Its {@code -D} options are left out, since they often hold passwords. */
    public void addSystem() throws IOException {
        Runtime runtime = Runtime.getRuntime();
        List<String> options = ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> option.startsWith("-X"))
                .toList();
        add(
                "system.txt",
                String.join(
                        "\n",
                        "Millrace "
                                + Objects.requireNonNullElse(
                                        Bundle.class.getPackage().getImplementationVersion(), "(unpackaged)"),
                        "Java " + Runtime.version() + ", " + System.getProperty("java.vendor") + ", with " + options,
                        System.getProperty("os.name") + " " + System.getProperty("os.version") + " "
                                + System.getProperty("os.arch"),
                        "Cores: " + runtime.availableProcessors(),
                        "Heap: " + Wording.size(runtime.totalMemory() - runtime.freeMemory()) + " of "
                                + Wording.size(runtime.maxMemory()),
                        "Time zone: " + ZoneId.systemDefault(),
                        ""));
    }

    /** What each thread of this JVM is doing. */
    public void addThreads() throws IOException {
        StringBuilder text = new StringBuilder();
        Thread.getAllStackTraces().forEach((thread, frames) -> {
            text.append(thread.getName()).append(' ').append(thread.getState()).append('\n');
            Arrays.stream(frames)
                    .forEach(frame -> text.append("    at ").append(frame).append('\n'));
        });
        add("threads.txt", text.toString());
    }

    /** Ends the archive, and leaves its stream open. */
    @Override
    public void close() throws IOException {
        zip.finish();
    }

    private static String blanked(String text) {
        String clean = text;
        for (Pattern credential : CREDENTIALS) {
            clean = credential.matcher(clean).replaceAll("$1" + BLANK);
        }
        return clean;
    }
}
