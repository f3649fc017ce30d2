package dev.millrace.cli.settings;

import dev.millrace.engine.storage.StorageSettings;
import dev.millrace.flow.node.Section;
import java.util.List;

/** The sections of a node's settings. */
public final class Sections {
    public static final List<Section> ALL = List.of(
            new Section("", Tuning.class),
            new Section("storage", StorageSettings.class)
            );

    private Sections() {}
}
