package dev.millrace.compat.nifi;

import dev.millrace.compat.nifi.state.Cutover;
import dev.millrace.compat.nifi.translate.Result;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.model.Problem.Severity;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.tidy.Tidy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells what an import carried over, what differs, and what is missing and where. */
final class ImportReport {
    private final Result result;
    private final boolean collected;
    private final Problems ofTranslation = new Problems();
    private final Problems beforeRunning = new Problems();
    private final List<String> positions = new ArrayList<>();

    ImportReport(Result result, boolean collected) {
        this.result = result;
        this.collected = collected;
        result.problems().forEach(ofTranslation);
    }

    void renumbered() {
        ofTranslation.warning(
                result.flow().location(),
                "Processors of one name are numbered from the top of the canvas down, so that copied groups match."
                        + " A run of NiFi's file numbers them otherwise, so give this flow a new data folder.");
    }

    void add(Cutover cutover) {
        positions.addAll(cutover.accounts());
        add(cutover.problems());
    }

    void add(List<Problem> found) {
        found.forEach(beforeRunning);
    }

    List<Problem> problems() {
        Problems all = new Problems();
        ofTranslation.sorted().forEach(all);
        beforeRunning.sorted().forEach(all);
        return all.sorted();
    }

    List<String> lines(Node.Fields tidy) {
        Predicate<Problem> error = problem -> problem.severity() == Severity.ERROR;
        Predicate<Problem> missing = error.or(problem -> result.leftOut().contains(problem.message()));
        List<String> lines = new ArrayList<>();
        section(lines, "Carried over", Stream.concat(types(), templates(tidy)));
        section(lines, "Taken over from NiFi", positions.stream());
        section(lines, "What differs", texts(ofTranslation.sorted(), missing.negate()));
        section(lines, "What is missing", Stream.concat(texts(problems(), missing), placeholders()));
        section(lines, "Before the first run", texts(beforeRunning.sorted(), error.negate()));
        section(lines, collected ? "CollectFiles" : "On offer", offers());
        return lines;
    }

    private static Stream<String> texts(List<Problem> problems, Predicate<Problem> wanted) {
        return problems.stream().filter(wanted).map(Problem::toString);
    }

    private static void section(List<String> lines, String title, Stream<String> content) {
        List<String> items = content.map(line -> "  " + line).toList();
        if (!items.isEmpty()) {
            lines.add(title + ":");
            lines.addAll(items);
        }
    }

    private Stream<String> types() {
        Map<String, Integer> counts = new TreeMap<>();
        for (Result.Part part : result.parts()) {
            part.type()
                    .map(type -> type.equals(part.nifiType()) ? type : part.nifiType() + " as " + type)
                    .ifPresent(type -> counts.merge(type, 1, Integer::sum));
        }
        String each = counts.entrySet().stream()
                .map(entry -> entry.getValue() + " " + entry.getKey())
                .collect(Collectors.joining(", "));
        int translated = counts.values().stream().mapToInt(Integer::intValue).sum();
        return Stream.of(translated + " of " + result.parts().size() + " processors"
                + (each.isEmpty() ? "." : ": " + each + "."));
    }

    private static Stream<String> templates(Node.Fields tidy) {
        Map<String, Long> uses =
                uses(tidy).collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()));
        return uses.entrySet().stream()
                .map(use -> "The template '" + use.getKey() + "' stands for " + use.getValue() + " groups.");
    }

    private static Stream<String> uses(Node.Fields group) {
        return Stream.concat(
                Nodes.find(group.fields(), "template").stream().map(field -> ((Node.Text) field.value()).value()),
                Tidy.section(group, "groups").stream().flatMap(inner -> uses((Node.Fields) inner.value())));
    }

    private Stream<String> placeholders() {
        return result.parts().stream()
                .filter(part -> part.type().isEmpty())
                .map(part -> "'" + part.path() + "' is a placeholder for " + part.nifiType()
                        + ". Its input waits in its queue.");
    }

    private Stream<String> offers() {
        List<String> lines = new ArrayList<>();
        for (Result.Offer offer : result.offers()) {
            String pair = "'" + offer.list() + "' and '" + offer.fetch() + "'";
            lines.add(offer.obstacle()
                    .map(why -> pair + " cannot become one CollectFiles. " + why)
                    .orElse(pair + (collected ? " are now" : " can become") + " one CollectFiles."));
        }
        if (result.offers().stream().anyMatch(offer -> offer.obstacle().isEmpty())) {
            lines.add("The pair reads a log again from its start when it grows or is rotated. CollectFiles reads each"
                    + " line once, but sends blocks of lines and not whole files."
                    + (collected ? "" : " For logs, import with --collect-files."));
        }
        return lines.stream();
    }
}
