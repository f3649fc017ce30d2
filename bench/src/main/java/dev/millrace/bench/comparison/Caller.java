package dev.millrace.bench.comparison;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Sends a case's requests to a listener byte for byte, which a client library would not. */
final class Caller {
    private static final Pattern SHOWN = Pattern.compile("x-.*|content-type");

    private Caller() {}

    /** Of a refusal only the status is kept, as each server has its own words for one. */
    static void call(Case example, int port, Results results) throws IOException {
        for (JsonNode request : example.requests()) {
            String[] answer = send(
                            port,
                            request.get("head").asText(),
                            Input.of(request).bytes())
                    .split("\r\n\r\n", 2);
            List<String> lines = answer[0].lines().toList();
            Map<String, String> kept =
                    new TreeMap<>(Map.of("status", lines.get(0).split(" ")[1]));
            boolean served = lines.get(0).split(" ")[1].compareTo("400") < 0;
            if (served && example.steps().size() > 1) {
                lines.stream()
                        .map(line -> line.split(": ", 2))
                        .filter(header -> SHOWN.matcher(header[0].toLowerCase(Locale.ROOT))
                                .matches())
                        .forEach(header -> kept.put(header[0].toLowerCase(Locale.ROOT), header[1]));
            }
            kept.put(Results.CONTENT, served ? answer[1] : "");
            results.open(example, Results.ANSWERS).add(kept);
        }
    }

    /** @param head the method and the path, then a header on each line */
    static String send(int port, String head, byte[] body) throws IOException {
        List<String> lines = new ArrayList<>(head.lines().toList());
        lines.set(0, lines.get(0) + " HTTP/1.1");
        lines.addAll(List.of("Host: 127.0.0.1:" + port, "Connection: close", "Content-Length: " + body.length, "", ""));
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream().write(String.join("\r\n", lines).getBytes(UTF_8));
            socket.getOutputStream().write(body);
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
