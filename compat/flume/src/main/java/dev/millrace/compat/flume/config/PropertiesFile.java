package dev.millrace.compat.flume.config;

import dev.millrace.flow.model.Location;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reads a properties file and remembers where each key is. This class only finds where each logical line ends. What a
 * line means is left to {@link Properties}, so the syntax is exactly the one that Flume reads.
 */
public final class PropertiesFile {
    private static final int MAX_BYTES = 16 << 20;
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
    private static final String BLANKS = " \t\f";
    private static final Pattern TAKES_NAMES = Pattern.compile(".*\\.(sources|sinks|channels?|interceptors|type)");

    /** One key with its value, before placeholders are filled in. */
    public record Property(String key, String value, Location location) {}

    private final Report report;
    private final Map<String, Property> properties = new LinkedHashMap<>();

    private PropertiesFile(Report report) {
        this.report = report;
    }

    /** The properties that have a value, in the order of the file. */
    public static Map<String, Property> read(Path file, Report report) throws IOException {
        String text;
        try (InputStream in = Files.newInputStream(file)) {
            text = new String(in.readNBytes(MAX_BYTES + 1), StandardCharsets.ISO_8859_1);
        }
        Location start = new Location(file.toString(), 1, 1);
        PropertiesFile reader = new PropertiesFile(report);
        if (text.length() > MAX_BYTES) {
            report.error(start, "A Flume config may be 16 MB at most. Is this the right file?");
        } else if (text.indexOf('\0') >= 0) {
            report.error(start, "The file holds NUL bytes, as one saved as UTF-16 does. Save it as ASCII or UTF-8.");
        } else {
            reader.split(file, text.startsWith(BYTE_ORDER_MARK) ? text.substring(BYTE_ORDER_MARK.length()) : text);
        }
        return reader.properties;
    }

    private void split(Path file, String text) throws IOException {
        List<String> lines = text.lines().toList();
        int next = 0;
        while (next < lines.size()) {
            String line = lines.get(next++);
            int indent = indent(line);
            if (indent == line.length() || line.charAt(indent) == '#' || line.charAt(indent) == '!') {
                continue;
            }
            Location location = new Location(file.toString(), next, indent + 1);
            StringBuilder logical = new StringBuilder(line);
            while (continues(line) && next < lines.size()) {
                line = lines.get(next++);
                logical.append('\n').append(line);
            }
            add(logical.toString(), location);
        }
    }

    private static int indent(String line) {
        int indent = 0;
        while (indent < line.length() && BLANKS.indexOf(line.charAt(indent)) >= 0) {
            indent++;
        }
        return indent;
    }

    private static boolean continues(String line) {
        int end = line.length();
        while (end > 0 && line.charAt(end - 1) == '\\') {
            end--;
        }
        return (line.length() - end) % 2 == 1;
    }

    private void add(String logicalLine, Location location) throws IOException {
        Properties parsed = new Properties();
        try {
            parsed.load(new StringReader(logicalLine));
        } catch (IllegalArgumentException e) {
            report.error(
                    location,
                    "A backslash and 'u' must be followed by four hexadecimal digits. Double the backslash if you"
                            + " mean one.");
        }
        for (String written : parsed.stringPropertyNames()) {
            String key = written.trim();
            String value = parsed.getProperty(written).trim();
            Property earlier =
                    value.isEmpty() ? properties.remove(key) : properties.put(key, new Property(key, value, location));
            if (earlier != null && !earlier.value().equals(value)) {
                report.warning(
                        location,
                        "'" + key + "' is also set on line "
                                + earlier.location().line() + ". This later value wins: remove one of them.");
            }
            warnOfStrayText(key, value, location);
            if (logicalLine.contains("\u00c2\u00a0")) {
                report.warning(location, "This line holds a no-break space, which is no blank. Type a plain one.");
            } else {
                warnOfLatin1(key, logicalLine, location);
            }
        }
    }

    /** Habits from other formats, which would otherwise show only as components that nobody meant. */
    private void warnOfStrayText(String key, String value, Location location) {
        if (!TAKES_NAMES.matcher(key).matches()) {
            return;
        }
        if (value.startsWith("\"") || value.startsWith("'")) {
            report.warning(location, "The quotes are part of the value of '" + key + "'. Take them away.");
        } else if (value.contains(" #")) {
            report.warning(location, "A comment needs a line of its own. Here it is part of '" + key + "'.");
        }
    }

    private void warnOfLatin1(String key, String logicalLine, Location location) {
        String asUtf8 = new String(logicalLine.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
        asUtf8.codePoints()
                .filter(letter -> letter > 127 && letter != 0xfffd)
                .findFirst()
                .ifPresent(letter -> report.warning(
                        location,
                        "'" + key + "' holds UTF-8 text, which is garbled because a properties file is read as"
                                + " ISO-8859-1, here as in Flume. Use escapes: write '" + Character.toString(letter)
                                + "' as " + escaped(letter) + "."));
    }

    private static String escaped(int letter) {
        return Character.toString(letter)
                .chars()
                .mapToObj(unit -> String.format("\\u%04x", unit))
                .collect(Collectors.joining());
    }
}
