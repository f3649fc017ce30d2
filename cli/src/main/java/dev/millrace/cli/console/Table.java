package dev.millrace.cli.console;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Text in columns. A cell can neither steer a terminal nor start a row of its own. */
public final class Table {
    private final List<Boolean> alignedRight;
    private final List<List<String>> rows = new ArrayList<>();

    /** A heading that starts with {@code >} has its column aligned to the right. */
    public Table(String... headings) {
        this.alignedRight =
                Arrays.stream(headings).map(each -> each.startsWith(">")).toList();
        rows.add(
                Arrays.stream(headings).map(each -> each.replaceFirst("^>", "")).toList());
    }

    public void add(@Nullable Object... cells) {
        rows.add(Arrays.stream(cells)
                .map(cell -> Console.harmless(Objects.toString(cell, "")).replaceAll("[\n\t]", " "))
                .toList());
    }

    public List<String> lines() {
        int[] widths = new int[alignedRight.size()];
        rows.forEach(row -> Arrays.setAll(widths, i -> Math.max(widths[i], width(row.get(i)))));
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                String padding = " ".repeat(widths[i] - width(row.get(i)));
                line.append(alignedRight.get(i) ? padding + row.get(i) : row.get(i) + padding)
                        .append("  ");
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines;
    }

    /** Prints the table, or the sentence if it has no rows. */
    public void print(String ifEmpty) {
        (rows.size() == 1 ? List.of(ifEmpty) : lines()).forEach(Console.OUT::print);
    }

    /** A terminal gives two columns to each letter of Korean, Chinese and Japanese. */
    private static int width(String text) {
        return text.codePoints()
                .map(letter -> switch (Character.UnicodeScript.of(letter)) {
                    case HANGUL, HAN, HIRAGANA, KATAKANA -> 2;
                    default -> 1;
                })
                .sum();
    }
}
