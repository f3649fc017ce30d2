package dev.millrace.flow.plan;

import dev.millrace.flow.model.Node;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A component's own settings, by which a reload tells whether it has changed. It holds secrets, and shows none. */
public final class Definition {
    /** That of a component which no file defines. */
    public static final Definition NONE =
            new Definition(List.of(), List.of(), Optional.empty(), List.of(), UnaryOperator.identity());

    private final List<Node.Field> written;
    private final List<String> resolved;
    private final Optional<Object> settings;
    private final List<String> faults;
    private final UnaryOperator<String> redaction;

    /**
     * Notes a definition.
     *
     * @param resolved each value with its parameters filled in, and the path of each service that is named
     * @param settings the settings record, with inert services in it
     * @param faults what keeps a disabled processor from being enabled
     * @param redaction blanks the secrets of its flow in a text
     */
    public Definition(
            List<Node.Field> written,
            List<String> resolved,
            Optional<Object> settings,
            List<String> faults,
            UnaryOperator<String> redaction) {
        this.written = List.copyOf(written);
        this.resolved = List.copyOf(resolved);
        this.settings = settings;
        this.faults = List.copyOf(faults);
        this.redaction = redaction;
    }

    /** The text without any secret of the flow that this is part of. */
    public String redact(String text) {
        return redaction.apply(text);
    }

    /** Comments, layout and the order of settings do not count. The order inside a setting may matter, and does. */
    public boolean meansTheSameAs(Definition other) {
        return resolved.equals(other.resolved) && outline().equals(other.outline());
    }

    /** The settings record, if it is of that type. It can be asked, but not run. */
    public <T> Optional<T> settingsAs(Class<T> type) {
        return settings.filter(type::isInstance).map(type::cast);
    }

    public List<String> faults() {
        return faults;
    }

    private List<Object> outline() {
        return written.stream()
                .sorted(Comparator.comparing(Node.Field::key))
                .map(Definition::withoutPlaces)
                .toList();
    }

    private static Object withoutPlaces(Node.Field field) {
        return List.of(field.key(), withoutPlaces(field.value()));
    }

    private static Object withoutPlaces(Node node) {
        if (node instanceof Node.Fields mapping) {
            return mapping.fields().stream().map(Definition::withoutPlaces).toList();
        } else if (node instanceof Node.Items list) {
            return list.items().stream().map(Definition::withoutPlaces).toList();
        }
        return ((Node.Text) node).value();
    }
}
