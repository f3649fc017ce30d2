package dev.millrace.testkit.engine;

import dev.millrace.engine.storage.StorageSettings;
import dev.millrace.flow.node.NodeSettings;
import dev.millrace.flow.node.Section;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Storage settings as a user gives them. */
final class Policies {
    private Policies() {}

    /** Takes what {@code --set} would, without {@code storage.}. However full this machine's disk is, it is archived to. */
    static StorageSettings of(String... assignments) {
        Map<String, String> values = new HashMap<>(Map.of("storage.archive.max-disk-usage", "100%"));
        for (String assignment : assignments) {
            String[] sides = assignment.split("=", 2);
            values.put("storage." + sides[0], sides[1]);
        }
        return bind(values);
    }

    static StorageSettings bind(Map<String, String> values) {
        return NodeSettings.of(List.of(new Section("storage", StorageSettings.class)), values)
                .get(StorageSettings.class);
    }
}
