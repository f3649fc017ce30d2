package dev.millrace.flow;

import dev.millrace.api.settings.Doc;
import java.util.Map;
import java.util.Optional;

/** A flow's {@code layout}, which says how it is drawn and nothing about what it does. */
public record Layout(
        @Doc("The top left corners of processors and groups, by path. The canvas places the others.")
        Map<String, Position> positions,

        @Doc("Notes on the canvas, by name.") Map<String, Label> labels) {
    public record Position(
            @Doc("Pixels to the right.") double x,
            @Doc("Pixels down.") double y) {}

    public record Label(
            @Doc("What it says.") Optional<String> text,

            @Doc("The path of the group that it is in.") Optional<String> group,

            @Doc("Pixels to the right.") Optional<Double> x,
            @Doc("Pixels down.") Optional<Double> y,
            @Doc("In pixels.") Optional<Double> width,
            @Doc("In pixels.") Optional<Double> height,

            @Doc("Its background, such as `#fff7d7`.") Optional<String> color) {}
}
