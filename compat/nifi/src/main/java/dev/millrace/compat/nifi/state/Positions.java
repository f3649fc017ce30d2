package dev.millrace.compat.nifi.state;

import dev.millrace.compat.nifi.read.Element;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.settings.Binder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns the state of one of NiFi's sources into the settings with which its counterpart first starts. */
final class Positions {
    private static final String TABLE_AND_COLUMN = "@!@";

    /** @param account what it means, as the rest of a sentence that starts with the processor */
    record Position(Map<String, Node> settings, String account) {}

    private final Map<String, String> state;
    private final Location place;

    Positions(Map<String, String> state, Location place) {
        this.state = state;
        this.place = place;
    }

    /**
     * NiFi has listed all that is older than a time and, of the files of that very millisecond, those that it names.
     *
     * @param waiting the files that it has listed, and done nothing with yet
     */
    Optional<Position> ofListing(List<String> waiting) {
        String millis = state.getOrDefault("processed.timestamp", state.getOrDefault("listing.timestamp", ""));
        if (millis.isEmpty()) {
            return Optional.empty();
        }
        Instant start = Instant.ofEpochMilli(Long.parseLong(millis));
        Stream<String> listed = state.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith("id."))
                .map(Map.Entry::getValue);
        List<String> lines = Stream.concat(listed, waiting.stream().map(file -> "not " + file))
                .sorted()
                .toList();
        return Optional.of(new Position(
                files(start.toString(), lines),
                "goes on with the files from " + start
                        + (waiting.isEmpty() ? "" : ", and the " + waiting.size() + " that NiFi had only listed")));
    }

    /** NiFi has an offset and a checksum for each file, under the file's number. */
    Optional<Position> ofTail(Element processor) {
        List<String> parts = new ArrayList<>();
        Instant written = Instant.EPOCH;
        for (String key : state.keySet()) {
            if (key.matches("(file\\.\\d+\\.)?filename") && !value(key).isEmpty()) {
                String file = key.substring(0, key.lastIndexOf("filename"));
                String checksum = value(file + "checksum");
                written = Instant.ofEpochMilli(Long.parseLong(value(file + "timestamp")));
                parts.add("%s up to byte %s with CRC-32 %x at %s"
                        .formatted(
                                value(key),
                                checksum.isEmpty() ? "0" : value(file + "position"),
                                checksum.isEmpty() ? 0 : Long.parseLong(checksum),
                                written));
            }
        }
        if (parts.isEmpty()) {
            return Optional.empty();
        }
        // Of several files, one that the state lacks is new. Beside a single one, it is an earlier, rolled form.
        Element properties = processor.object("properties");
        boolean several = properties
                .text("tail-mode", properties.text("Tailing Mode", ""))
                .startsWith("Multiple");
        return Optional.of(new Position(
                files(several ? "beginning" : written.toString(), parts),
                parts.size() == 1
                        ? "has read " + parts.get(0).replaceFirst(" with CRC-32 .*", "")
                        : "goes on in " + parts.size() + " files"));
    }

    /** NiFi has the highest value of each column, under the names of table and column in lower case. */
    Optional<Position> ofTable(Node.Fields settings) {
        Nodes.Builder values = Nodes.fields(place);
        List<String> account = new ArrayList<>();
        for (String column : texts(settings, "watermark")) {
            Optional<String> highest = highest(String.join("", texts(settings, "table")), column);
            if (highest.isEmpty()) {
                break;
            }
            values.put(column, highest.get());
            account.add(column + " " + highest.get());
        }
        return account.isEmpty()
                ? Optional.empty()
                : Optional.of(new Position(
                        Map.of("start", Nodes.literal("beginning", place), "initial-values", values.build()),
                        "goes on after " + String.join(", ", account)));
    }

    /** A table whose name is a parameter is known only if the state has no other. */
    private Optional<String> highest(String table, String column) {
        List<String> keys = state.keySet().stream()
                .filter(key -> key.equals(bare(column)) || key.endsWith(TABLE_AND_COLUMN + bare(column)))
                .toList();
        return Optional.ofNullable(state.get(bare(table) + TABLE_AND_COLUMN + bare(column)))
                .or(() -> Optional.of(keys)
                        .filter(found -> found.size() == 1)
                        .map(found -> found.get(0))
                        .filter(key -> table.contains("#{") || !key.contains(TABLE_AND_COLUMN))
                        .map(state::get))
                .filter(value -> !value.isEmpty());
    }

    private static String bare(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[\"`\\[\\]]", "");
    }

    static List<String> texts(Node.Fields settings, String key) {
        return Nodes.find(settings.fields(), key).stream()
                .flatMap(field -> Binder.items(field.value()).stream())
                .map(item -> ((Node.Text) item).value())
                .toList();
    }

    private Map<String, Node> files(String start, List<String> read) {
        Map<String, Node> settings = new LinkedHashMap<>();
        settings.put("start", Nodes.literal(start, place));
        if (!read.isEmpty()) {
            settings.put("already-read", Nodes.literal(String.join("\n", read), place));
        }
        return settings;
    }

    private String value(String key) {
        return state.getOrDefault(key, "");
    }
}
