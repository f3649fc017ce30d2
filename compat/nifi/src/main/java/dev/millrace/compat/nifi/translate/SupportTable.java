package dev.millrace.compat.nifi.translate;

import dev.millrace.compat.nifi.read.NifiFile;
import dev.millrace.compat.nifi.translate.Trace.Fate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes the guide's table of types and properties, by watching each mapping translate a component with none set. */
public final class SupportTable {
    private SupportTable() {}

    public static String markdown(List<Mapping> mappings) {
        Map<String, List<String>> typesByRow = new LinkedHashMap<>();
        mappings.stream()
                .filter(mapping -> !mapping.nifiType().equals(Collecting.TYPE))
                .sorted(Comparator.comparing(SupportTable::shortName, String.CASE_INSENSITIVE_ORDER))
                .forEach(mapping -> typesByRow
                        .computeIfAbsent(row(mapping, mappings), row -> new ArrayList<>())
                        .add(shortName(mapping)));
        StringBuilder table = new StringBuilder("""
                | In NiFi | Here | Supported | Superseded | Not applied | Refused |
                |---|---|---|---|---|---|
                """);
        typesByRow.forEach((row, types) -> table.append("| ")
                .append(String.join(", ", types))
                .append(" | ")
                .append(row)
                .append(" |\n"));
        return table.toString();
    }

    private static String shortName(Mapping mapping) {
        return mapping.nifiType().substring(mapping.nifiType().lastIndexOf('.') + 1);
    }

    private static String row(Mapping mapping, List<Mapping> all) {
        Translation translation = new Translation(NifiFile.empty(), all, Scope.Numbering.BY_ID);
        Component blank = new Component(translation.root.element, translation.root, "", translation);
        blank.translate(mapping.properties());
        List<String> cells = new ArrayList<>(List.of(mapping.type()));
        for (Fate fate : Fate.values()) {
            cells.add(blank.trace.fates.entrySet().stream()
                    .filter(entry -> entry.getValue() == fate)
                    .map(Map.Entry::getKey)
                    .filter(name -> fate == Fate.REFUSED || !isFormerKey(name, blank.trace))
                    .map(name -> describe(name, blank.trace.values.getOrDefault(name, List.of())))
                    .collect(Collectors.joining("; "))
                    .replace("|", "\\|"));
        }
        return String.join(" | ", cells);
    }

    /** NiFi 1's keys, such as {@code et-state-cache}, are listed under the names that its canvas shows. */
    private static boolean isFormerKey(String name, Trace trace) {
        return name.matches("[a-z]+(-[a-z]+)+") && trace.fates.get(name) == Fate.SUPERSEDED;
    }

    private static String describe(String name, List<String> values) {
        if (name.endsWith("*")) {
            return name.equals("*") ? "*your own properties*" : "`" + name + "`";
        }
        boolean anyTruth = values.size() == 2 && values.containsAll(List.of("true", "false"));
        return values.isEmpty() || anyTruth ? name : name + " (" + String.join(", ", values) + ")";
    }
}
