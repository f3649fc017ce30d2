package dev.millrace.bench.comparison;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.flow.Catalog;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.yaml.YamlWriter;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/**
 * Runs cases as a user's flow would run: they are written as a NiFi flow definition and translated. Only then do the
 * stand-ins at both ends become the test kit's {@code Inject} and {@code Capture}.
 */
final class MillraceRun {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final List<Case> cases;
    private final Results nifi;
    private final String echo;
    private final Map<String, String> known = new HashMap<>(Map.of("port", "0"));
    private final List<Map<String, Object>> processors = new ArrayList<>();
    private final List<Map<String, Object>> connections = new ArrayList<>();
    private final List<Folder> folders = new ArrayList<>();

    /** @param nifi tells the relationships of each case, and how much to wait for */
    private MillraceRun(List<Case> cases, Results nifi, String echo) {
        this.cases = cases;
        this.nifi = nifi;
        this.echo = echo;
    }

    static Results run(List<Case> cases, Map<String, Case.Part> services, Results nifi, Path scratch)
            throws IOException, InterruptedException {
        Results results = new Results();
        try (Echo echo = new Echo()) {
            for (boolean live : List.of(false, true)) {
                MillraceRun run = new MillraceRun(
                        cases.stream().filter(each -> each.isLive() == live).toList(), nifi, echo.url());
                Path folder = Files.createDirectories(scratch.resolve(live ? "live" : "batch"));
                try (TestFlow flow =
                        TestFlow.of(run.translate(services, folder.resolve("flow.json")), folder.resolve("data"))) {
                    run.execute(flow, live, results);
                }
                for (Folder each : run.folders) {
                    each.addTo(results);
                }
            }
        }
        return results;
    }

    private void execute(TestFlow flow, boolean live, Results results) throws IOException, InterruptedException {
        for (Case each : cases) {
            for (Input input : each.inputs()) {
                flow.enqueue(key(each) + "-in", input.bytes(), input.attributes());
            }
        }
        flow.start();
        if (!live) {
            flow.awaitIdle();
        }
        Set<String> paths = flow.status().stream().map(status -> status.path()).collect(Collectors.toSet());
        for (Case each : cases) {
            if (!each.requests().isEmpty()) {
                until(() -> !flow.report(key(each), "port").isEmpty());
                Caller.call(each, Integer.parseInt(flow.report(key(each), "port")), results);
            }
            List<String> relationships = nifi.relationships(each).stream()
                    .filter(name -> paths.contains(outlet(each, name)))
                    .toList();
            if (live) {
                int wanted = each.spec()
                        .path("gives")
                        .asInt(relationships.stream()
                                .mapToInt(name -> nifi.open(each, name).size())
                                .sum());
                until(() -> relationships.stream()
                                .mapToInt(name ->
                                        flow.captured(outlet(each, name)).size())
                                .sum()
                        >= wanted);
            }
            for (String relationship : relationships) {
                flow.captured(outlet(each, relationship))
                        .forEach(one -> results.add(each, relationship, one.attributes(), one.bytes()));
            }
        }
    }

    /** It gives up quietly, since the comparison then shows what is missing. */
    private static void until(BooleanSupplier condition) throws InterruptedException {
        for (long began = System.nanoTime();
                !condition.getAsBoolean() && System.nanoTime() - began < PATIENCE.toNanos(); ) {
            Thread.sleep(10);
        }
    }

    private String translate(Map<String, Case.Part> services, Path file) throws IOException {
        List<Map<String, Object>> declared = new ArrayList<>();
        services.forEach((name, service) -> {
            declared.add(component(name, service));
            known.put(name, name);
        });
        for (Case each : cases) {
            Folder folder = Folder.prepare(each, file.resolveSibling("files"), folders.size());
            folders.add(folder);
            known.put("folder", folder.path().toString());
            draw(each);
        }
        JSON.writerWithDefaultPrettyPrinter()
                .writeValue(
                        file.toFile(),
                        Map.of(
                                "flowContents",
                                Map.of(
                                        "identifier",
                                        "flow",
                                        "name",
                                        "flow",
                                        "processors",
                                        processors,
                                        "connections",
                                        connections,
                                        "controllerServices",
                                        declared)));
        Problems problems = new Problems();
        Node.Fields flow = new FlowLoader(
                        Catalog.discover(getClass().getClassLoader()), FlowLoader.Options.of(FlowLoader.Purpose.RUN))
                .read(file, problems)
                .filter(model -> !problems.hasErrors())
                .orElseThrow(() -> new IllegalStateException(problems.sorted().stream()
                        .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                        .toList()
                        .toString()));
        Nodes.Builder result = Nodes.fields(flow.location());
        flow.fields()
                .forEach(field -> result.put(
                        field.key(),
                        field.key().equals("processors") ? withTestEnds((Node.Fields) field.value()) : field.value()));
        return YamlWriter.write(result.build());
    }

    private void draw(Case example) {
        String last = key(example);
        processors.add(component(last, example.steps().get(0), example.isSource() ? "1000 days" : "0 sec"));
        if (!example.inputs().isEmpty()) {
            processors.add(component(last + "-in", new Case.Part("GenerateFlowFile", Map.of())));
            connect(last + "-in", "success", last);
        }
        if (example.steps().size() > 1) {
            processors.add(component(last + "-then", example.steps().get(1)));
            connect(last, example.link(), last + "-then");
            last += "-then";
        }
        for (String relationship : nifi.relationships(example)) {
            processors.add(component(outlet(example, relationship), new Case.Part("LogMessage", Map.of())));
            connect(
                    relationship.startsWith(Case.FIRST) ? key(example) : last,
                    relationship.replace(Case.FIRST, ""),
                    outlet(example, relationship));
        }
    }

    private Map<String, Object> component(String name, Case.Part part) {
        return component(name, part, "0 sec");
    }

    private Map<String, Object> component(String name, Case.Part part, String period) {
        return Map.of(
                "identifier",
                name,
                "name",
                name,
                "type",
                "org.apache.nifi." + part.type(),
                "properties",
                part.resolved(known, echo),
                "annotationData",
                part.advanced(),
                "penaltyDuration",
                "10 millis",
                "schedulingPeriod",
                period);
    }

    private void connect(String from, String relationship, String to) {
        connections.add(Map.of(
                "source", Map.of("id", from, "groupId", "flow"),
                "destination", Map.of("id", to, "groupId", "flow"),
                "selectedRelationships", List.of(relationship)));
    }

    private static Node withTestEnds(Node.Fields translated) {
        Nodes.Builder processors = Nodes.fields(translated.location());
        for (Node.Field processor : translated.fields()) {
            List<Node.Field> settings = ((Node.Fields) processor.value()).fields();
            Optional<Node.Field> from = Nodes.find(settings, "from");
            Nodes.Builder body = Nodes.fields(processor.location());
            if (processor.key().endsWith("-in")) {
                body.put("type", "Inject");
            } else if (processor.key().contains("-out-")) {
                from.ifPresent(feed -> body.put("type", "Capture").put("from", feed.value()));
            } else {
                settings.forEach(field -> body.put(
                        field.key(),
                        field.key().equals("host") ? Nodes.literal("127.0.0.1", field.location()) : field.value()));
            }
            processors.putUnlessEmpty(processor.key(), body);
        }
        return processors.build();
    }

    private String key(Case example) {
        return "c" + cases.indexOf(example);
    }

    private String outlet(Case example, String relationship) {
        return key(example) + "-out-" + nifi.relationships(example).indexOf(relationship);
    }
}
