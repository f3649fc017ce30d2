package dev.millrace.flow.node;

import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.node.Given.Origin;
import dev.millrace.flow.yaml.YamlWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * The settings of one node, which may change while it runs. A section for which nothing was given is bound when it is
 * first asked for, so that settings which nobody uses cost nothing at start.
 */
public final class NodeSettings {
    private static final String HEADING =
            "# Settings that were changed while the node ran. This file is rewritten at the next change.\n";

    private final Keys keys;
    private final Optional<Path> savedIn;
    private final Map<String, Given> atStart;
    private final Map<Class<?>, Record> bound = new ConcurrentHashMap<>();
    private final List<Follower> followers = new ArrayList<>();
    private List<Given> given;

    private record Follower(Class<? extends Record> type, Consumer<Object> action) {}

    NodeSettings(Keys keys, List<Given> given, Optional<Path> savedIn, Problems problems) {
        this.keys = keys;
        this.savedIn = savedIn;
        this.given = List.copyOf(given);
        this.atStart = winners(given);
        bound.putAll(bind(atStart.values(), atStart, problems));
        InvalidSettingsException.throwOnErrors(problems);
        for (Given value : given) {
            Given winner = atStart.getOrDefault(value.key().name(), value);
            if (value.origin() == Origin.FILE
                    && winner.origin() == Origin.SAVED
                    && !value.text().equals(winner.text())) {
                problems.warning(
                        value.value().location(),
                        "'%1$s' was changed on the running node, and that value wins. 'millrace settings --reset %1$s' undoes it."
                                .formatted(value.key().name()));
            }
        }
    }

    /** Settings as {@code --set} gives them, whose changes are not saved. */
    public static NodeSettings of(List<Section> sections, Map<String, String> values) {
        return new SettingsReader(sections, new Problems()).commandLine(values).bind();
    }

    /** A problem with its place. A value that is not from a file has no line. */
    public static String describe(Problem problem) {
        Location place = problem.location();
        return place.line() > 0
                ? problem.toString()
                : (place.file().isEmpty() ? "" : place.file() + ": ") + problem.message();
    }

    /** The values in force of a section. After the first call, this is one look-up in a map. */
    public <T extends Record> T get(Class<T> type) {
        return type.cast(bound.computeIfAbsent(type, unbound -> defaults(keys.section(type))));
    }

    /**
     * Has the action called with the section's new values at each change to them, before it is saved. The action may
     * throw to refuse it. If the change fails later, the action is called again with the old values.
     */
    public synchronized <T extends Record> void onChange(Class<T> type, Consumer<T> action) {
        followers.add(new Follower(keys.section(type).type(), values -> action.accept(type.cast(values))));
    }

    public List<Key> keys() {
        return keys.all();
    }

    /** The value that wins for each setting that has been given one, by key. Some are secrets. */
    public synchronized Map<String, Given> given() {
        return winners(given);
    }

    /** Whether a setting has a new value that waits for the next start. */
    public synchronized boolean isPending(Key key) {
        return key.atStart() && !text(atStart, key).equals(text(winners(given), key));
    }

    /**
     * Checks, saves and applies changes: all of them, or none and throws {@link InvalidSettingsException}.
     *
     * @param changes values as {@code --set} takes them. An empty one forgets an earlier change
     * @return what to tell whoever made them
     */
    public synchronized List<String> change(Map<String, Optional<String>> changes) throws IOException {
        Problems problems = new Problems();
        List<Given> next = new ArrayList<>(given);
        List<Key> changed = new ArrayList<>();
        changes.forEach((name, text) -> keys.find(name)
                .ifPresentOrElse(
                        key -> {
                            changed.add(key);
                            replace(next, key, text, problems);
                        },
                        () -> problems.error(
                                new Location("", 0, 0), "There is no setting '" + name + "'." + keys.hint(name))));
        Map<String, Given> wanted = winners(next);
        Map<String, Given> inForce = new HashMap<>(wanted);
        inForce.values().removeIf(value -> value.key().atStart());
        atStart.values().stream()
                .filter(value -> value.key().atStart())
                .forEach(value -> inForce.put(value.key().name(), value));
        Map<Class<?>, Record> records = new HashMap<>();
        for (Section section : changed.stream().map(Key::section).distinct().toList()) {
            // Both must hold: what the next start will read, and what the node can take on now.
            if (new SectionBinder(wanted, problems).bind(section).isPresent()) {
                new SectionBinder(inForce, problems).bind(section).ifPresent(each -> records.put(section.type(), each));
            }
        }
        InvalidSettingsException.throwOnErrors(problems);
        applyAndSave(records, next);
        List<String> notes =
                new ArrayList<>(problems.sorted().stream().map(Problem::message).toList());
        changed.forEach(key -> notes.addAll(notesOn(key)));
        return notes;
    }

    private void applyAndSave(Map<Class<?>, Record> records, List<Given> next) throws IOException {
        List<Runnable> undo = new ArrayList<>();
        try {
            for (Follower follower : followers) {
                Record values = records.get(follower.type());
                if (values != null) {
                    Record old = get(follower.type());
                    follower.action().accept(values);
                    undo.add(0, () -> follower.action().accept(old));
                }
            }
            save(next);
        } catch (IOException | RuntimeException e) {
            undo.forEach(Runnable::run);
            throw e;
        }
        given = List.copyOf(next);
        bound.putAll(records);
    }

    private List<String> notesOn(Key key) {
        List<String> notes = new ArrayList<>();
        if (isPending(key)) {
            notes.add("'" + key.name() + "' takes effect at the next start.");
        }
        Given first = atStart.get(key.name());
        if (first != null && first.origin() == Origin.COMMAND_LINE) {
            notes.add("'" + key.name() + "' is also on the command line, which wins at the next start.");
        }
        return notes;
    }

    private static void replace(List<Given> values, Key key, Optional<String> text, Problems problems) {
        values.removeIf(value -> value.key().name().equals(key.name()) && value.origin() != Origin.FILE);
        text.flatMap(each -> Values.parse(key, each, new Location(key.name(), 0, 0), problems))
                .ifPresent(value -> values.add(new Given(key, value, Origin.SAVED)));
    }

    private void save(List<Given> values) throws IOException {
        if (savedIn.isPresent()) {
            Nodes.Builder saved = Nodes.fields(new Location(savedIn.get().toString(), 1, 1));
            values.stream()
                    .filter(value -> value.origin() == Origin.SAVED)
                    .forEach(value -> saved.put(value.key().name(), value.value()));
            PrivateFile.write(savedIn.get(), HEADING + YamlWriter.write(saved.build()));
        }
    }

    private static Map<Class<?>, Record> bind(Collection<Given> of, Map<String, Given> values, Problems problems) {
        Map<Class<?>, Record> records = new HashMap<>();
        for (Given value : of) {
            Section section = value.key().section();
            if (!records.containsKey(section.type())) {
                new SectionBinder(values, problems).bind(section).ifPresent(each -> records.put(section.type(), each));
            }
        }
        return records;
    }

    private static Record defaults(Section section) {
        Problems problems = new Problems();
        Optional<? extends Record> defaults = new SectionBinder(Map.of(), problems).bind(section);
        InvalidSettingsException.throwOnErrors(problems);
        return defaults.orElseThrow();
    }

    private static Map<String, Given> winners(List<Given> values) {
        Map<String, Given> winners = new TreeMap<>();
        values.stream()
                .sorted(Comparator.comparing(Given::origin))
                .forEach(value -> winners.put(value.key().name(), value));
        return winners;
    }

    private static Optional<String> text(Map<String, Given> values, Key key) {
        return Optional.ofNullable(values.get(key.name())).map(Given::text);
    }
}
