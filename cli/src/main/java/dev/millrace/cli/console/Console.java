package dev.millrace.cli.console;

import java.util.List;
import java.util.regex.Pattern;

/** Standard output. On a terminal, a block of live figures stays below the lines that scroll by. */
public final class Console {
    /** The launcher puts a terminal's rows and columns in the property. */
    public static final Console OUT = new Console(System.getProperty("millrace.terminal", ""));

    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069&&[^\n\t]]");
    private static final String CSI = "\u001b[";

    private final int rows;
    private final int columns;
    private List<String> block = List.of();

    private Console(String terminalSize) {
        String[] size =
                terminalSize.matches("[1-9]\\d{0,3} [1-9]\\d{0,3}") ? terminalSize.split(" ") : new String[] {"0", "0"};
        this.rows = Integer.parseInt(size[0]);
        this.columns = Integer.parseInt(size[1]);
    }

    /** Text from users' data can neither steer a terminal nor pass for a log line of its own. */
    public static String printable(String text) {
        return harmless(text.stripTrailing()).replace("\n", "\n    ");
    }

    /** Spells out what would steer a terminal or reverse the text on it, and keeps lines and tabs. */
    public static String harmless(String text) {
        return CONTROLS.matcher(text)
                .replaceAll(
                        control -> "\\\\x%02x".formatted((int) control.group().charAt(0)));
    }

    public synchronized void print(String line) {
        draw(printable(line) + "\n", block);
    }

    public boolean isTerminal() {
        return rows > 0;
    }

    /** Replaces the block. What would wrap or scroll is cut, as the cursor could not find its way back. */
    public synchronized void show(List<String> lines) {
        draw(
                "",
                lines.stream()
                        .limit(Math.max(0, rows - 2))
                        .map(line -> printable(line).replace('\n', ' '))
                        .map(line -> line.length() < columns ? line : line.substring(0, columns - 1))
                        .toList());
    }

    private void draw(String above, List<String> next) {
        StringBuilder text =
                new StringBuilder(block.isEmpty() ? "" : CSI + block.size() + "F" + CSI + "J").append(above);
        // Wrapping is off meanwhile, for wide characters and for a window that has shrunk.
        next.forEach(line -> text.append(CSI + "?7l").append(line).append(CSI + "?7h\n"));
        block = next;
        System.out.print(text);
        System.out.flush();
    }
}
