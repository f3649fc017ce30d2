package dev.millrace.compat.nifi.translate;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a mapping said about each property, from which the table of supported properties is made. */
final class Trace {
    /** What becomes of a property. */
    enum Fate {
        SUPPORTED,
        SUPERSEDED,
        NOT_APPLIED,
        REFUSED
    }

    final Map<String, Fate> fates = new LinkedHashMap<>();
    final Map<String, List<String>> values = new LinkedHashMap<>();
    private final Set<String> known = new HashSet<>();
    private boolean ended;

    /** @param names the one to show, then the other spellings */
    void taken(String... names) {
        if (!known.contains(names[0])) {
            fates.put(names[0], Fate.SUPPORTED);
        }
        known.addAll(List.of(names));
    }

    void dynamic(String prefix) {
        if (!ended) {
            taken(prefix + "*");
        }
    }

    void superseded(String name) {
        if (known.add(name)) {
            fates.put(name, Fate.SUPERSEDED);
        }
    }

    void limited(String name, List<String> implemented) {
        values.put(name, implemented);
    }

    void notNeeded(String name) {
        fates.replace(name, Fate.SUPERSEDED);
    }

    void notApplied(String name) {
        fates.replace(name, Fate.NOT_APPLIED);
    }

    void refused(String name) {
        fates.replace(name, Fate.REFUSED);
    }

    /** What is taken after this is unknown to the mapping. */
    void end() {
        ended = true;
    }
}
