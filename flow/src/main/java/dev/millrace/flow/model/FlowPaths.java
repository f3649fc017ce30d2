package dev.millrace.flow.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** The paths of groups and processors, and how one group refers to them. The flow's own path is empty. */
public final class FlowPaths {
    private FlowPaths() {}

    public static String join(String group, String name) {
        return group.isEmpty() ? name : group + "/" + name;
    }

    public static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    /** The path that {@code name}, {@code inner/name}, {@code ../name} or {@code /name} means in a group, if any. */
    public static Optional<String> resolve(String group, String reference) {
        Deque<String> names = new ArrayDeque<>();
        for (String name : (reference.startsWith("/") ? reference : join(group, reference)).split("/")) {
            if (name.equals("..")) {
                if (names.pollLast() == null) {
                    return Optional.empty();
                }
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return Optional.of(String.join("/", names));
    }

    /** The shortest way to write a path in a group, which {@link #resolve} reads back. */
    public static String refer(String group, String target) {
        String prefix = join(group, "");
        return target.startsWith(prefix) ? target.substring(prefix.length()) : "../" + refer(parent(group), target);
    }

    /** What may be the processor in {@code name.relationship}. Both may have dots in them, so the longest comes first. */
    public static List<String> readings(String reference) {
        List<String> names = new ArrayList<>();
        for (int end = reference.length(); end > 0; end = reference.lastIndexOf('.', end - 1)) {
            names.add(reference.substring(0, end));
        }
        return names;
    }
}
