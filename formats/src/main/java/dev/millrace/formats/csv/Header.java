package dev.millrace.formats.csv;

import dev.millrace.api.DataException;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the first line of a file says about its columns. */
final class Header {
    /**
     * Where a schema's fields are.
     *
     * @param cells each field's cell, or -1
     * @param width how many values a record has
     */
    record Columns(int[] cells, int width) {}

    private Header() {}

    /** Whether at least half of the cells, or of the fields, have the same names. */
    static boolean namesFields(List<String> cells, Schema schema) {
        Set<String> names = schema.names().stream().map(Header::loose).collect(Collectors.toSet());
        long matches = cells.stream()
                .map(Header::loose)
                .distinct()
                .filter(names::contains)
                .count();
        return matches > 0 && matches * 2 >= Math.min(cells.size(), schema.size());
    }

    static boolean namesAllFields(List<String> cells, Schema schema) {
        Set<String> names = cells.stream().map(Header::loose).collect(Collectors.toSet());
        return schema.names().stream().map(Header::loose).allMatch(name -> !name.isEmpty() && names.contains(name));
    }

    static Columns inOrder(Schema schema) {
        return new Columns(IntStream.range(0, schema.size()).toArray(), schema.size());
    }

    /** The columns of a schema that was made from these names. */
    static Columns lastOfEach(List<String> names, Schema schema) {
        Map<String, Integer> cells = new HashMap<>();
        for (int cell = 0; cell < names.size(); cell++) {
            cells.put(names.get(cell), cell);
        }
        return new Columns(
                schema.names().stream()
                        .mapToInt(name -> cells.getOrDefault(name, -1))
                        .toArray(),
                names.size());
    }

    /** Matches by name: exactly, or else whatever the case and the punctuation between words. */
    static Columns columns(CsvFile file, Schema schema, boolean lastWins) {
        List<String> names = withoutEmptyEnd(file.firstCells());
        List<String> loose = names.stream()
                .map(name -> schema.indexOf(name) < 0 ? loose(name) : "")
                .toList();
        int[] cells = new int[schema.size()];
        for (int index = 0; index < cells.length; index++) {
            String name = schema.field(index).name();
            List<String> candidates = names.contains(name) ? names : loose;
            String wanted = names.contains(name) || loose(name).isEmpty() ? name : loose(name);
            cells[index] = candidates.lastIndexOf(wanted);
            if (!lastWins && cells[index] != candidates.indexOf(wanted)) {
                throw twice(file, name);
            }
        }
        if (IntStream.of(cells).allMatch(cell -> cell < 0)) {
            throw new DataException(
                    "The header on line " + file.firstLine() + " names no field of the schema, such as '"
                            + schema.field(0).name()
                            + "'. If a title comes first, set 'skip-lines'. Otherwise check 'separator', "
                            + "or set 'header: false' or 'ignore-header-names: true'.");
        }
        return new Columns(cells, names.size());
    }

    /** The schema with every field as text, and then the named columns that it lacks. */
    static Schema asText(CsvFile file, Schema schema, boolean byName) {
        Set<String> names = new LinkedHashSet<>(schema.names());
        if (byName) {
            List<String> others = new ArrayList<>(file.firstCells());
            IntStream.of(columns(file, schema, true).cells())
                    .filter(cell -> cell >= 0)
                    .forEach(cell -> others.set(cell, ""));
            others.stream().filter(name -> !name.isEmpty()).forEach(names::add);
        }
        return Schema.of(
                names.stream().map(name -> new Field(name, Type.STRING)).toList());
    }

    /** The names of the fields when there is no schema. A column with no name is called by its number. */
    static List<String> names(CsvFile file, boolean mayRepeat) {
        List<String> cells = file.hasHeader() ? withoutEmptyEnd(file.firstCells()) : file.firstCells();
        if (file.hasHeader()
                && file.firstCells().size() > 2
                && cells.stream().filter(name -> !name.isEmpty()).count() < 2) {
            throw looksLikeTitle(file);
        }
        List<String> names = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (String cell : cells) {
            String name = file.hasHeader() && !cell.isEmpty() ? cell : "column" + (names.size() + 1);
            if (!seen.add(name) && !mayRepeat) {
                throw twice(file, name);
            }
            names.add(name);
        }
        return names;
    }

    static DataException looksLikeTitle(CsvFile file) {
        return new DataException(
                "Line " + file.firstLine() + " looks like a title, as it has one value and the file has "
                        + "more columns. Set 'skip-lines' to the number of lines above the header, or 'comment' if it is one.");
    }

    private static DataException twice(CsvFile file, String name) {
        return new DataException("The header on line " + file.firstLine() + " has '" + name
                + "' twice. Rename one, or give a 'schema' with 'ignore-header-names: true'.");
    }

    private static List<String> withoutEmptyEnd(List<String> cells) {
        int size = cells.size();
        while (size > 0 && cells.get(size - 1).isEmpty()) {
            size--;
        }
        return cells.subList(0, size);
    }

    private static String loose(String name) {
        StringBuilder letters = new StringBuilder();
        name.codePoints().filter(Character::isLetterOrDigit).forEach(letters::appendCodePoint);
        return letters.toString().toLowerCase(Locale.ROOT);
    }
}
