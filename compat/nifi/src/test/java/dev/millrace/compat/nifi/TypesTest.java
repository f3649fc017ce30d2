package dev.millrace.compat.nifi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.compat.nifi.Group.Part;
import dev.millrace.compat.nifi.translate.Collecting;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.SupportTable;
import dev.millrace.compat.nifi.types.Types;
import dev.millrace.flow.LoadedFlow;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.plan.ProcessorPlan;
import dev.millrace.flow.tidy.Tidy;
import dev.millrace.flow.yaml.YamlReader;
import dev.millrace.flow.yaml.YamlWriter;
import dev.millrace.testkit.Meaning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Translates and imports every case of the files in {@code types}, and checks it against the real settings. */
final class TypesTest {
    private static final Map<String, List<String>> SERVICES = Map.of(
            "reader", List.of("JsonTreeReader"),
            "writer", List.of("JsonRecordSetWriter"),
            "registry", List.of("AvroSchemaRegistry"),
            "pool", List.of("DBCPConnectionPool", "Database Connection URL", "jdbc:h2:mem:"),
            "login", List.of("KerberosTicketCacheUserService", "Kerberos Principal", "etl@X"),
            "ssl", List.of("StandardSSLContextService", "Truststore Filename", "trust.jks"),
            "requests", List.of("StandardHttpContextMap", "Request Expiration", "9 secs"),
            "lookup",
                    List.of(
                            "DatabaseRecordLookupService",
                            "Database Connection Pooling Service",
                            "id-pool",
                            "Table Name",
                            "t",
                            "Lookup Key Column",
                            "k"),
            "kafka", List.of("Kafka3ConnectionService", "bootstrap.servers", "a:9092"));

    /** For each service, a processor that uses it. */
    private static final Map<String, List<String>> USERS = Map.of(
            "reader", List.of("PutKudu", "Kudu Masters", "a", "Table Name", "t", "record-reader", "id-reader"),
            "writer",
                    List.of(
                            "ExecuteSQLRecord",
                            "Database Connection Pooling Service",
                            "id-pool",
                            "Record Writer",
                            "id-writer"),
            "registry", List.of("PutKudu", "Kudu Masters", "a", "Table Name", "t", "record-reader", "id-named"),
            "pool", List.of("PutSQL", "JDBC Connection Pool", "id-pool"),
            "login", List.of("FetchHDFS", "Kerberos User Service", "id-login"),
            "lookup",
                    List.of(
                            "LookupRecord",
                            "Record Reader",
                            "id-reader",
                            "Record Writer",
                            "id-writer",
                            "Lookup Service",
                            "id-lookup",
                            "key",
                            "/k"),
            "kafka", List.of("PublishKafka", "Kafka Connection Service", "id-kafka", "Topic Name", "t"));

    @TempDir
    Path folder;

    /** @param service the service that it stands in for, or null for a processor */
    record Case(String type, String spelling, String service, Map<?, ?> properties, Object gives) {
        @Override
        public String toString() {
            return type + " " + spelling;
        }
    }

    static List<Case> cases() throws IOException {
        List<Node> entries = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/types"))) {
            for (Path file : files.sorted().toList()) {
                Node list = YamlReader.read(file.toString(), Files.readString(file), new Problems())
                        .orElseThrow();
                entries.addAll(((Node.Items) list).items());
            }
        }
        List<Case> cases = new ArrayList<>();
        for (Node node : entries) {
            Map<?, ?> entry = (Map<?, ?>) Translated.plain(node);
            for (Object type : entry.get("types") instanceof List<?> list ? list : List.of(entry.get("types"))) {
                for (String spelling : entry.containsKey("one") ? List.of("one", "two") : List.of("both")) {
                    Map<Object, Object> properties = new HashMap<>();
                    Stream.of("both", spelling)
                            .filter(entry::containsKey)
                            .forEach(key -> properties.putAll((Map<?, ?>) entry.get(key)));
                    cases.add(new Case(
                            (String) type, spelling, (String) entry.get("as"), properties, entry.get("gives")));
                }
            }
        }
        return cases;
    }

    @Test
    void everyTypeHasACase() throws IOException {
        List<String> types = Types.all().stream()
                .map(Mapping::nifiType)
                .filter(type -> !type.equals(Collecting.TYPE))
                .toList();

        assertThat(cases()).extracting(Case::type).containsAll(types);
    }

    @Test
    void theGuideEndsWithTheTableOfTheMappings() throws IOException {
        Path guide = Path.of("../../docs/from-nifi.md");
        String table = SupportTable.markdown(Types.all());
        String text = Files.readString(guide);
        String expected =
                text.substring(0, text.indexOf(table.lines().findFirst().orElseThrow())) + table;
        if (System.getProperty("millrace.regenerate") != null) {
            Files.writeString(guide, expected);
        }

        assertThat(Files.readString(guide).equals(expected))
                .as("the guide is up to date; run this test with -Dmillrace.regenerate")
                .isTrue();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void givesItsSettingsAndSurvivesAnImport(Case example) {
        Path file = flowWith(example).write(folder);
        Translated translated = Translated.of(file);
        assertThat(translated.errors()).isEmpty();
        Node.Fields tidy = Tidy.flow(translated.model(), Translated.CATALOG);
        LoadedFlow imported = Translated.LOADER.loadYaml("flow.yaml", YamlWriter.write(tidy));
        Translated result = new Translated(tidy, imported.problems());

        Map<?, ?> settings = (Map<?, ?>)
                (example.service() == null ? result.at("processors", "it") : result.at("services", example.service()));
        settings.keySet().removeAll(List.of("from", "drop", "every"));
        assertThat(settings).isEqualTo(example.gives());
        assertThat(imported.problems()).noneMatch(problem -> problem.severity() == Problem.Severity.ERROR);
        assertThat(imported.plan().orElseThrow().processors()).noneMatch(ProcessorPlan::disabled);
        assertThat(Meaning.of(imported.plan().orElseThrow()))
                .isEqualTo(Meaning.of(Translated.LOADER.load(file).plan().orElseThrow()));
    }

    private static Group flowWith(Case example) {
        Group flow = Group.flow();
        SERVICES.forEach((name, usual) -> {
            Part service =
                    flow.service(name.equals(example.service()) ? example.type() : usual.get(0), name, rest(usual));
            if (name.equals(example.service())) {
                service.put("properties", example.properties());
            }
        });
        flow.service(
                "JsonTreeReader", "named", "Schema Access Strategy", "schema-name", "Schema Registry", "id-registry");
        List<String> user = example.service() == null ? List.of(example.type()) : USERS.get(example.service());
        Part processor = flow.processor(user.get(0), "it", rest(user))
                .terminate(
                        "success",
                        "splits",
                        "original",
                        "matched",
                        "unmatched",
                        "big",
                        "split",
                        "sql",
                        "merged",
                        "valid",
                        "invalid",
                        "retry",
                        "rate exceeded",
                        "output stream",
                        "Response",
                        "Original");
        if (example.service() == null) {
            processor.put("properties", example.properties());
        }
        if (!user.get(0).matches("(List|Get|Tail|Generate|QueryDatabase|Consume|HandleHttpRequest|ExecuteProcess).*")) {
            flow.source("make", "x").to(processor);
        }
        return flow;
    }

    private static String[] rest(List<String> typeAndProperties) {
        return typeAndProperties.stream().skip(1).toArray(String[]::new);
    }
}
