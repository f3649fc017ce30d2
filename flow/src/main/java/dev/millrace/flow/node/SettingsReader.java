package dev.millrace.flow.node;

import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.node.Given.Origin;
import dev.millrace.flow.settings.Binder;
import dev.millrace.flow.yaml.YamlFile;
import dev.millrace.flow.yaml.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Gathers a node's settings from files and the command line. Among files, a later one wins. */
public final class SettingsReader {
    private final Keys keys;
    private final Problems problems;
    private final List<Given> given = new ArrayList<>();
    private Optional<Path> savedIn = Optional.empty();

    /** Warnings and notes are left in {@code problems}, for the caller to show. */
    public SettingsReader(List<Section> sections, Problems problems) {
        this.keys = new Keys(sections);
        this.problems = problems;
    }

    /** Reads YAML, in which a key may be dotted, nested or both. */
    public SettingsReader file(Path file) throws IOException {
        return read(file, Origin.FILE);
    }

    /** Takes one value from a file of another format. */
    public SettingsReader value(String name, String text, Location place) {
        Values.parse(keys.find(name).orElseThrow(), text, place, problems)
                .ifPresent(value -> given.add(new Given(keys.find(name).orElseThrow(), value, Origin.FILE)));
        return this;
    }

    /** Names the file that keeps changes made while running, and reads it if it is there. */
    public SettingsReader savedIn(Path file) throws IOException {
        savedIn = Optional.of(file);
        return Files.exists(file) ? read(file, Origin.SAVED) : this;
    }

    public SettingsReader commandLine(Map<String, String> values) {
        values.forEach((name, text) -> {
            Optional<Key> key = keys.find(name);
            if (key.isEmpty()) {
                problems.error(
                        new Location("", 0, 0),
                        "--set has no setting '" + name + "'." + keys.hint(name)
                                + " A flow's parameters are set with --param.");
            } else {
                Values.parse(key.get(), text, new Location("--set " + name, 0, 0), problems)
                        .ifPresent(value -> given.add(new Given(key.get(), value, Origin.COMMAND_LINE)));
            }
        });
        return this;
    }

    /** Checks all that was given, and throws {@link InvalidSettingsException} with every fault. */
    public NodeSettings bind() {
        return new NodeSettings(keys, given, savedIn, problems);
    }

    private SettingsReader read(Path file, Origin origin) throws IOException {
        if (!Files.isRegularFile(file)) {
            problems.error(new Location(file.toString(), 0, 0), "There is no such settings file.");
            return this;
        }
        Optional<Node> tree =
                YamlFile.read(file, problems).flatMap(text -> YamlReader.read(file.toString(), text, problems));
        if (tree.isPresent() && tree.get() instanceof Node.Fields fields) {
            flatten("", fields, origin, new HashSet<>());
        } else if (tree.isPresent()) {
            problems.error(
                    tree.get().location(), "A settings file has lines such as 'log-level: debug', with a colon.");
        }
        return this;
    }

    private void flatten(String prefix, Node.Fields fields, Origin origin, Set<String> seen) {
        for (Node.Field field : fields.fields()) {
            // What follows such a separator is a value, which may be a password.
            String name = prefix + field.key().split("[=:]", 2)[0];
            Optional<Key> key = keys.find(name);
            if (!name.equals(prefix + field.key())) {
                problems.error(field.location(), "Write ': ', with the space, between '" + name + "' and its value.");
            } else if (key.isPresent() && !seen.add(name)) {
                problems.error(field.location(), "'" + name + "' is given twice.");
            } else if (key.isPresent()) {
                Optional<Node> value =
                        field.value() instanceof Node.Text text && !key.get().isSecret()
                                ? Values.parse(key.get(), text.value(), text.location(), problems)
                                : Optional.of(field.value());
                value.ifPresent(node -> given.add(new Given(key.get(), node, origin)));
            } else if (keys.isGroup(name)) {
                Binder.mapping(field.value(), name, problems)
                        .ifPresent(below -> flatten(name + ".", below, origin, seen));
            } else {
                problems.error(field.location(), "There is no setting '" + name + "'." + keys.hint(name));
            }
        }
    }
}
