package dev.millrace.bench.comparison;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One processor with NiFi's properties, and what it is given.
 *
 * @param steps the processor and, for some cases, one behind it. All other outputs of both are compared
 * @param without attributes that only one of the two sets
 * @param varying attributes whose values depend on the machine or the moment, or are the words of an error
 */
record Case(String name, List<Part> steps, List<String> without, List<String> varying, JsonNode spec) {
    /** What the names of the first step's relationships start with, where there is a second step. */
    static final String FIRST = "first: ";

    /**
     * A processor or a service. A value {@code @name} refers to a service, {@code ECHO} is the echo server's URL, and
     * {@code FOLDER} is the case's {@link Folder}.
     *
     * @param advanced what NiFi keeps beside the properties
     */
    record Part(String type, Map<String, String> properties, String advanced) {
        Part(String type, Map<String, String> properties) {
            this(type, properties, "");
        }

        static Part of(JsonNode... layers) {
            Map<String, String> properties = new LinkedHashMap<>();
            Stream.of(layers).forEach(layer -> properties.putAll(texts(layer.path("properties"))));
            return new Part(
                    layers[0].get("type").asText(),
                    properties,
                    layers[layers.length - 1].path("advanced").asText(""));
        }

        /** The properties for one run. One whose value is not known there is left out. */
        Map<String, String> resolved(Map<String, String> known, String echo) {
            Map<String, String> resolved = new LinkedHashMap<>();
            properties.forEach((name, value) -> {
                String actual = value.matches("@\\w+") ? known.get(value.substring(1)) : value.replace("ECHO", echo);
                if (actual != null) {
                    resolved.put(name, actual.replace("FOLDER", known.getOrDefault("folder", "")));
                }
            });
            return resolved;
        }
    }

    private static final ObjectMapper YAML = new YAMLMapper();

    static List<Case> readAll(Path folder) throws IOException {
        List<Case> cases = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder.resolve("cases"))) {
            for (Path file : files.sorted().toList()) {
                for (JsonNode family : YAML.readTree(file.toFile())) {
                    family.get("cases").forEachEntry((name, spec) -> cases.add(of(family, name, spec)));
                }
            }
        }
        return cases;
    }

    static Map<String, Part> readServices(Path folder) throws IOException {
        Map<String, Part> services = new LinkedHashMap<>();
        YAML.readTree(folder.resolve("services.yaml").toFile())
                .forEachEntry((name, spec) -> services.put(name, Part.of(spec)));
        return services;
    }

    static Map<String, String> texts(JsonNode mapping) {
        Map<String, String> texts = new LinkedHashMap<>();
        mapping.forEachEntry((name, value) -> texts.put(name, value.asText()));
        return texts;
    }

    private static Case of(JsonNode family, String name, JsonNode spec) {
        List<Part> steps = new ArrayList<>(List.of(Part.of(family, spec)));
        if (spec.has("then")) {
            steps.add(Part.of(spec.get("then")));
        }
        return new Case(
                steps.get(0).type() + ": " + name, steps, names(family, "without"), names(family, "varying"), spec);
    }

    private static List<String> names(JsonNode family, String key) {
        return family.path(key).valueStream().map(JsonNode::asText).toList();
    }

    List<Input> inputs() {
        return spec.path("inputs").valueStream().map(Input::of).toList();
    }

    /** HTTP requests for a listener, each as its lines without the protocol, and its body. */
    List<JsonNode> requests() {
        return spec.path("requests").valueStream().toList();
    }

    /** The relationship that leads to the second step. */
    String link() {
        return spec.path("then").path("from").asText("success");
    }

    boolean isSource() {
        return !spec.has("inputs") && !spec.has("requests");
    }

    /** Whether it must run as a service, since it listens or leaves input waiting. */
    boolean isLive() {
        return spec.has("requests") || spec.path("live").asBoolean();
    }

    /** How content is shown: see {@link Views}. */
    String view() {
        return spec.path("view").asText("text");
    }

    /** Words of the line in the guide that explains why the results differ. */
    Optional<String> differs() {
        return Optional.ofNullable(spec.get("differs")).map(JsonNode::asText);
    }

    @Override
    public String toString() {
        return name;
    }
}
