package dev.millrace.flow.reference;

import dev.millrace.api.Expression;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Secret;
import dev.millrace.flow.settings.Scalars;
import dev.millrace.flow.settings.Setting;
import dev.millrace.flow.settings.Shape;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** How the reference describes a setting, whether a component's or a node's. */
final class SettingRows {
    private static final Map<Class<?>, String> KINDS = Map.ofEntries(
            Map.entry(Boolean.class, "`true`, `false`"),
            Map.entry(Integer.class, "whole number"),
            Map.entry(Long.class, "whole number"),
            Map.entry(Double.class, "number"),
            Map.entry(Duration.class, "duration"),
            Map.entry(DataSize.class, "size"),
            Map.entry(Pattern.class, "regular expression"),
            Map.entry(Path.class, "path"),
            Map.entry(Charset.class, "character set"),
            Map.entry(ZoneId.class, "time zone"),
            Map.entry(Expression.class, "expression"),
            Map.entry(RecordPath.class, "record path"),
            Map.entry(Secret.class, "secret"));

    private SettingRows() {}

    static String row(String name, Setting setting, String kind, String note) {
        return Page.row(
                Page.code(name),
                kind
                        + setting.min().map(min -> ", at least " + min).orElse("")
                        + setting.max().map(max -> ", at most " + max).orElse(""),
                setting.defaultValue().map(Page::code).orElse(setting.isRequired() ? "required" : ""),
                setting.doc() + note);
    }

    /** What a value of this shape is. The page has its own words for a service or a nested record. */
    static String kind(Shape shape, Function<Shape, String> compound) {
        if (shape instanceof Shape.OptionalOf optional) {
            return kind(optional.value(), compound);
        } else if (shape instanceof Shape.ListOf list) {
            return "list, each: " + kind(list.item(), compound);
        } else if (shape instanceof Shape.MapOf map) {
            return "names, each with: " + kind(map.value(), compound);
        } else if (shape instanceof Shape.Scalar scalar) {
            return scalar.type().isEnum()
                    ? Page.codes(Scalars.choices(scalar.type()))
                    : KINDS.getOrDefault(scalar.boxed(), "text");
        }
        return compound.apply(shape);
    }
}
