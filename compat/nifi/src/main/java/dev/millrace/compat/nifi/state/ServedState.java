package dev.millrace.compat.nifi.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.compat.nifi.read.Element;
import dev.millrace.compat.nifi.read.MalformedException;
import dev.millrace.compat.nifi.read.NifiFile;
import dev.millrace.compat.nifi.translate.Result;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javax.net.ssl.SSLException;

/** The state of a running NiFi, from its REST API. That also has what a cluster keeps in ZooKeeper. */
final class ServedState implements NifiState {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final int MAX_BYTES = 64 << 20;

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(PATIENCE)
            .build();
    private final String api;
    private final String token;
    private final Map<String, String> runStates = new HashMap<>();
    private final Map<String, Long> queued = new HashMap<>();

    ServedState(String address, Map<String, String> environment) throws IOException {
        if (address.matches("[^/]*//[^/]*@.*")) {
            throw new StateException("Give NiFi's login in NIFI_USER and NIFI_PASSWORD, and not in its address.");
        }
        api = address.replaceFirst("(?<!/)/(nifi(-api)?([/?#].*)?)?$", "") + "/nifi-api/";
        token = environment.containsKey("NIFI_USER")
                ? logIn(environment)
                : environment.getOrDefault("NIFI_TOKEN", "").strip();
        if (!token.matches("\\p{Graph}*")) {
            throw new StateException("NIFI_TOKEN is not a token, which is one word.");
        }
        try {
            survey(get("flow/process-groups/root/status?recursive=true")
                    .object("processGroupStatus")
                    .object("aggregateSnapshot"));
        } catch (MalformedException | NumberFormatException e) {
            throw notNifi(e);
        }
    }

    private String logIn(Map<String, String> environment) throws IOException {
        String form = "username=" + URLEncoder.encode(environment.getOrDefault("NIFI_USER", ""), UTF_8) + "&password="
                + URLEncoder.encode(environment.getOrDefault("NIFI_PASSWORD", ""), UTF_8);
        return new String(
                send(request("access/token")
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(HttpRequest.BodyPublishers.ofString(form))),
                UTF_8);
    }

    private void survey(Element group) {
        for (Element entry : group.objects("processorStatusSnapshots")) {
            runStates.put(
                    entry.text("id", ""),
                    entry.object("processorStatusSnapshot").text("runStatus", ""));
        }
        for (Element entry : group.objects("connectionStatusSnapshots")) {
            long count = Long.parseLong(entry.object("connectionStatusSnapshot").text("flowFilesQueued", "0"));
            if (count > 0) {
                queued.put(entry.text("id", ""), count);
            }
        }
        group.objects("processGroupStatusSnapshots")
                .forEach(entry -> survey(entry.object("processGroupStatusSnapshot")));
    }

    @Override
    public Map<String, String> of(Result.Part processor) throws IOException {
        String id = id(processor)
                .orElseThrow(() -> new StateException("The NiFi at " + api + " has no processor with the id of '"
                        + processor.path() + "'. Import that NiFi's own conf/flow.json.gz."));
        try {
            Element scopes =
                    get("processors/" + URLEncoder.encode(id, UTF_8) + "/state").object("componentState");
            Map<String, String> shared = entries(scopes.object("clusterState"), processor);
            return shared.isEmpty() ? entries(scopes.object("localState"), processor) : shared;
        } catch (MalformedException e) {
            throw notNifi(e);
        }
    }

    private static Map<String, String> entries(Element scope, Result.Part processor) throws StateException {
        List<Element> entries = scope.objects("state");
        if (!scope.text("totalEntryCount", "0").equals(String.valueOf(entries.size()))) {
            throw new StateException("NiFi's API shows only " + entries.size() + " entries of the state of '"
                    + processor.path() + "'. Stop NiFi, and give --state its folder.");
        }
        if (entries.stream()
                        .map(entry -> entry.text("clusterNodeId"))
                        .distinct()
                        .count()
                > 1) {
            throw new StateException("Several of NiFi's nodes have a position of their own for '" + processor.path()
                    + "'. Import once on each node, and give --state that node's folder.");
        }
        Map<String, String> state = new TreeMap<>();
        entries.forEach(entry -> state.put(entry.text("key", ""), entry.text("value", "")));
        return state;
    }

    @Override
    public boolean runs(Result.Part processor) {
        return id(processor).map(runStates::get).filter("Running"::equals).isPresent();
    }

    @Override
    public Optional<Map<String, Long>> queued() {
        return Optional.of(queued);
    }

    /** A running NiFi may yet fetch them itself. */
    @Override
    public List<String> filesIn(String connection) {
        return List.of();
    }

    private Optional<String> id(Result.Part processor) {
        return NifiState.idOf(processor.element(), List.copyOf(runStates.keySet()));
    }

    private Element get(String path) throws IOException {
        HttpRequest.Builder request = request(path);
        return NifiFile.answer(
                api + path, send(token.isEmpty() ? request : request.header("Authorization", "Bearer " + token)));
    }

    private HttpRequest.Builder request(String path) throws StateException {
        try {
            return HttpRequest.newBuilder(URI.create(api + path)).timeout(PATIENCE);
        } catch (IllegalArgumentException e) {
            throw new StateException("--state needs an address such as https://nifi.example.org:8443.", e);
        }
    }

    private byte[] send(HttpRequest.Builder request) throws IOException {
        HttpResponse<InputStream> answer;
        try {
            answer = client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
        } catch (SSLException e) {
            throw new StateException(
                    "TLS to " + api + " failed: " + e.getMessage() + ". To trust NiFi's certificate, put"
                            + " -Djavax.net.ssl.trustStore and its password in JAVA_OPTS.",
                    e);
        } catch (IOException e) {
            throw new StateException("No answer came from " + api + ". If NiFi is stopped, give its folder.", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
        try (InputStream body = answer.body()) {
            int status = answer.statusCode();
            if (status / 100 != 2) {
                boolean login = status == 401
                        || status == 403
                        || answer.request().method().equals("POST");
                throw new StateException(answer.uri() + " answered with status " + status + "."
                        + (login
                                ? " Set NIFI_USER and NIFI_PASSWORD, or NIFI_TOKEN, for one who may modify the flow."
                                : " Is this NiFi's address?"));
            }
            return body.readNBytes(MAX_BYTES);
        }
    }

    private StateException notNifi(RuntimeException cause) {
        return new StateException(api + " does not answer as NiFi's API does, in JSON of at most 64 MB.", cause);
    }
}
