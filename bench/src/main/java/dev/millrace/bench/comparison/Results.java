package dev.millrace.bench.comparison;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What came out of each case, by relationship. A FlowFile is its attributes with its content among them. */
final class Results {
    /** What a listener answered, in the place of a relationship. */
    static final String ANSWERS = "(answers)";

    /** What is left in a case's folder, in the place of a relationship. */
    static final String FILES = "(files)";

    static final String CONTENT = "(content)";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Set<String> OWN = Set.of("uuid", "failure.cause");
    private static final Pattern VARYING = Pattern.compile(
            "merge\\.bin\\.age|invokehttp\\.(request\\.duration|java\\..*)|Date|http\\.server\\.port|.*retries\\.uuid");
    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern NANO_TIME = Pattern.compile("^\\d{10,}(?=$|\\.(zip|tar)$)");
    private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}[+-]\\d{4}");

    private final Map<String, Map<String, List<Map<String, String>>>> byCase;

    Results() {
        this(new LinkedHashMap<>());
    }

    private Results(Map<String, Map<String, List<Map<String, String>>>> byCase) {
        this.byCase = byCase;
    }

    static Results read(Path file) throws IOException {
        return new Results(JSON.readValue(file.toFile(), new TypeReference<>() {}));
    }

    /** Writes these cases, one on each line. */
    void write(Path file, List<Case> cases) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Case each : cases) {
            lines.add(JSON.writeValueAsString(each.name()) + ": " + JSON.writeValueAsString(of(each)));
        }
        Files.writeString(file, "{\n" + String.join(",\n", lines) + "\n}\n");
    }

    /** The FlowFiles of a relationship, to which more can be added. */
    List<Map<String, String>> open(Case example, String relationship) {
        return of(example).computeIfAbsent(relationship, name -> new ArrayList<>());
    }

    /** Adds a FlowFile, with what differs from run to run replaced. The order within a relationship is not kept. */
    void add(Case example, String relationship, Map<String, String> attributes, byte[] content) {
        Map<String, String> flowFile = new TreeMap<>(attributes);
        flowFile.keySet().removeAll(OWN);
        flowFile.computeIfPresent(
                "filename", (name, value) -> NANO_TIME.matcher(value).replaceFirst("UUID"));
        flowFile.put(CONTENT, Views.show(content, example.view()));
        flowFile.replaceAll((name, value) -> varies(example, name) ? "*" : steady(value));
        List<Map<String, String>> all = open(example, relationship);
        all.add(flowFile);
        all.sort(Comparator.comparing(Object::toString));
    }

    List<String> relationships(Case example) {
        return of(example).keySet().stream()
                .filter(name -> !name.equals(ANSWERS) && !name.equals(FILES))
                .toList();
    }

    /** The relationships that got anything, without the attributes that only one side sets. */
    Map<String, List<Map<String, String>>> comparable(Case example) {
        Map<String, List<Map<String, String>>> routed = new TreeMap<>();
        of(example)
                .forEach((relationship, flowFiles) -> flowFiles.forEach(flowFile -> {
                    Map<String, String> kept = new TreeMap<>(flowFile);
                    example.without().forEach(kept::remove);
                    routed.computeIfAbsent(relationship, name -> new ArrayList<>())
                            .add(kept);
                }));
        return routed;
    }

    private Map<String, List<Map<String, String>>> of(Case example) {
        return byCase.computeIfAbsent(example.name(), name -> new TreeMap<>());
    }

    private static boolean varies(Case example, String attribute) {
        return VARYING.matcher(attribute).matches()
                || example.varying().contains(attribute)
                || example.without().contains(attribute);
    }

    private static String steady(String value) {
        if (TIME.matcher(value).matches()) {
            return DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ssZ", Locale.ROOT)
                    .parse(value, Instant::from)
                    .toString();
        }
        return ID.matcher(Folder.steady(value)).replaceAll("UUID").replaceAll("127\\.0\\.0\\.1:\\d+", "HOST");
    }
}
