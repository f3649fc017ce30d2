package dev.millrace.flow.cases;

import dev.millrace.api.Workspace;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Min;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a test expects of the FlowFiles at one place. All that is given must hold. */
public record Expectation(
        @Doc("How many FlowFiles there are.") @Min("0") Optional<Integer> count,

        @Doc("All their lines, wherever one FlowFile ends and the next begins.")
        Optional<List<String>> lines,

        @Doc("Whether `lines` may come in another order.") @Default("false")
        boolean anyOrder,

        @Doc("All their content, exactly.") Optional<String> text,
        @Doc("Pieces of text that their content has.") List<String> contains,
        @Doc("Attributes that each of them has.") Map<String, String> attributes,

        @Doc("A piece of the cause for which each of them failed.")
        Optional<String> cause)
        implements Checked {
    private static final int LONGEST_QUOTE = 200;

    /** A FlowFile that came. */
    public record Output(String text, Map<String, String> attributes) {}

    @Override
    public void check(Findings findings) {
        if (Stream.of(count, lines, text, cause).allMatch(Optional::isEmpty)
                && contains.isEmpty()
                && attributes.isEmpty()) {
            findings.error(
                    "count",
                    "This expects nothing, so it cannot fail. Give 'count', 'lines', 'text', 'contains', 'attributes'"
                            + " or 'cause'.");
        }
        if (anyOrder && lines.isEmpty()) {
            findings.error("any-order", "'any-order' belongs to 'lines', which is not given. Remove it.");
        }
    }

    /** Gives the second half of a sentence for each difference. */
    public List<String> compare(List<Output> outputs) {
        if (outputs.isEmpty() && needsOutput()) {
            return List.of("no FlowFile came.");
        }
        List<String> faults = new ArrayList<>();
        String all = outputs.stream().map(Output::text).collect(Collectors.joining());
        count.filter(wanted -> wanted != outputs.size())
                .ifPresent(wanted -> faults.add("the count is " + outputs.size() + ", and should be " + wanted + "."));
        lines.flatMap(wanted -> firstDifference(
                        wanted,
                        outputs.stream().flatMap(each -> each.text().lines()).toList()))
                .ifPresent(faults::add);
        text.filter(wanted -> !wanted.equals(all))
                .ifPresent(
                        wanted -> faults.add("the text is " + quoted(all) + ", and should be " + quoted(wanted) + "."));
        contains.stream()
                .filter(piece -> !all.contains(piece))
                .forEach(piece -> faults.add("the text lacks " + quoted(piece) + ". It is " + quoted(all) + "."));
        attributes.forEach((name, wanted) -> outputs.stream()
                .map(each -> Optional.ofNullable(each.attributes().get(name)))
                .filter(value -> !value.equals(Optional.of(wanted)))
                .findFirst()
                .ifPresent(value -> faults.add("the attribute '" + name + "' is "
                        + value.map(Expectation::quoted).orElse("missing") + ", and should be " + quoted(wanted)
                        + ".")));
        cause.ifPresent(piece -> outputs.stream()
                .map(each -> each.attributes().getOrDefault(Workspace.FAILURE_CAUSE, ""))
                .filter(found -> !found.contains(piece))
                .findFirst()
                .ifPresent(found -> faults.add("the cause lacks " + quoted(piece) + ". It is " + quoted(found) + ".")));
        return faults;
    }

    /** What is said of each FlowFile would hold of none. */
    private boolean needsOutput() {
        return !attributes.isEmpty()
                || cause.isPresent()
                || lines.filter(wanted -> !wanted.isEmpty()).isPresent();
    }

    private Optional<String> firstDifference(List<String> wanted, List<String> found) {
        if (anyOrder) {
            List<String> left = new ArrayList<>(found);
            for (String line : wanted) {
                if (!left.remove(line)) {
                    return Optional.of("the line " + quoted(line) + " is missing.");
                }
            }
            return left.stream().findFirst().map(line -> "the line " + quoted(line) + " is not expected.");
        }
        for (int at = 0; at < Math.max(wanted.size(), found.size()); at++) {
            String is = at < found.size() ? quoted(found.get(at)) : "missing";
            if (at >= wanted.size()) {
                return Optional.of("line " + (at + 1) + " is " + is + ", and should not be there.");
            } else if (at >= found.size() || !found.get(at).equals(wanted.get(at))) {
                return Optional.of(
                        "line " + (at + 1) + " is " + is + ", and should be " + quoted(wanted.get(at)) + ".");
            }
        }
        return Optional.empty();
    }

    private static String quoted(String text) {
        String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "…" : text;
        return "'" + shown.replace("\r", "\\r").replace("\n", "\\n") + "'";
    }
}
