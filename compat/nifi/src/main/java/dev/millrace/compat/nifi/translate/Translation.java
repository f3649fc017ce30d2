package dev.millrace.compat.nifi.translate;

import dev.millrace.compat.nifi.read.Element;
import dev.millrace.compat.nifi.read.NifiFile;
import dev.millrace.flow.model.Problems;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What all parts of one flow's translation share. */
final class Translation {
    final Problems problems = new Problems();
    final NifiFile file;
    final Scope root;
    final Parameters parameters;
    final Services services;

    /** The names that FlowFiles of this flow are likely to have as attributes, which win over variables. */
    final Set<String> attributes = new HashSet<>(List.of("filename", "path", "uuid"));

    private final Map<String, Mapping> mappings;

    Translation(NifiFile file, List<Mapping> mappings, Scope.Numbering numbering) {
        this.file = file;
        this.mappings = mappings.stream().collect(Collectors.toMap(Mapping::nifiType, mapping -> mapping));
        this.root = new Scope(file.root(), null, "", numbering);
        this.parameters = new Parameters(file.top());
        this.services = new Services(this);
        root.inward()
                .flatMap(scope -> scope.vertices.values().stream())
                .forEach(vertex ->
                        attributes.addAll(vertex.element.object("properties").keys()));
    }

    private Translation(Translation real) {
        this.file = real.file;
        this.mappings = real.mappings;
        this.root = real.root;
        this.parameters = new Parameters(file.top());
        this.services = new Services(this);
    }

    /** One of the same file in which a mapping can be tried, with no effect on this one. */
    Translation trial() {
        return new Translation(this);
    }

    /** A class from outside NiFi is known only by its full name. */
    Optional<Mapping> mapping(Element component) {
        return Optional.ofNullable(mappings.get(describeType(component)));
    }

    Mapping mapping(String nifiType) {
        return Objects.requireNonNull(mappings.get(nifiType));
    }

    /** The message for a component that has no mapping. */
    static String lacks(String kind, Element component, String name) {
        return "Millrace does not implement the %s %s%s. Replace it, or take it out of the flow."
                .formatted(
                        kind, describeType(component), name.equals(simpleType(component)) ? "" : " ('" + name + "')");
    }

    /** The simple name of one of NiFi's own types, and the full name of any other. */
    static String describeType(Element component) {
        return isNifisOwn(component) ? simpleType(component) : component.text("type", "");
    }

    static String simpleType(Element component) {
        String type = component.text("type", "");
        return type.substring(type.lastIndexOf('.') + 1);
    }

    private static boolean isNifisOwn(Element component) {
        return component.text("type", "").startsWith("org.apache.nifi.");
    }
}
