package dev.millrace.server.catalog;

import dev.millrace.api.Guarantee;
import dev.millrace.api.settings.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The types that a flow can use, with all that a form needs. Docs are Markdown. */
public record CatalogView(
        List<TypeView> processors,
        List<TypeView> services,

        @Doc("The keys that every processor has, besides `type` and `from`.")
        List<SettingView> commonSettings,

        @Doc("The keys of a connection's long form.") List<SettingView> connectionSettings) {

    /** A type of processor or service. */
    public record TypeView(
            String name,

            @Doc("Where it comes from, such as `files` or `kafka`.")
            String family,

            String summary,
            String doc,
            List<SettingView> settings,
            List<ExampleView> examples,
            @Doc("Left out for a service.") @Nullable ProcessorFacts processor) {}

    /** How a type of processor is wired. */
    public record ProcessorFacts(
            @Doc("It can run without input.") boolean source,
            boolean takesInput,

            @Doc("How often it fires as a source, unless the flow says otherwise.")
            String every,

            List<String> relationships,

            @Doc("The relationships whose FlowFiles are kept unless they are connected or dropped.")
            List<String> failures,

            @Doc("Its settings name further relationships.") boolean routed,

            @Doc("Left out if it depends on the settings.") @Nullable
            Guarantee guarantee) {}

    /** Settings that work. */
    public record ExampleView(String title, String yaml) {}

    /** One setting. Its default and bounds are spelled as in a flow. */
    public record SettingView(
            String name,
            String doc,
            boolean required,
            @Nullable String defaultValue,
            @Nullable String min,
            @Nullable String max,
            ValueView value) {}

    /** What a setting takes. Any single value may also be, or hold, a parameter. */
    public record ValueView(
            ValueKind kind,

            @Doc("For `choice`: its words. For `service`: the types that fit.")
            List<String> choices,

            @Doc("For `list` and `map`: what each entry takes.") @Nullable
            ValueView item,

            @Doc("For `record`: its settings.") List<SettingView> settings) {}

    /** The kinds of value. {@code yaml} stands for a record inside itself. */
    public enum ValueKind {
        TEXT,
        BOOLEAN,
        INTEGER,
        NUMBER,
        DURATION,
        SIZE,
        REGEX,
        PATH,
        CHARSET,
        TIME_ZONE,
        EXPRESSION,
        RECORD_PATH,
        SECRET,
        CHOICE,
        SERVICE,
        LIST,
        MAP,
        RECORD,
        YAML
    }
}
