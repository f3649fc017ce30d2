package dev.millrace.flow.node;

import dev.millrace.api.settings.Secret;
import dev.millrace.flow.settings.Setting;
import dev.millrace.flow.settings.Shape;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/**
 * One setting of a node, by its dotted name. A list or a mapping of names is one setting, and is replaced whole.
 *
 * @param atStart whether a change waits for the next start
 */
public record Key(String name, Section section, Setting setting, boolean atStart) {
    static List<Key> allOf(Section section) {
        List<Key> keys = new ArrayList<>();
        collect(section, section.type(), section.prefix(), false, keys);
        return keys;
    }

    private static void collect(Section section, Class<?> record, String prefix, boolean atStart, List<Key> keys) {
        RecordComponent[] components = record.getRecordComponents();
        for (int i = 0; i < components.length; i++) {
            Setting setting = Setting.allOf(record).get(i);
            boolean fixed = atStart || components[i].isAnnotationPresent(AtStart.class);
            if (required(setting.shape()) instanceof Shape.Nested nested) {
                collect(section, nested.type(), prefix + setting.name() + ".", fixed, keys);
            } else {
                keys.add(new Key(prefix + setting.name(), section, setting, fixed));
            }
        }
    }

    /** The kind of its value, where it has one. */
    public Shape shape() {
        return required(setting.shape());
    }

    /** Whether any part of the value is a secret, in which case none of it is ever shown. */
    public boolean isSecret() {
        return holdsSecret(setting.shape());
    }

    static Shape required(Shape shape) {
        return shape instanceof Shape.OptionalOf optional ? optional.value() : shape;
    }

    private static boolean holdsSecret(Shape shape) {
        Shape inner = required(shape);
        if (inner instanceof Shape.ListOf list) {
            return holdsSecret(list.item());
        }
        if (inner instanceof Shape.MapOf map) {
            return holdsSecret(map.value());
        }
        if (inner instanceof Shape.Nested nested) {
            return Setting.allOf(nested.type()).stream().anyMatch(setting -> holdsSecret(setting.shape()));
        }
        return inner instanceof Shape.Scalar scalar && scalar.type() == Secret.class;
    }
}
