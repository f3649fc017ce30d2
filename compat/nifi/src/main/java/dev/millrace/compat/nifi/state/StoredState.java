package dev.millrace.compat.nifi.state;

import dev.millrace.compat.nifi.read.MalformedException;
import dev.millrace.compat.nifi.read.NifiFile;
import dev.millrace.compat.nifi.translate.Result;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The state of a stopped NiFi, from its folders. */
final class StoredState implements NifiState {
    private static final String SETTINGS = "conf/nifi.properties";
    private static final Pattern SWAP_FILE = Pattern.compile("\\d+-(\\p{XDigit}{8}-[\\p{XDigit}-]{27})-");

    /** NiFi swaps out this many FlowFiles at a time. */
    private static final long SWAPPED = 10_000;

    private final Map<String, Map<String, String>> states = new HashMap<>();
    private final Map<String, List<String>> files = new HashMap<>();
    private final Optional<Map<String, Long>> queued;

    /** @param folder NiFi's own folder, its {@code state}, or the folder of the log in that */
    StoredState(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new StateException("--state names " + folder + ", which is neither a folder nor an http address.");
        }
        Optional<Path> home = Stream.iterate(folder.toAbsolutePath().normalize(), Objects::nonNull, Path::getParent)
                .limit(3)
                .filter(each -> Files.exists(each.resolve(SETTINGS)))
                .findFirst();
        Properties settings = new Properties();
        if (home.isPresent()) {
            try (InputStream in = Files.newInputStream(home.get().resolve(SETTINGS))) {
                settings.load(in);
            }
        }
        Path log = Files.exists(folder.resolve(SETTINGS))
                ? configuredLog(folder, settings)
                : Stream.of("local", "state/local")
                        .map(folder::resolve)
                        .filter(Logs::isLog)
                        .findFirst()
                        .orElse(folder);
        if (!Logs.isLog(log)) {
            throw new StateException(
                    log + " holds no state of NiFi's. Name NiFi's own folder, or the 'state/local' in it.");
        }
        Logs.read(log, new StateDecoder()).records().forEach(each -> states.put((String) each.id(), each.value()));
        Optional<Path> repository = home.map(each ->
                        each.resolve(settings.getProperty("nifi.flowfile.repository.directory", "flowfile_repository")))
                .filter(Logs::isLog);
        queued = repository.isPresent() ? count(repository.get()) : Optional.empty();
    }

    private static Path configuredLog(Path home, Properties settings) throws IOException {
        Path file = home.resolve(
                settings.getProperty("nifi.state.management.configuration.file", "conf/state-management.xml"));
        try {
            return home.resolve(NifiFile.stateFolder(file).orElse("state/local"));
        } catch (MalformedException | IOException e) {
            throw new StateException("Cannot read " + file + ". Name the folder of NiFi's local state instead.", e);
        }
    }

    private Optional<Map<String, Long>> count(Path repository) throws IOException {
        Logs.Contents<QueueDecoder.Queued> flowFiles;
        try {
            flowFiles = Logs.read(repository, new QueueDecoder());
        } catch (StateException encryptedOrDamaged) {
            return Optional.empty();
        }
        Map<String, Long> counts = new HashMap<>();
        for (Logs.Change<QueueDecoder.Queued> each : flowFiles.records()) {
            counts.merge(each.value().connection(), 1L, Long::sum);
            if (!each.value().file().isEmpty()) {
                files.computeIfAbsent(each.value().connection(), key -> new ArrayList<>())
                        .add(each.value().file());
            }
        }
        for (String file : flowFiles.swapFiles()) {
            Matcher name = SWAP_FILE.matcher(file);
            if (name.find()) {
                counts.merge(name.group(1), SWAPPED, Long::sum);
            }
        }
        return Optional.of(counts);
    }

    @Override
    public Map<String, String> of(Result.Part processor) {
        return NifiState.idOf(processor.element(), List.copyOf(states.keySet()))
                .map(states::get)
                .orElse(Map.of());
    }

    @Override
    public List<String> filesIn(String connection) {
        return files.getOrDefault(connection, List.of());
    }

    @Override
    public boolean runs(Result.Part processor) {
        return false;
    }

    @Override
    public Optional<Map<String, Long>> queued() {
        return queued;
    }
}
