package dev.millrace.flow.reference;

import dev.millrace.api.Source;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Guaranteed;
import dev.millrace.api.settings.Routed;
import dev.millrace.flow.Catalog;
import dev.millrace.flow.ComponentType;
import dev.millrace.flow.settings.Setting;
import dev.millrace.flow.settings.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The reference page of one component. */
final class Page {
    private final Catalog catalog;
    private final ComponentType type;
    private final StringBuilder text = new StringBuilder();
    private final Set<Class<?>> enclosing = new HashSet<>();

    Page(Catalog catalog, ComponentType type) {
        this.catalog = catalog;
        this.type = type;
    }

    String text() {
        text.append("# " + type.name() + "\n\n" + type.doc() + "\n");
        if (type.isProcessor()) {
            facts();
        }
        for (Example example : type.type().getAnnotationsByType(Example.class)) {
            text.append("\n## Example: " + example.title() + "\n\n```yaml\n" + withType(type, example) + "\n```\n");
        }
        if (!Setting.allOf(type.settings()).isEmpty()) {
            text.append("\n## Settings\n\n| Setting | Value | Default | Meaning |\n|---|---|---|---|\n");
            settings(type.settings(), "");
        }
        return text.toString();
    }

    /** An example's settings may be a block, or one mapping in braces. */
    private static String withType(ComponentType type, Example example) {
        String settings = example.yaml().strip();
        if (settings.isEmpty() || settings.equals("{}")) {
            return "type: " + type.name();
        }
        return settings.startsWith("{")
                ? "{type: " + type.name() + ", " + settings.substring(1)
                : "type: " + type.name() + "\n" + settings;
    }

    static String link(ComponentType type) {
        return "[" + type.name() + "](" + type.name() + ".md)";
    }

    static String row(String... cells) {
        return Arrays.stream(cells)
                .map(cell -> cell.strip().replace("|", "\\|").replaceAll("\\s*\n\\s*", " "))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private void facts() {
        List<String> results = new ArrayList<>();
        if (Routed.class.isAssignableFrom(type.settings())) {
            results.add("those that its settings name");
        }
        Arrays.stream(type.processor().relationships()).map(Page::code).forEach(results::add);
        String input = "required";
        if (type.is(Source.class)) {
            input = (type.takesInput() ? "optional. Without any," : "none. Unless the flow gives a schedule,")
                    + " it fires every " + code(type.processor().every());
        }
        boolean varies = Guaranteed.class.isAssignableFrom(type.settings());
        text.append("\n- Input: " + input + "\n")
                .append("- Relationships: " + (results.isEmpty() ? "none" : String.join(", ", results)) + "\n")
                .append("- Kept in a queue unless connected: " + codes(type.failures()) + "\n")
                .append("- After a crash: ")
                .append(
                        varies
                                ? "depends on the settings; `check` prints it"
                                : type.processor().guarantee())
                .append("\n");
    }

    private void settings(Class<?> record, String prefix) {
        if (!enclosing.add(record)) {
            return;
        }
        for (Setting setting : Setting.allOf(record)) {
            text.append(SettingRows.row(
                    prefix + setting.name(), setting, SettingRows.kind(setting.shape(), this::compound), ""));
            nested(setting.shape(), prefix + setting.name());
        }
        enclosing.remove(record);
    }

    private void nested(Shape shape, String name) {
        if (shape instanceof Shape.OptionalOf optional) {
            nested(optional.value(), name);
        } else if (shape instanceof Shape.ListOf list) {
            nested(list.item(), name + "[]");
        } else if (shape instanceof Shape.MapOf map) {
            nested(map.value(), name + ".NAME");
        } else if (shape instanceof Shape.Nested record) {
            settings(record.type(), name + ".");
        }
    }

    private String compound(Shape shape) {
        return shape instanceof Shape.ServiceOf service
                ? catalog.services(service.type()).stream()
                        .map(Page::link)
                        .collect(Collectors.joining(", ", "service: ", ""))
                : "mapping";
    }

    static String codes(List<String> values) {
        return values.stream().map(Page::code).collect(Collectors.joining(", "));
    }

    static String code(String value) {
        String visible = value.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t");
        return "`" + (visible.isBlank() || !visible.equals(value) ? '"' + visible + '"' : value) + "`";
    }
}
