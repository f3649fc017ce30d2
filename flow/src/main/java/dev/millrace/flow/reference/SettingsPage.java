package dev.millrace.flow.reference;

import dev.millrace.flow.node.Key;
import dev.millrace.flow.node.NodeSettings;
import dev.millrace.flow.node.Section;
import dev.millrace.flow.settings.Scalars;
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
        if (shape instanceof Shape.OptionalOf optional) {
            return kind(optional.value());
        } else if (shape instanceof Shape.ListOf list) {
            return "list, each: " + kind(list.item());
        } else if (shape instanceof Shape.MapOf map) {
            return "names, each with: " + kind(map.value());
        } else if (shape instanceof Shape.Nested nested) {
            return "mapping of " + Page.codes(Setting.namesOf(nested.type()));
        }
        Shape.Scalar scalar = (Shape.Scalar) shape;
        return scalar.type().isEnum()
                ? Page.codes(Scalars.choices(scalar.type()))
                : Page.KINDS.getOrDefault(scalar.boxed(), "text");
    }

    private static String title(Section section) {
        return section.name().isEmpty() ? "General" : Page.code(section.name());
    }

    private static String row(Key key) {
        Setting setting = key.setting();
        return Page.row(
                Page.code(key.name()),
                kind(setting.shape())
                        + setting.min().map(min -> ", at least " + min).orElse("")
                        + setting.max().map(max -> ", at most " + max).orElse(""),
                setting.defaultValue().map(Page::code).orElse(setting.isRequired() ? "required" : ""),
                setting.doc() + (key.atStart() ? " A change waits for the next start." : ""));
    }
}
