package dev.millrace.cli.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.node.SettingsReader;
import dev.millrace.server.http.Json;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeSet;

/** Takes what a {@code nifi.properties} says on storage and proxies. It shows no value but a folder's name. */
final class NifiProperties {
    private static final int LARGEST_FILE = 1 << 20;
    private static final String CONTENT_FOLDER = "nifi.content.repository.directory.";
    private static final String PROVENANCE_FOLDER = "nifi.provenance.repository.directory.";
    private static final String CLUSTER = "this node is in no NiFi cluster, and opens no port for other nodes";

    private static final Map<String, String> SAME_MEANING = Map.of(
            "nifi.content.repository.archive.enabled", "storage.archive.enabled",
            "nifi.content.repository.archive.max.retention.period", "storage.archive.max-age",
            "nifi.content.repository.archive.max.usage.percentage", "storage.archive.max-disk-usage",
            "nifi.provenance.repository.max.storage.time", "storage.provenance.max-age",
            "nifi.provenance.repository.max.storage.size", "storage.provenance.max-size",
            "nifi.provenance.repository.indexed.attributes", "storage.provenance.indexed-attributes",
            "nifi.web.proxy.host", "web.proxy.hosts");

    private static final Map<String, String> NO_EFFECT = Map.ofEntries(
            Map.entry("nifi.content.claim.max.appendable.size", "segments that hold little live content are compacted"),
            Map.entry("nifi.provenance.repository.rollover.time", "provenance is one store, with no files to roll"),
            Map.entry("nifi.provenance.repository.index.shard.size", "the provenance index has no shards"),
            Map.entry("nifi.cluster.is.node", CLUSTER),
            Map.entry("nifi.cluster.node.address", CLUSTER),
            Map.entry("nifi.cluster.node.protocol.port", CLUSTER),
            Map.entry("nifi.cluster.load.balance.host", CLUSTER),
            Map.entry("nifi.cluster.load.balance.port", CLUSTER),
            Map.entry("nifi.cluster.load.balance.connections.per.node", CLUSTER),
            Map.entry("nifi.cluster.load.balance.max.thread.count", CLUSTER),
            Map.entry("nifi.cluster.load.balance.comms.timeout", CLUSTER));

    private final Path file;
    private final SettingsReader settings;
    private final Problems problems;
    private final Map<String, Integer> lines = new HashMap<>();

    NifiProperties(Path file, SettingsReader settings, Problems problems) {
        this.file = file;
        this.settings = settings;
        this.problems = problems;
    }

    void read() throws IOException {
        Location whole = new Location(file.toString(), 0, 0);
        if (!Files.isRegularFile(file) || Files.size(file) > LARGEST_FILE) {
            problems.error(whole, "There is no such file, or it is larger than 1 MB, which is the limit.");
            return;
        }
        String text = new String(Files.readAllBytes(file), UTF_8).replaceFirst("^\uFEFF", "");
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(text));
        } catch (IllegalArgumentException e) {
            problems.error(whole, "A '\\u' is not followed by four hexadecimal digits. Write a backslash twice.");
            return;
        }
        if (properties.stringPropertyNames().stream().noneMatch(key -> key.matches("(org\\.apache\\.)?nifi\\..*"))) {
            problems.error(
                    whole, "No key starts with 'nifi.'. Save a nifi.properties as UTF-8, and other settings as YAML.");
            return;
        }
        List<String> written = text.lines().toList();
        for (int i = 0; i < written.size(); i++) {
            lines.put(written.get(i).strip().split("[\\s=:]", 2)[0], i + 1);
        }
        translate(properties, whole);
    }

    private void translate(Properties properties, Location whole) {
        List<String> content = new ArrayList<>();
        boolean provenanceSeen = false;
        int unread = 0;
        for (String key : new TreeSet<>(properties.stringPropertyNames())) {
            String value = properties.getProperty(key).strip();
            if (value.isEmpty()) {
                continue;
            }
            if (SAME_MEANING.containsKey(key)) {
                settings.value(SAME_MEANING.get(key), value, place(key));
            } else if (NO_EFFECT.containsKey(key)) {
                noEffect(key, NO_EFFECT.get(key));
            } else if (key.startsWith(CONTENT_FOLDER)) {
                folder(key, value).ifPresent(folder -> content.add(besideNifi(key, folder)));
            } else if (key.startsWith(PROVENANCE_FOLDER) && provenanceSeen) {
                noEffect(key, "provenance has one folder");
            } else if (key.startsWith(PROVENANCE_FOLDER)) {
                provenanceSeen = true;
                folder(key, value)
                        .ifPresent(folder -> settings.value("storage.folders.provenance", folder, place(key)));
            } else if (key.equals("nifi.flowfile.repository.directory")) {
                folder(key, value).ifPresent(folder -> settings.value("storage.folders.queues", folder, place(key)));
            } else if (key.equals("org.apache.nifi.bootstrap.config.log.dir")) {
                folder(key, value).ifPresent(folder -> settings.value("logs.folder", folder, place(key)));
            } else if (key.equals("nifi.web.proxy.context.path")) {
                prefix(key, value);
            } else {
                unread++;
            }
        }
        if (!content.isEmpty()) {
            settings.value(
                    "storage.folders.content", Json.MAPPER.valueToTree(content).toString(), whole);
        }
        if (unread > 0) {
            problems.note(
                    whole,
                    "Its other keys (" + unread + ") have no effect, NiFi's own port, TLS and logins among them."
                            + " 'millrace settings' lists what was taken.");
        }
    }

    private void prefix(String key, String value) {
        String[] paths = value.split("\\s*,\\s*", -1);
        settings.value("web.proxy.prefix", paths[0], place(key));
        if (paths.length > 1) {
            problems.note(place(key), "'" + key + "' lists several paths. A node has one, which is the first.");
        }
    }

    private Optional<String> folder(String key, String value) {
        if (!value.startsWith("/")) {
            noEffect(key, "it is a path inside NiFi's own folder, and this node's data folder takes its place");
            return Optional.empty();
        }
        return Optional.of(value.replaceAll("(?<=.)/+$", ""));
    }

    /** When NiFi starts, it clears out of its content repository every file that it does not know. */
    private String besideNifi(String key, String folder) {
        String beside = folder + "-millrace";
        if (!new File(folder, "0").isDirectory() && !new File(beside).isDirectory()) {
            return folder;
        }
        problems.warning(
                place(key),
                folder + " is NiFi's, which would remove our files from it when it starts. Content goes to " + beside
                        + ", unless 'storage.folders.content' names another folder.");
        return beside;
    }

    private void noEffect(String key, String reason) {
        problems.note(place(key), "'" + key + "' has no effect: " + reason + ".");
    }

    private Location place(String key) {
        return new Location(file.toString(), lines.getOrDefault(key, 1), 1);
    }
}
