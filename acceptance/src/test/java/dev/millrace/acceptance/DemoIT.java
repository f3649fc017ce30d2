package dev.millrace.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class DemoIT {
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private String address = "";

    @Test
    void theDemoIsLiveAndItsBadRowsCanBeMendedAndRetried(@TempDir Path folder) throws Exception {
        try (Millrace.Running demo = Millrace.in(folder).start("demo")) {
            address = demo.awaitLog("The canvas is at").log().replaceAll("(?s).*The canvas is at (\\S+).*", "$1");
            assertThat(call("GET", "flow", "").get("groups").findValuesAsText("path"))
                    .containsExactly("", "logs-to-files", "logs-to-table", "database-to-parquet");
            call("PATCH", "flow", """
                    {"base": 1, "edits": [{"op": "set", "value": "1h",
                      "at": ["groups", "logs-to-files", "processors", "store", "roll-age"]}]}""");
            demo.awaitThat("the bad rows", () -> failures() == 3);

            call("PATCH", "flow", """
                    {"base": 1, "edits": [{"op": "set", "value": "n/a",
                      "at": ["groups", "logs-to-table", "processors", "parse", "reader", "null-text"]}]}""");
            assertThat(call("POST", "queues/retry", "{\"path\": \"logs-to-table/parse\"}")
                            .get("count")
                            .asInt())
                    .isEqualTo(3);
            Millrace.Result ended = demo.stop();

            assertThat(ended.status()).as("%s", ended).isZero();
            assertThat(ended.out())
                    .contains("Wrote millrace-demo/collect/", "to the table requests")
                    .doesNotContain("ERROR");
            assertThat(Millrace.in(folder)
                            .run("queue", "list", "--data", "millrace-demo/data")
                            .out())
                    .doesNotContain("n/a");
            assertThat(folder.resolve("millrace-demo/demo.yaml"))
                    .content()
                    .contains("null-text: n/a\n", "# A web server's");
        }
    }

    private int failures() throws IOException, InterruptedException {
        return call("GET", "queues/flowfiles?path=logs-to-table/parse&kind=failure", "")
                .get("flowFiles")
                .size();
    }

    private JsonNode call(String method, String path, String body) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(
                HttpRequest.newBuilder(URI.create(address + "api/v1/" + path))
                        .header("Content-Type", "application/json")
                        .method(method, HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return new ObjectMapper().readTree(response.body());
    }
}
