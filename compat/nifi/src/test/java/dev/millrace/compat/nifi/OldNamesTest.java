package dev.millrace.compat.nifi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.compat.nifi.Group.Part;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the types and properties that become something of another shape here. */
final class OldNamesTest {
    private static final String SCHEMA = """
            {"type": "record", "name": "r", "fields": [{"name": "id", "type": "int"}]}""";
    private static final String RULES = """
            <criteria><flowFilePolicy>%s</flowFilePolicy>
              <rules><name>small</name><conditions><expression>${fileSize:lt(9)}</expression></conditions>
                <actions><attribute>size</attribute><value>#{word}</value></actions></rules>
              <rules><name>never</name><conditions><expression>true</expression></conditions>
                <conditions><expression>false</expression></conditions>
                <actions><attribute>size</attribute><value>wrong</value></actions></rules>
              <rules><name>named</name><conditions><expression>${filename:notNull()}</expression></conditions>
                <actions><attribute>kind</attribute><value>file</value></actions></rules>
            </criteria>""";

    private final Group flow = Group.flow();
    private final String url = "jdbc:h2:mem:" + UUID.randomUUID();

    @TempDir
    Path folder;

    /** Runs the flow, and gives what leaves a processor by a relationship. */
    private List<String> run(Part last, String relationship) throws IOException {
        last.to(flow.processor("UpdateAttribute", "name", "filename", "${uuid}"), relationship)
                .to(flow.processor("PutFile", "save", "Directory", folder.resolve("out") + "")
                        .terminate("success"));
        Path file = flow.write(folder);
        assertThat(Translated.of(file).errors()).isEmpty();
        TestFlow ran = TestFlow.of(file, folder.resolve("data")).batch();
        assertThat(folder.resolve("out")).as("%s", ran.log()).exists();
        List<String> texts = new ArrayList<>();
        for (String name : folder.resolve("out").toFile().list()) {
            texts.add(Files.readString(folder.resolve("out").resolve(name)));
        }
        return texts;
    }

    private static List<String> rows(Connection database) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (ResultSet result = database.createStatement().executeQuery("SELECT * FROM people ORDER BY id")) {
            while (result.next()) {
                rows.add(result.getInt(1) + " " + result.getString(2));
            }
        }
        return rows;
    }

    private Part avro(String csv) {
        return flow.source("make", csv).to(flow.processor("ConvertCSVToAvro", "avro", "Record schema", SCHEMA));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            7     | array | false | {"id":7}
            7     | array | true  | [{"id":7}]
            7 8 9 | array | false | [{"id":7},{"id":8},{"id":9}]
            7 8   | none  | false | {"id":7} {"id":8}""")
    void avroBecomesJsonInEachShape(String ids, String container, String wrap, String json) throws IOException {
        Part convert = avro(ids.replace(' ', '\n'))
                .to(flow.processor(
                        "ConvertAvroToJSON", "json", "JSON container options", container, "Wrap Single Record", wrap));

        assertThat(run(convert, "success")).map(String::strip).containsExactly(json.replace(' ', '\n'));
    }

    @Test
    void splitAvroGivesAFileForEachRecord() throws IOException {
        Part convert = avro("1\n2")
                .to(flow.processor("SplitAvro", "split").terminate("original"))
                .to(flow.processor("ConvertAvroToJSON", "json"), "split");

        assertThat(run(convert, "success")).containsExactlyInAnyOrder("{\"id\":1}", "{\"id\":2}");
    }

    @Test
    void jsonReachesItsTableThroughConvertJsonToSqlAndPutSql() throws IOException, SQLException {
        try (Connection database = DriverManager.getConnection(url)) {
            database.createStatement().execute("CREATE TABLE people(id INT PRIMARY KEY, full_name VARCHAR)");
            flow.service("DBCPConnectionPool", "db", "Database Connection URL", url);
            Part put = flow.source("make", "[{\"id\": 1, \"fullName\": \"O'Neil\", \"extra\": 0}, {\"id\": 2}]")
                    .to(flow.processor("ConvertJSONToSQL", "sql", "Statement Type", "INSERT", "Table Name", "people")
                            .terminate("original"))
                    .to(flow.part("funnels", ""), "sql")
                    .to(flow.processor("PutSQL", "put", "JDBC Connection Pool", "id-db"), "");
            put.to(put, "retry");

            run(put, "success");

            assertThat(rows(database)).containsExactly("1 O'Neil", "2 null");
        }
    }

    @Test
    void statementsThatGoElsewhereThanToPutSqlAreAnError() {
        flow.source("make", "{}")
                .to(flow.processor("ConvertJSONToSQL", "sql", "Statement Type", "INSERT", "Table Name", "people"))
                .to(flow.end("log"), "sql");

        assertThat(Translated.of(flow.write(folder)).errors())
                .singleElement()
                .asString()
                .contains("its 'sql' goes to 'log'");
    }

    @Test
    void putHiveQlRunsAScriptWithItsArguments() throws IOException, SQLException {
        try (Connection database = DriverManager.getConnection(url)) {
            flow.service("HiveConnectionPool", "db", "hive-db-connect-url", url);
            String script = "CREATE TABLE people(id INT, name VARCHAR); INSERT INTO people VALUES (?, 'a;b?');"
                    + " INSERT INTO people VALUES (2, ?);";
            Part make = flow.source("make", script);
            make.json()
                    .withObject("/properties")
                    .put("hiveql.args.1.type", "4")
                    .put("hiveql.args.1.value", "1")
                    .put("hiveql.args.2.type", "12")
                    .put("hiveql.args.2.value", "it's");

            run(
                    make.to(flow.processor("PutHiveQL", "put", "Hive Database Connection Pooling Service", "id-db")),
                    "success");

            assertThat(rows(database)).containsExactly("1 a;b?", "2 it's");
        }
    }

    @ParameterizedTest
    @CsvSource({"USE_ORIGINAL, tiny file named", "USE_CLONE, tiny  small|usual file named"})
    void advancedRulesWinOverTheBasicProperties(String policy, String results) throws IOException {
        flow.context("words", "word", "tiny");
        String attributes = "${size} ${kind} ${UpdateAttribute.matchedRule}";
        Part show = flow.use("words")
                .source("make", "x")
                .to(flow.processor("UpdateAttribute", "rules", "size", "usual")
                        .put("annotationData", RULES.formatted(policy)))
                .to(flow.processor("ReplaceText", "show", "Replacement Value", attributes));

        assertThat(run(show, "success")).containsExactlyInAnyOrder(results.split("\\|"));
    }

    @ParameterizedTest
    @CsvSource({"200, success", "404, failure", "503, failure"})
    void postHttpPassesItsInputOnByTheStatus(int status, String relationship) throws IOException {
        List<String> calls = new CopyOnWriteArrayList<>();
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", call -> {
            calls.add(call.getRequestMethod() + " "
                    + new String(call.getRequestBody().readAllBytes(), UTF_8));
            call.sendResponseHeaders(status, -1);
            call.close();
        });
        server.start();
        try {
            String address = "http://127.0.0.1:" + server.getAddress().getPort();
            Part post = flow.source("make", "order")
                    .to(flow.processor("PostHTTP", "post", "URL", address).terminate("success", "failure"));

            assertThat(run(post, relationship)).containsExactly("order");
            assertThat(calls).containsExactly("POST order");
        } finally {
            server.stop(0);
        }
    }

    @Test
    void hashesHaveNifisNames() throws IOException {
        Part show = flow.source("make", "abc")
                .to(flow.processor("HashContent", "md5"))
                .to(flow.processor("CryptographicHashContent", "sha", "hash_algorithm", "SHA-1"))
                .to(flow.processor("ReplaceText", "show", "Replacement Value", "${hash.value} ${content_SHA-1}"));

        assertThat(run(show, "success"))
                .containsExactly("900150983cd24fb0d6963f7d28e17f72 a9993e364706816aba3e25717850c26c9cd0d89d");
    }

    @Test
    void aLookupIsNotBlamedForTheKeysOfAServiceThatIsLacking() {
        flow.service("RestLookupService", "rest");
        flow.service("JsonTreeReader", "in");
        flow.service("JsonRecordSetWriter", "out");
        Part lookup = flow.processor("LookupRecord", "look", "Lookup Service", "id-rest", "city", "/city");
        lookup.json().withObject("/properties").put("Record Reader", "id-in").put("Record Writer", "id-out");
        flow.source("make", "{}").to(lookup);

        assertThat(Translated.of(flow.write(folder)).errors())
                .singleElement()
                .asString()
                .contains("RestLookupService");
    }

    @Test
    void csvLosesDoubledQuotesAndTakesTheLastOfTwoColumns() throws IOException {
        flow.service("CSVReader", "csv");
        flow.service("FreeFormTextRecordSetWriter", "text", "Text", "${a}-${b}-${fileSize:gt(0)}");
        Part convert = flow.source("make", "a,b,a\n1,\"\"\"x\"\"\",3")
                .to(flow.processor("ConvertRecord", "convert", "Record Reader", "id-csv", "Record Writer", "id-text"));

        assertThat(run(convert, "success")).containsExactly("3-x-true\n");
    }

    @ParameterizedTest
    @CsvSource({"true, 1.25E7", "false, 12500000"})
    void listsSurviveTwoLevelParquetAndNumbersAreSpelledAsAsked(String scientific, String number) throws IOException {
        flow.service("JsonTreeReader", "json");
        flow.service("ParquetRecordSetWriter", "write");
        flow.service("ParquetReader", "read");
        flow.service("JsonRecordSetWriter", "out", "Allow Scientific Notation", scientific);
        Part back = flow.source("make", "{\"n\": 1.25e7, \"tags\": [\"a\", \"b\"], \"parts\": [{\"id\": 1}]}")
                .to(flow.processor("ConvertRecord", "to", "Record Reader", "id-json", "Record Writer", "id-write"))
                .to(flow.processor("ConvertRecord", "back", "Record Reader", "id-read", "Record Writer", "id-out"));

        assertThat(run(back, "success"))
                .containsExactly("[{\"n\":" + number + ",\"tags\":[\"a\",\"b\"],\"parts\":[{\"id\":1}]}]");
    }
}
