package dev.millrace.server.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.api.settings.Doc;
import dev.millrace.flow.node.Given;
import dev.millrace.flow.node.InvalidSettingsException;
import dev.millrace.flow.node.Key;
import dev.millrace.flow.node.NodeSettings;
import dev.millrace.flow.reference.SettingsPage;
import dev.millrace.flow.settings.Scalars;
import dev.millrace.flow.settings.Shape;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.None;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The node's settings. */
public final class SettingsRoutes {
    private final NodeSettings settings;

    /** Where a setting's value comes from. */
    public enum SettingOrigin {
        DEFAULT,
        FILE,
        SAVED,
        COMMAND_LINE
    }

    /** One of the node's settings. Values are text, as {@code --set} takes them. */
    public record NodeSetting(
            String key,
            String doc,
            @Doc("The kind of value, such as `duration`.") String kind,
            List<String> choices,

            @Doc("The value that was given, or else the default. A secret's is left out.") @Nullable
            String value,

            @Nullable String defaultValue,
            SettingOrigin origin,
            boolean secret,

            @Doc("Whether a change waits for the next start.")
            boolean atStart,

            @Doc("Whether such a change is waiting.") boolean pending) {}

    /** All of the node's settings. */
    public record NodeSettingList(List<NodeSetting> settings) {}

    /** Changes that are made together, or not at all. */
    public record SettingChanges(
            @Doc("New values by key. Null forgets an earlier change.")
            Map<String, JsonNode> changes) {}

    /** What there is to know about changes that were made. */
    public record SettingNotes(List<String> notes) {}

    public SettingsRoutes(NodeSettings settings) {
        this.settings = settings;
    }

    public List<Route<?, ?>> routes() {
        return List.of(
                Route.get(
                        "/settings",
                        Role.ADMIN,
                        "Lists the node's settings, without the values of secrets.",
                        None.class,
                        NodeSettingList.class,
                        (none, call) -> list(settings)),
                Route.patch(
                        "/settings",
                        Role.ADMIN,
                        "Changes the node's settings while it runs, and saves them.",
                        SettingChanges.class,
                        SettingNotes.class,
                        (request, call) -> {
                            SettingNotes notes = change(request.changes());
                            call.exchange()
                                    .ifPresent(http -> Auditor.detail(
                                            String.join(", ", request.changes().keySet()), http));
                            return notes;
                        }));
    }

    public static NodeSettingList list(NodeSettings settings) {
        Map<String, Given> given = settings.given();
        return new NodeSettingList(settings.keys().stream()
                .map(key -> describe(key, Optional.ofNullable(given.get(key.name())), settings.isPending(key)))
                .toList());
    }

    private static NodeSetting describe(Key key, Optional<Given> given, boolean pending) {
        Optional<String> fallback = key.setting().defaultValue();
        return new NodeSetting(
                key.name(),
                key.setting().doc(),
                SettingsPage.kind(key.shape()).replace("`", ""),
                choices(key.shape()),
                key.isSecret()
                        ? null
                        : given.map(Given::text).or(() -> fallback).orElse(null),
                fallback.orElse(null),
                given.map(each -> SettingOrigin.valueOf(each.origin().name())).orElse(SettingOrigin.DEFAULT),
                key.isSecret(),
                key.atStart(),
                pending);
    }

    private static List<String> choices(Shape shape) {
        if (shape instanceof Shape.Scalar scalar && scalar.type().isEnum()) {
            return Scalars.choices(scalar.type());
        }
        return shape instanceof Shape.Scalar scalar && scalar.boxed() == Boolean.class
                ? List.of("true", "false")
                : List.of();
    }

    private SettingNotes change(Map<String, JsonNode> values) throws IOException {
        Map<String, Optional<String>> changes = new LinkedHashMap<>();
        values.forEach((key, value) -> changes.put(
                key,
                value == null || value.isNull()
                        ? Optional.empty()
                        : Optional.of(value.isValueNode() ? value.asText() : value.toString())));
        try {
            return new SettingNotes(settings.change(changes));
        } catch (InvalidSettingsException e) {
            throw new ApiException(422, "invalid-settings", String.valueOf(e.getMessage()));
        }
    }
}
