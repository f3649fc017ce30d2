package dev.millrace.flow;

import dev.millrace.api.Context;
import dev.millrace.api.Processor;
import dev.millrace.api.Sink;
import dev.millrace.api.Step;
import dev.millrace.api.Task;
import dev.millrace.api.Workspace;
import dev.millrace.api.settings.Doc;
import dev.millrace.flow.settings.Failures;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The class of a processor or service, and what it declares. */
public record ComponentType(Class<?> type) {
    public String name() {
        return type.getSimpleName();
    }

    /** Its description, in Markdown. */
    public String doc() {
        Doc doc = type.getAnnotation(Doc.class);
        return doc == null ? "" : doc.value().strip();
    }

    /** The first sentence of that. */
    public String summary() {
        return doc().split("(?<=\\.)\\s", 2)[0].replaceAll("\\s+", " ");
    }

    public boolean is(Class<?> kind) {
        return kind.isAssignableFrom(type);
    }

    public boolean isProcessor() {
        return type.isAnnotationPresent(Processor.class);
    }

    public boolean takesInput() {
        return is(Step.class) || is(Task.class) || is(Sink.class);
    }

    /** A processor's annotation. */
    public Processor processor() {
        return type.getAnnotation(Processor.class);
    }

    /** A processor's relationships that keep their FlowFiles when they are not wired. */
    public List<String> failures() {
        return Stream.concat(Arrays.stream(processor().failures()), Stream.of(Workspace.FAILURE))
                .distinct()
                .toList();
    }

    /** The settings record, which is an empty one for a component that takes none. */
    public Class<?> settings() {
        return Arrays.stream(constructor().getParameterTypes())
                .filter(Class::isRecord)
                .findFirst()
                .orElse(NoSettings.class);
    }

    Object create(Object settings, Context context) {
        Constructor<?> constructor = constructor();
        Object[] arguments = Arrays.stream(constructor.getParameterTypes())
                .map(parameter -> parameter.isRecord() ? settings : context)
                .toArray();
        return Failures.construct(constructor, arguments);
    }

    private Constructor<?> constructor() {
        Constructor<?>[] visible = type.getConstructors();
        List<Constructor<?>> usable = Arrays.stream(visible.length > 0 ? visible : type.getDeclaredConstructors())
                .filter(constructor -> Arrays.stream(constructor.getParameterTypes())
                        .allMatch(parameter -> parameter.isRecord() || parameter == Context.class))
                .toList();
        if (usable.size() != 1) {
            throw new IllegalStateException(type.getName()
                    + " must have one public constructor, which takes its settings record and perhaps a Context.");
        }
        return usable.get(0);
    }

    private record NoSettings() {}
}
