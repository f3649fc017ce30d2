package dev.millrace.bench.comparison;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Runs all cases in one NiFi. Inputs come in through a ListenHTTP and are all queued before any case starts. Outputs
 * stay in queues that lead nowhere, from which they are read.
 */
final class NifiRun {
    private static final int QUIET_SECONDS = 8;
    private static final Case.Part CLEANER = new Case.Part(
            "UpdateAttribute", Map.of("Delete Attributes Expression", "case|restlistener.*|RouteOnAttribute.*"));

    private record Outlet(Case example, String relationship) {}

    private final NifiApi nifi;
    private final String echo;
    private final Map<String, JsonNode> types = new HashMap<>();
    private final Map<String, String> known = new HashMap<>();
    private final Map<String, Outlet> outlets = new HashMap<>();
    private final Map<Case, Integer> ports = new LinkedHashMap<>();
    private final List<JsonNode> inlets = new ArrayList<>();
    private final Results results = new Results();
    private final String root;

    NifiRun(NifiApi nifi, String echo, Path driver) throws IOException, InterruptedException {
        this.nifi = nifi;
        this.echo = echo;
        this.root = nifi.get("process-groups/root").get("id").asText();
        known.put("driver", driver.toString());
        for (String kind : List.of("processor", "controller-service")) {
            nifi.get("flow/" + kind + "-types")
                    .elements()
                    .next()
                    .forEach(type -> types.put(type.get("type").asText().replaceAll(".*\\.", ""), type));
        }
    }

    Results run(List<Case> cases, Map<String, Case.Part> services, Path scratch)
            throws IOException, InterruptedException {
        enable(services);
        int port = freePort();
        Map<String, String> rules = new HashMap<>();
        cases.stream()
                .filter(each -> !each.inputs().isEmpty())
                .forEach(
                        each -> rules.put("c" + cases.indexOf(each), "${case:equals('c" + cases.indexOf(each) + "')}"));
        JsonNode listen = processor("inlet", new Case.Part("ListenHTTP", Map.of("Listening Port", "" + port)), "0 sec");
        JsonNode route = processor("inlet", new Case.Part("RouteOnAttribute", rules), "0 sec");
        JsonNode end = nifi.create("funnels", Map.of());
        connect(listen, "success", route);
        connect(route, "unmatched", end);
        List<Folder> folders = new ArrayList<>();
        for (Case each : cases) {
            Folder folder = Folder.prepare(each, scratch, folders.size());
            folders.add(folder);
            known.put("folder", folder.path().toString());
            draw(each, "c" + cases.indexOf(each), route, end);
        }
        awaitValid();
        inlets.addAll(List.of(listen, route));
        for (JsonNode each : inlets) {
            nifi.send(
                    "PUT",
                    "processors/" + id(each) + "/run-status",
                    Map.of("revision", each.get("revision"), "state", "RUNNING"));
        }
        awaitQuiet(3);
        for (Case each : cases) {
            for (Input input : each.inputs()) {
                Caller.send(
                        port,
                        "POST /contentListener\nContent-Type: application/flowfile-v3",
                        input.packaged(Map.of("case", "c" + cases.indexOf(each))));
            }
        }
        awaitQuiet(3);
        nifi.send("PUT", "flow/process-groups/" + root, Map.of("id", root, "state", "RUNNING"));
        awaitQuiet(QUIET_SECONDS);
        for (Map.Entry<Case, Integer> listener : ports.entrySet()) {
            Caller.call(listener.getKey(), listener.getValue(), results);
        }
        for (String connection : awaitQuiet(3).keySet()) {
            collect(connection);
        }
        for (Folder folder : folders) {
            folder.addTo(results);
        }
        return results;
    }

    private void enable(Map<String, Case.Part> services) throws IOException, InterruptedException {
        for (Map.Entry<String, Case.Part> service : services.entrySet()) {
            Map<String, Object> component = typed(service.getKey(), service.getValue());
            component.put("properties", service.getValue().resolved(known, echo));
            known.put(service.getKey(), id(nifi.create("controller-services", component)));
        }
        String path = "flow/process-groups/" + root + "/controller-services";
        for (int tries = 0; tries < 15; tries++) {
            Thread.sleep(1000);
            List<String> states = nifi.get(path)
                    .get("controllerServices")
                    .valueStream()
                    .map(each -> each.at("/component/state").asText())
                    .toList();
            if (states.stream().allMatch("ENABLED"::equals)) {
                return;
            } else if (!states.contains("ENABLING")) {
                nifi.send("PUT", path, Map.of("id", root, "state", "ENABLED"));
            }
        }
        System.out.println("  Not all services are enabled: " + nifi.get(path).findValues("validationErrors"));
    }

    private void draw(Case example, String key, JsonNode route, JsonNode end) throws IOException, InterruptedException {
        if (!example.requests().isEmpty()) {
            ports.put(example, freePort());
            known.put("port", String.valueOf(ports.get(example)));
        }
        JsonNode last = processor(example.name(), example.steps().get(0), example.isSource() ? "1 hour" : "100 millis");
        if (!example.inputs().isEmpty()) {
            JsonNode clean = processor("inlet", CLEANER, "100 millis");
            inlets.add(clean);
            connect(route, key, clean);
            connect(clean, "success", last);
        }
        if (example.steps().size() > 1) {
            JsonNode next = processor(example.name(), example.steps().get(1), "100 millis");
            connect(last, example.link(), next);
            for (String relationship : relationships(last)) {
                if (!relationship.equals(example.link())) {
                    watch(connect(last, relationship, end), example, Case.FIRST + relationship);
                }
            }
            last = next;
        }
        for (String relationship : relationships(last)) {
            watch(connect(last, relationship, end), example, relationship);
        }
    }

    private static List<String> relationships(JsonNode processor) {
        return processor.at("/component/relationships").findValuesAsText("name");
    }

    private void watch(String connection, Case example, String relationship) {
        results.open(example, relationship);
        outlets.put(connection, new Outlet(example, relationship));
    }

    private JsonNode processor(String name, Case.Part part, String period) throws IOException, InterruptedException {
        Map<String, Object> component = typed(name, part);
        component.put(
                "config",
                Map.of(
                        "properties",
                        part.resolved(known, echo),
                        "schedulingPeriod",
                        period,
                        "annotationData",
                        part.advanced()));
        return nifi.create("processors", component);
    }

    private Map<String, Object> typed(String name, Case.Part part) {
        JsonNode type = Objects.requireNonNull(types.get(part.type()), "This NiFi has no " + part.type() + ".");
        return new HashMap<>(Map.of("name", name, "type", type.get("type"), "bundle", type.get("bundle")));
    }

    private String connect(JsonNode from, String relationship, JsonNode to) throws IOException, InterruptedException {
        return id(nifi.create(
                "connections",
                Map.of(
                        "source", Map.of("id", id(from), "groupId", root, "type", "PROCESSOR"),
                        "destination",
                                Map.of(
                                        "id",
                                        id(to),
                                        "groupId",
                                        root,
                                        "type",
                                        to.get("component").has("config") ? "PROCESSOR" : "FUNNEL"),
                        "selectedRelationships", List.of(relationship),
                        "prioritizers", List.of("org.apache.nifi.prioritizer.FirstInFirstOutPrioritizer"))));
    }

    /** A case that NiFi refuses gives nothing, and so differs. */
    private void awaitValid() throws IOException, InterruptedException {
        List<String> invalid = List.of();
        for (int tries = 0; tries == 0 || (tries < 4 && !invalid.isEmpty()); tries++) {
            Thread.sleep(3000);
            invalid = nifi.get("process-groups/root/processors")
                    .get("processors")
                    .valueStream()
                    .map(each -> each.get("component"))
                    .filter(each -> !each.get("validationStatus").asText().equals("VALID"))
                    .map(each -> "  NiFi refuses " + each.get("name") + ": " + each.get("validationErrors"))
                    .toList();
        }
        invalid.forEach(System.out::println);
    }

    /** Waits until no queue has changed for so many seconds, and gives the counts of those that hold anything. */
    private Map<String, Integer> awaitQuiet(int seconds) throws IOException, InterruptedException {
        Map<String, Integer> before = Map.of();
        for (int quiet = 0; quiet < seconds; ) {
            Thread.sleep(1000);
            Map<String, Integer> now = new HashMap<>();
            nifi.get("flow/process-groups/root/status")
                    .findValues("connectionStatusSnapshot")
                    .forEach(queue ->
                            now.put(id(queue), queue.get("flowFilesQueued").asInt()));
            now.values().removeIf(count -> count == 0);
            quiet = now.equals(before) ? quiet + 1 : 0;
            before = now;
        }
        return before;
    }

    private void collect(String connection) throws IOException, InterruptedException {
        Outlet outlet = outlets.get(connection);
        if (outlet == null) {
            return;
        }
        String queue = "flowfile-queues/" + connection;
        JsonNode listing =
                nifi.send("POST", queue + "/listing-requests", Map.of()).get("listingRequest");
        while (!listing.get("finished").asBoolean()) {
            listing = nifi.get(queue + "/listing-requests/" + id(listing)).get("listingRequest");
        }
        for (String uuid : listing.findValuesAsText("uuid")) {
            JsonNode flowFile = nifi.get(queue + "/flowfiles/" + uuid).get("flowFile");
            byte[] content = flowFile.get("size").asLong() == 0
                    ? new byte[0]
                    : nifi.download(queue + "/flowfiles/" + uuid + "/content");
            results.add(outlet.example(), outlet.relationship(), Case.texts(flowFile.get("attributes")), content);
        }
    }

    private static String id(JsonNode entity) {
        return entity.get("id").asText();
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
