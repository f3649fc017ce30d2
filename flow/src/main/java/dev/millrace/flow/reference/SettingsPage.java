package dev.millrace.flow.reference;

import dev.millrace.flow.node.Key;
import dev.millrace.flow.node.NodeSettings;
import dev.millrace.flow.node.Section;
import dev.millrace.flow.settings.Setting;
import dev.millrace.flow.settings.Shape;
import java.util.LinkedHashMap;
import java.util.stream.Collectors;

/** The reference page of a node's settings. */
public final class SettingsPage {
    private SettingsPage() {}

    public static String text(NodeSettings settings) {
        StringBuilder text = new StringBuilder("""
                # Node settings

                This page is generated from the settings records. [Settings](../settings.md) says how to give and change
                them. A required setting is needed only once another of its group is given.
                """);
        settings.keys().stream()
                .collect(Collectors.groupingBy(Key::section, LinkedHashMap::new, Collectors.toList()))
                .forEach((section, keys) -> {
                    text.append("\n## " + title(section)
                            + "\n\n| Setting | Value | Default | Meaning |\n|---|---|---|---|\n");
                    keys.forEach(key -> text.append(row(key)));
                });
        return text.toString();
    }

    /** What a value of this shape is, in a few words of Markdown. */
    public static String kind(Shape shape) {
        return SettingRows.kind(
                shape, nested -> "mapping of " + Page.codes(Setting.namesOf(((Shape.Nested) nested).type())));
    }

    private static String title(Section section) {
        return section.name().isEmpty() ? "General" : Page.code(section.name());
    }

    private static String row(Key key) {
        String note = key.atStart() ? " A change waits for the next start." : "";
        return SettingRows.row(key.name(), key.setting(), kind(key.setting().shape()), note);
    }
}
