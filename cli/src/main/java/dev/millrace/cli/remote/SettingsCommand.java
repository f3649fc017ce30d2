package dev.millrace.cli.remote;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.cli.client.ApiClient;
import dev.millrace.cli.console.Console;
import dev.millrace.cli.console.Table;
import dev.millrace.cli.settings.NodeSettingsLoader;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.node.InvalidSettingsException;
import dev.millrace.flow.node.NodeSettings;
import dev.millrace.monitor.status.Wording;
import dev.millrace.server.access.SettingsRoutes;
import dev.millrace.server.access.SettingsRoutes.NodeSetting;
import dev.millrace.server.access.SettingsRoutes.NodeSettingList;
import dev.millrace.server.access.SettingsRoutes.SettingNotes;
import dev.millrace.server.access.SettingsRoutes.SettingOrigin;
import dev.millrace.server.http.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code millrace settings}. */
@Command(name = "settings", description = "Lists a node's settings, or changes and saves them, also while it runs.")
public final class SettingsCommand extends NodeCommand implements Callable<Integer> {
    @Parameters(paramLabel = "SETTING=VALUE", description = "Changes that are made together, or not at all.")
    Map<String, String> values = new LinkedHashMap<>();

    @Option(names = "--reset", paramLabel = "SETTING", description = "Forgets an earlier change.")
    List<String> resets = new ArrayList<>();

    @Option(names = "--all", description = "Also lists the settings that have their defaults.")
    boolean all;

    @Option(
            names = "--settings",
            paramLabel = "FILE",
            description = "For a stopped node: the files that it starts with.")
    List<Path> files = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        Map<String, Optional<String>> changes = new LinkedHashMap<>();
        resets.forEach(key -> changes.put(key, Optional.empty()));
        values.forEach((key, value) -> changes.put(key, Optional.of(value)));
        Optional<ApiClient> api = node.find();
        try {
            if (changes.isEmpty()) {
                list(
                        api.isPresent()
                                ? api.get().as(api.get().get("settings"), NodeSettingList.class)
                                : SettingsRoutes.list(stored()));
            } else {
                SettingNotes notes = api.isPresent() ? change(api.get(), changes) : changeStored(changes);
                json.print(notes, () -> {
                    Console.OUT.print("Saved.");
                    notes.notes().forEach(Console.OUT::print);
                });
            }
        } catch (InvalidSettingsException e) {
            throw new RefusedException(String.valueOf(e.getMessage()), e);
        }
        return 0;
    }

    private static SettingNotes change(ApiClient api, Map<String, Optional<String>> changes) {
        ObjectNode body = Json.MAPPER.createObjectNode();
        ObjectNode texts = body.putObject("changes");
        changes.forEach((key, value) -> texts.put(key, value.orElse(null)));
        return api.as(api.send("PATCH", "settings", body), SettingNotes.class);
    }

    private SettingNotes changeStored(Map<String, Optional<String>> changes) throws IOException {
        stored().change(changes);
        return new SettingNotes(
                List.of("No node serves " + node.data().toAbsolutePath() + ", so this holds from the next start."));
    }

    private NodeSettings stored() throws IOException {
        return NodeSettingsLoader.load(files, node.data(), Map.of());
    }

    private void list(NodeSettingList settings) {
        List<NodeSetting> shown = settings.settings().stream()
                .filter(each -> all || each.origin() != SettingOrigin.DEFAULT)
                .toList();
        Table table = new Table("setting", "value", "from");
        shown.forEach(each -> table.add(
                each.key(),
                each.secret() && each.origin() != SettingOrigin.DEFAULT ? "********" : each.value(),
                Wording.name(each.origin()) + (each.pending() ? ", at the next start" : "")));
        json.print(
                new NodeSettingList(shown), () -> table.print("All settings have their defaults. --all lists them."));
    }
}
