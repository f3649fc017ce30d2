package dev.millrace.server.catalog;

import dev.millrace.api.Expression;
import dev.millrace.api.Source;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Guaranteed;
import dev.millrace.api.settings.Routed;
import dev.millrace.api.settings.Secret;
import dev.millrace.flow.Catalog;
import dev.millrace.flow.ComponentType;
import dev.millrace.flow.Keys;
import dev.millrace.flow.settings.Scalars;
import dev.millrace.flow.settings.Setting;
import dev.millrace.flow.settings.Shape;
import dev.millrace.server.catalog.CatalogView.ExampleView;
import dev.millrace.server.catalog.CatalogView.ProcessorFacts;
import dev.millrace.server.catalog.CatalogView.SettingView;
import dev.millrace.server.catalog.CatalogView.TypeView;
import dev.millrace.server.catalog.CatalogView.ValueKind;
import dev.millrace.server.catalog.CatalogView.ValueView;
import dev.millrace.server.http.None;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Describes the catalog from the same records that check a flow. */
public final class CatalogRoutes {
    private static final Pattern FAMILY = Pattern.compile("dev\\.millrace\\.(?:processors\\.|compat\\.)?(\\w+).*");
    private static final Map<Class<?>, ValueKind> KINDS = Map.ofEntries(
            Map.entry(Boolean.class, ValueKind.BOOLEAN),
            Map.entry(Integer.class, ValueKind.INTEGER),
            Map.entry(Long.class, ValueKind.INTEGER),
            Map.entry(Double.class, ValueKind.NUMBER),
            Map.entry(Duration.class, ValueKind.DURATION),
            Map.entry(DataSize.class, ValueKind.SIZE),
            Map.entry(Pattern.class, ValueKind.REGEX),
            Map.entry(Path.class, ValueKind.PATH),
            Map.entry(Charset.class, ValueKind.CHARSET),
            Map.entry(ZoneId.class, ValueKind.TIME_ZONE),
            Map.entry(Expression.class, ValueKind.EXPRESSION),
            Map.entry(RecordPath.class, ValueKind.RECORD_PATH),
            Map.entry(Secret.class, ValueKind.SECRET));

    private final Catalog catalog;

    public CatalogRoutes(Catalog catalog) {
        this.catalog = catalog;
    }

    public List<Route<?, ?>> routes() {
        return List.of(Route.get(
                "/catalog",
                Role.VIEWER,
                "Lists the types of processors and services, with their settings.",
                None.class,
                CatalogView.class,
                (none, call) -> view()));
    }

    private CatalogView view() {
        return new CatalogView(
                catalog.processors().stream().map(this::type).toList(),
                catalog.services(Object.class).stream().map(this::type).toList(),
                settings(Keys.Common.class, List.of()),
                settings(Keys.Connection.class, List.of()));
    }

    private TypeView type(ComponentType type) {
        Matcher family = FAMILY.matcher(type.type().getPackageName());
        return new TypeView(
                type.name(),
                family.matches() ? family.group(1) : "extensions",
                type.summary(),
                type.doc(),
                settings(type.settings(), List.of()),
                Arrays.stream(type.type().getAnnotationsByType(Example.class))
                        .map(example ->
                                new ExampleView(example.title(), example.yaml().strip()))
                        .toList(),
                type.isProcessor() ? facts(type) : null);
    }

    private static ProcessorFacts facts(ComponentType type) {
        return new ProcessorFacts(
                type.is(Source.class),
                type.takesInput(),
                type.processor().every(),
                List.of(type.processor().relationships()),
                type.failures(),
                Routed.class.isAssignableFrom(type.settings()),
                Guaranteed.class.isAssignableFrom(type.settings())
                        ? null
                        : type.processor().guarantee());
    }

    private List<SettingView> settings(Class<?> record, List<Class<?>> outer) {
        List<Class<?>> enclosing =
                Stream.concat(outer.stream(), Stream.<Class<?>>of(record)).toList();
        return Setting.allOf(record).stream()
                .map(setting -> new SettingView(
                        setting.name(),
                        setting.doc(),
                        setting.isRequired(),
                        setting.defaultValue().orElse(null),
                        setting.min().orElse(null),
                        setting.max().orElse(null),
                        value(setting.shape(), enclosing)))
                .toList();
    }

    private ValueView value(Shape shape, List<Class<?>> enclosing) {
        if (shape instanceof Shape.OptionalOf optional) {
            return value(optional.value(), enclosing);
        } else if (shape instanceof Shape.ListOf list) {
            return new ValueView(ValueKind.LIST, List.of(), value(list.item(), enclosing), List.of());
        } else if (shape instanceof Shape.MapOf map) {
            return new ValueView(ValueKind.MAP, List.of(), value(map.value(), enclosing), List.of());
        } else if (shape instanceof Shape.Nested nested && !enclosing.contains(nested.type())) {
            return new ValueView(ValueKind.RECORD, List.of(), null, settings(nested.type(), enclosing));
        } else if (shape instanceof Shape.ServiceOf service) {
            return single(
                    ValueKind.SERVICE,
                    catalog.services(service.type()).stream()
                            .map(ComponentType::name)
                            .toList());
        } else if (shape instanceof Shape.Scalar scalar) {
            return scalar.type().isEnum()
                    ? single(ValueKind.CHOICE, Scalars.choices(scalar.type()))
                    : single(KINDS.getOrDefault(scalar.boxed(), ValueKind.TEXT), List.of());
        }
        return single(ValueKind.YAML, List.of());
    }

    private static ValueView single(ValueKind kind, List<String> choices) {
        return new ValueView(kind, choices, null, List.of());
    }
}
