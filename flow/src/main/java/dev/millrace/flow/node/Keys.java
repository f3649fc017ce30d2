package dev.millrace.flow.node;

import dev.millrace.flow.model.Suggestions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The keys of all sections. A section's record is looked into only when one of its keys is asked for. */
final class Keys {
    private final List<Section> sections;
    private final Map<String, List<Key>> bySection = new ConcurrentHashMap<>();

    Keys(List<Section> sections) {
        this.sections = List.copyOf(sections);
    }

    Section section(Class<?> type) {
        for (Section section : sections) {
            if (section.type() == type) {
                return section;
            }
        }
        throw new IllegalArgumentException(type.getName() + " is not a section of these settings.");
    }

    List<Key> all() {
        return sections.stream().flatMap(section -> of(section).stream()).toList();
    }

    Optional<Key> find(String name) {
        return near(name).stream().filter(key -> key.name().equals(name)).findFirst();
    }

    /** Whether there are settings below this name. */
    boolean isGroup(String name) {
        return near(name + ".").stream().anyMatch(key -> key.name().startsWith(name + "."));
    }

    /** A sentence, with a space before it, on what a name that is no key may have meant. It may be empty. */
    String hint(String name) {
        List<String> names = all().stream().map(Key::name).toList();
        List<String> below =
                names.stream().filter(each -> each.startsWith(name + ".")).toList();
        if (!below.isEmpty()) {
            return " It is a group of settings: " + Suggestions.quoted(below) + ".";
        }
        String last = name.substring(name.lastIndexOf('.') + 1);
        return Suggestions.closest(name, names)
                .or(() ->
                        names.stream().filter(each -> each.endsWith("." + last)).findFirst())
                .map(Suggestions::offer)
                .orElse(" 'millrace settings --all' lists them.");
    }

    private List<Key> near(String name) {
        String first = name.substring(0, Math.max(0, name.indexOf('.')));
        return sections.stream()
                .filter(section -> section.name().equals(first))
                .flatMap(section -> of(section).stream())
                .toList();
    }

    private List<Key> of(Section section) {
        return bySection.computeIfAbsent(section.name(), name -> Key.allOf(section));
    }
}
