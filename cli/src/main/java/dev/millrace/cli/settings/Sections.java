package dev.millrace.cli.settings;

import dev.millrace.cluster.ClusterSettings;
import dev.millrace.engine.storage.StorageSettings;
import dev.millrace.flow.node.Section;
import dev.millrace.monitor.alerts.AlertSettings;
import dev.millrace.server.access.AuthSettings;
import dev.millrace.server.access.WebSettings;
import java.util.List;

/** The sections of a node's settings. */
public final class Sections {
    public static final List<Section> ALL = List.of(
            new Section("", Tuning.class),
            new Section("storage", StorageSettings.class),
            new Section("logs", LogSettings.class),
            new Section("alerts", AlertSettings.class),
            new Section("web", WebSettings.class),
            new Section("auth", AuthSettings.class),
            new Section("cluster", ClusterSettings.class));

    private Sections() {}
}
