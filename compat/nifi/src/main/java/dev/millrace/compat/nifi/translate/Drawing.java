package dev.millrace.compat.nifi.translate;

import dev.millrace.compat.nifi.read.Element;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Nodes;
import java.util.Optional;

/** Gathers the positions and labels of NiFi's canvas, as a flow's {@code layout}. */
final class Drawing {
    /** NiFi's processors are 352 wide. */
    private static final long BESIDE = 400;

    private static final double FARTHEST = 1e7;

    private final Location place;
    private final Nodes.Builder positions;
    private final Nodes.Builder labels;
    private int labelCount;

    Drawing(Location place) {
        this.place = place;
        this.positions = Nodes.fields(place);
        this.labels = Nodes.fields(place);
    }

    /** @param addedStep the step behind it that NiFi did not have */
    void add(Vertex vertex, Optional<String> addedStep) {
        position(vertex.element, 0).ifPresent(at -> positions.put(vertex.scope.pathOf(vertex.name), at.build()));
        addedStep.ifPresent(step ->
                position(vertex.element, BESIDE).ifPresent(at -> positions.put(vertex.scope.pathOf(step), at.build())));
    }

    void add(Scope group) {
        String path = group.parent == null ? "" : group.parent.pathOf(group.name);
        if (!path.isEmpty()) {
            position(group.element, 0).ifPresent(at -> positions.put(path, at.build()));
        }
        for (Element label : group.element.objects("labels")) {
            position(label, 0).ifPresent(at -> {
                number(label, "width").ifPresent(width -> at.put("width", width.toString()));
                number(label, "height").ifPresent(height -> at.put("height", height.toString()));
                label.object("style")
                        .text("background-color")
                        .filter(color -> color.matches("#\\p{XDigit}{6}"))
                        .ifPresent(color -> at.put("color", color));
                if (!path.isEmpty()) {
                    at.put("group", path);
                }
                labels.put(
                        "note-" + ++labelCount,
                        at.put("text", label.text("label", "")).build());
            });
        }
    }

    Nodes.Builder layout() {
        return Nodes.fields(place).putUnlessEmpty("positions", positions).putUnlessEmpty("labels", labels);
    }

    private static Optional<Nodes.Builder> position(Element part, long toTheRight) {
        Element position = part.object("position");
        return number(position, "x")
                .flatMap(x -> number(position, "y")
                        .map(y -> Nodes.fields(part.location())
                                .put("x", String.valueOf(x + toTheRight))
                                .put("y", y.toString())));
    }

    /** A position that makes no sense is left out, as the canvas can place the part by itself. */
    static Optional<Long> number(Element element, String key) {
        return element.text(key)
                .map(String::strip)
                .filter(text -> text.matches("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?"))
                .map(Double::parseDouble)
                .filter(value -> Math.abs(value) < FARTHEST)
                .map(Math::round);
    }
}
