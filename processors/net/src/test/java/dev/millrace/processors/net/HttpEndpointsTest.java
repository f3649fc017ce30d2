package dev.millrace.processors.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.TestFlow;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Requests that become files, and those that the flow answers. The comparison in {@code bench} covers their attributes. */
final class HttpEndpointsTest {
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private static final String ECHO = """
            processors:
              in: {type: HandleHttpRequest, port: 0, %s}
              answer: {type: HandleHttpResponse, from: in, %s}
              out: {type: Capture, from: answer}
            """;

    @TempDir
    Path data;

    @Test
    void eachOfManyClientsGetsItsOwnAnswer() {
        try (TestFlow flow =
                TestFlow.of(ECHO.formatted("", "status: 201"), data).start()) {
            List<CompletableFuture<HttpResponse<String>>> answers = IntStream.range(0, 40)
                    .mapToObj(number -> post(flow, ("n" + number).getBytes(UTF_8)))
                    .toList();

            for (int number = 0; number < answers.size(); number++) {
                assertThat(answers.get(number).join().statusCode()).isEqualTo(201);
                assertThat(answers.get(number).join().body()).isEqualTo("n" + number);
            }
        }
    }

    @Test
    void anUnansweredRequestEndsAndItsFlowFileOutlivesACrash() {
        TestFlow flow = TestFlow.of(ECHO.formatted("timeout: 1ms", "disabled: true"), data)
                .start();
        assertThat(post(flow, "kept".getBytes(UTF_8)).join().statusCode()).isEqualTo(503);
        flow.crash();

        try (TestFlow again = TestFlow.of(ECHO.formatted("", ""), data).start()) {
            Flows.until(() -> !again.failed("answer").isEmpty());
            assertThat(again.failed("answer").get(0).text()).isEqualTo("kept");
            assertThat(again.failed("answer").get(0).attributes().get("failure.cause"))
                    .contains("no longer open");
        }
    }

    @Test
    void aClientThatDoesNotReadIsCutOff() throws IOException {
        try (TestFlow flow =
                        TestFlow.of(ECHO.formatted("", "timeout: 200ms"), data).start();
                Socket socket = Flows.connect(flow)) {
            socket.setReceiveBufferSize(4096);
            socket.getOutputStream()
                    .write("POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 16000000\r\n\r\n".getBytes(UTF_8));
            socket.getOutputStream().write(new byte[16_000_000]);

            Flows.until(() -> !flow.failed("answer").isEmpty());
            assertThat(flow.failed("answer").get(0).attributes().get("failure.cause"))
                    .contains("did not read");
        }
    }

    @Test
    void nothingIsStoredOfAFileThatIsTooLargeOrBroken() throws IOException {
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bomb)) {
            out.write(new byte[1 << 20]);
        }
        String part = "--B\r\nContent-Disposition: form-data; name=\"f\"\r\n\r\nA\r\n";
        String[] form = {"Content-Type", "multipart/form-data; boundary=B"};

        try (TestFlow flow = Flows.listen("type: ListenHTTP, format: file, max-request-size: 64 KB", data)) {
            HttpResponse<String> refusal = post(flow, new byte[65537]).join();
            assertThat(refusal.statusCode()).isEqualTo(413);
            assertThat(refusal.headers().firstValue("Connection")).hasValue("close");
            assertThat(post(flow, bomb.toByteArray(), "Content-Encoding", "gzip")
                            .join()
                            .statusCode())
                    .isEqualTo(413);
            assertThat(post(flow, (part.repeat(1001) + "--B--").getBytes(UTF_8), form)
                            .join()
                            .statusCode())
                    .isEqualTo(413);
            assertThat(post(flow, (part + part).getBytes(UTF_8), form).join().statusCode())
                    .isEqualTo(400);
            assertThat(post(flow, new byte[1], "filename", "a/..").join().statusCode())
                    .isEqualTo(400);
            assertThat(post(flow, "good".getBytes(UTF_8)).join().statusCode()).isEqualTo(200);

            assertThat(Flows.texts(flow, 1)).containsExactly("good");
        }
    }

    @Test
    void bothEndsCheckTheOthersCertificate() throws Exception {
        Path store = data.resolve("own.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        assertThat(new ProcessBuilder(
                                keytool,
                                "-keystore",
                                store.toString(),
                                "-storepass",
                                "sesame",
                                "-genkeypair",
                                "-keyalg",
                                "EC",
                                "-dname",
                                "CN=etl, O=Shop")
                        .start()
                        .waitFor())
                .isZero();
        String trust = "truststore: " + store + ", truststore-password: sesame";
        String both = trust + ", keystore: " + store + ", keystore-password: sesame";

        try (TestFlow server = Flows.listen(
                "type: ListenHTTP, format: file, subject: 'CN=etl, .*', tls: {require-certificate: false, " + both
                        + "}",
                data.resolve("server"))) {
            String call = "{type: InvokeHTTP, from: in, method: POST, when-down: route, url: 'https://127.0.0.1:"
                    + Flows.port(server) + "/'";
            try (TestFlow client = TestFlow.of(
                            "processors:\n  in: {type: Inject}"
                                    + "\n  known: " + call + ", tls: {verify-host: false, " + both + "}}"
                                    + "\n  nameless: " + call + ", tls: {verify-host: false, " + trust + "}}"
                                    + "\n  wrong-host: " + call + ", tls: {" + both + "}}"
                                    + "\n  untrusted: " + call + "}"
                                    + "\n  out: {type: Capture, from: known}",
                            data.resolve("client"))
                    .enqueue("in", "x")
                    .start()
                    .awaitIdle()) {
                assertThat(client.captured("out").get(0).attributes())
                        .containsEntry("invokehttp.remote.dn", "CN=etl,O=Shop");
                assertThat(client.failed("nameless").get(0).attributes())
                        .containsEntry("invokehttp.status.code", "403");
                assertThat(client.failed("wrong-host").get(0).attributes().get("failure.cause"))
                        .contains("subject alternative name");
                assertThat(client.failed("untrusted").get(0).attributes().get("failure.cause"))
                        .contains("certification path");
            }
            assertThat(Flows.events(server, 1))
                    .singleElement()
                    .satisfies(event -> assertThat(event.attributes())
                            .containsEntry("restlistener.remote.user.dn", "CN=etl, O=Shop"));
        }
    }

    private static CompletableFuture<HttpResponse<String>> post(TestFlow flow, byte[] body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + Flows.port(flow) + "/"))
                .POST(HttpRequest.BodyPublishers.ofByteArray(body));
        return CLIENT.sendAsync(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
