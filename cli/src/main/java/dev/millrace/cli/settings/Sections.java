package dev.millrace.cli.settings;

import dev.millrace.flow.node.Section;
import java.util.List;

/** The sections of a node's settings. */
public final class Sections {
    public static final List<Section> ALL = List.of(
            new Section("", Tuning.class)
            );

    private Sections() {}
}
