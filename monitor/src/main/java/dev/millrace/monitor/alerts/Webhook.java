package dev.millrace.monitor.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.millrace.api.Log;
import dev.millrace.monitor.alerts.Alerts.Change;
import dev.millrace.monitor.status.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Posts changes of alerts in order, on a thread of its own, and tries each again until it is taken. The URL often holds
 * a token, so the log names only its host.
 */
public final class Webhook implements AutoCloseable {
    private static final int MOST_WAITING = 1000;
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);
    private static final Duration TIME_TO_FINISH = Duration.ofSeconds(2);

    /** Besides a server's errors, these may pass: a time-out and too many requests. */
    private static final Set<Integer> PASSING = Set.of(408, 429);

    private final Supplier<AlertSettings> settings;
    private final Log log;
    private final ExecutorService sender;
    private @Nullable HttpClient http;

    public Webhook(Supplier<AlertSettings> settings, Log log) {
        this.settings = settings;
        this.log = log;
        this.sender = new ThreadPoolExecutor(
                0,
                1,
                1,
                TimeUnit.MINUTES,
                new LinkedBlockingQueue<>(MOST_WAITING),
                work -> {
                    Thread thread = new Thread(work, "millrace-webhook");
                    thread.setDaemon(true);
                    return thread;
                },
                new ThreadPoolExecutor.DiscardOldestPolicy());
    }

    /** Returns at once. With no webhook set, it does nothing. */
    public void post(Change change) {
        if (settings.get().address().isPresent()) {
            sender.execute(() -> deliver(change));
        }
    }

    /** Gives what is waiting a moment to go. */
    @Override
    public void close() {
        sender.shutdown();
        try {
            boolean unused = sender.awaitTermination(TIME_TO_FINISH.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        sender.shutdownNow();
    }

    /** The address is read for each attempt, so that correcting it releases what waits. */
    private void deliver(Change change) {
        try {
            long pause = FIRST_PAUSE.toMillis();
            for (int attempt = 1; ; attempt++) {
                Optional<URI> address = settings.get().address();
                Optional<String> fault = address.isEmpty() ? Optional.empty() : send(address.get(), change);
                if (fault.isEmpty()) {
                    return;
                }
                if (Integer.bitCount(attempt) == 1) {
                    log.warn(fault.get() + " The notice waits, and this is tried again.");
                }
                Thread.sleep(pause);
                pause = Math.min(2 * pause, LONGEST_PAUSE.toMillis());
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    /** Gives the fault, if another attempt may do better. */
    private Optional<String> send(URI address, Change change) throws InterruptedException {
        String webhook = "The webhook at " + address.getHost();
        try {
            // Only the status is wanted, and a body could go on for ever.
            HttpResponse<InputStream> response =
                    client().send(request(address, change), HttpResponse.BodyHandlers.ofInputStream());
            response.body().close();
            int status = response.statusCode();
            if (status / 100 == 5 || PASSING.contains(status)) {
                return Optional.of(webhook + " answered " + status + ".");
            }
            if (status / 100 != 2) {
                log.error(webhook + " refused a notice with " + status + ", so it is dropped. Check 'alerts.webhook'.");
            }
            return Optional.empty();
        } catch (IOException | IllegalArgumentException e) {
            return Optional.of(webhook + " cannot be reached (" + e.getClass().getSimpleName() + ").");
        }
    }

    private static HttpRequest request(URI address, Change change) {
        HttpRequest.Builder request = HttpRequest.newBuilder(address)
                .timeout(TIMEOUT)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body(change)));
        if (address.getUserInfo() != null) {
            request.header(
                    "Authorization",
                    "Basic "
                            + Base64.getEncoder()
                                    .encodeToString(address.getUserInfo().getBytes(UTF_8)));
        }
        return request.build();
    }

    private static String body(Change change) {
        Alert alert = change.alert();
        String node = hostName();
        // Chat tools show 'text', and would take <…> in a user's data for a link or a mention.
        String text = (node + ": " + change.text())
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
        return JsonNodeFactory.instance
                .objectNode()
                .put("status", change.firing() ? "firing" : "resolved")
                .put("kind", Wording.name(alert.kind()))
                .put("subject", alert.subject())
                .put("message", alert.message())
                .put("since", alert.since().toString())
                .put("time", change.time().toString())
                .put("node", node)
                .put("text", text)
                .toString();
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return "unknown";
        }
    }

    private synchronized HttpClient client() {
        if (http == null) {
            http = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .connectTimeout(TIMEOUT)
                    .build();
        }
        return http;
    }
}
