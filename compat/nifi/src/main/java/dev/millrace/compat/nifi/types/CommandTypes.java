package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import dev.millrace.flow.model.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The processors that run a command. */
final class CommandTypes {
    static final List<Mapping> ALL = List.of(
            new Mapping("ExecuteStreamCommand", Role.TAKES_INPUT, CommandTypes::filter),
            new Mapping("ExecuteProcess", Role.FIRES, CommandTypes::source));

    private static final String NUMBERED = "command.argument.";

    private CommandTypes() {}

    private static void filter(Component c) {
        Property program = c.property("Command Path").required();
        List<Property> arguments = arguments(c, ";");
        List<Property> numbered = c.dynamicOrSensitive(NUMBERED).stream()
                .sorted(Comparator.comparing((Property each) -> each.name().length())
                        .thenComparing(Property::name))
                .toList();
        boolean byNumber = c.property("Command Arguments Strategy", "argumentsStrategy")
                .oneOf("Command Arguments Property", "Dynamic Property Arguments")
                .startsWith("Dynamic");
        command(c, program, byNumber ? numbered : arguments, Property::expression);
        c.property("Working Directory").unless("").toExpression("directory");
        c.property("Ignore STDIN").toOpposite("stdin");
        Property attribute = c.property("Output Destination Attribute");
        attribute.plain().to("output-attribute");
        c.property("Max Attribute Length").to("max-attribute-size", bytes -> bytes + " B");
        c.property("Output MIME Type").plain().to("mime-type");
        if (!attribute.isSet()) {
            c.failures("nonzero status");
        }
        c.relationships(attribute.isSet() ? List.of("original") : List.of("output stream", "original"));
        environment(c);
    }

    private static void source(Component c) {
        command(
                c,
                c.property("Command").required(),
                arguments(c, " "),
                word -> word.atStart().constant());
        c.property("Working Directory").atStart().to("directory");
        c.property("Batch Duration").to("batch");
        c.property("Redirect Error Stream").to("merge-errors");
        c.property("MIME Type", "Output MIME type").plain().to("mime-type");
        c.set("fail-on-status", "false");
        environment(c);
    }

    private static void command(
            Component c, Property program, List<Property> arguments, Function<Property, Node> word) {
        c.set(
                "command",
                new Node.Items(
                        Stream.concat(Stream.of(program), arguments.stream())
                                .map(word)
                                .toList(),
                        program.location()));
    }

    private static void environment(Component c) {
        c.setEach(
                "environment",
                c.dynamicOrSensitive(""),
                variable -> variable.plain().constant());
    }

    /** NiFi splits the text once it is evaluated. Here it is split first, so that no attribute can add an argument. */
    private static List<Property> arguments(Component c, String usualDelimiter) {
        Property all = c.property("Command Arguments");
        Property given = c.property("Argument Delimiter");
        char delimiter = (given.isSet() ? given.plain().decide() + usualDelimiter : usualDelimiter).charAt(0);
        if (all.written().isBlank()) {
            return List.of();
        }
        Property whole = all.inlinedIf((written, filled) ->
                split(filled, delimiter).size() > split(written, delimiter).size());
        return split(whole.written(), delimiter).stream().map(whole::with).toList();
    }

    /** Splits at the delimiter, tabs and line ends, but not inside double quotes, an expression or a parameter. */
    private static List<String> split(String text, char delimiter) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean quoted = false;
        int depth = 0;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (next == '{' && (depth > 0 || text.startsWith("${", at - 1) || text.startsWith("#{", at - 1))) {
                depth++;
            }
            if (depth > 0) {
                word.append(next);
                depth -= next == '}' ? 1 : 0;
            } else if (next == '"') {
                quoted = !quoted;
            } else if (!quoted && (next == delimiter || "\t\r\n".indexOf(next) >= 0)) {
                words.add(word.toString());
                word.setLength(0);
            } else {
                word.append(next);
            }
        }
        words.add(word.toString());
        return words;
    }
}
