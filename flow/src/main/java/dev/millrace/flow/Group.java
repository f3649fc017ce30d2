package dev.millrace.flow;

import dev.millrace.flow.model.FlowPaths;
import dev.millrace.flow.model.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One group of the flow, with its template written out. The flow itself is the group whose path is empty. */
final class Group {
    final String path;
    final @Nullable Group parent;
    final Map<String, Node.Field> parameters = new LinkedHashMap<>();
    final Map<String, Node.Field> services = new LinkedHashMap<>();
    final Map<String, Node.Field> processors = new LinkedHashMap<>();
    Optional<String> was = Optional.empty();

    Group(String path, @Nullable Group parent) {
        this.path = path;
        this.parent = parent;
    }

    /** This group, then those around it. */
    List<Group> outward() {
        return Stream.iterate(this, group -> group != null, group -> group.parent)
                .toList();
    }

    String pathOf(String name) {
        return FlowPaths.join(path, name);
    }

    Optional<String> resolve(String reference) {
        return FlowPaths.resolve(path, reference);
    }

    String refer(String target) {
        return FlowPaths.refer(path, target);
    }

    /** The path that a part of this group had before this group, or one around it, was renamed. */
    Optional<String> formerPathOf(String name) {
        Optional<String> former = was.or(() -> Optional.ofNullable(parent)
                .flatMap(outer -> outer.formerPathOf(path.substring(path.lastIndexOf('/') + 1))));
        return former.map(group -> FlowPaths.join(group, name));
    }
}
