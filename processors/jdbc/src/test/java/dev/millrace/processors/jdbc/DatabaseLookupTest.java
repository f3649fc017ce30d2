package dev.millrace.processors.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Outputs;
import dev.millrace.api.Processor;
import dev.millrace.api.Step;
import dev.millrace.api.record.Lookup;
import dev.millrace.api.record.Row;
import dev.millrace.api.settings.Doc;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class DatabaseLookupTest {
    private static final String URL = "jdbc:h2:mem:lookup";

    /** Looks up the content, in the table that an attribute names. */
    @Processor
    public static final class Ask implements Step {
        public record Settings(@Doc("Where.") Lookup lookup) {}

        private final Lookup lookup;

        public Ask(Settings settings) {
            lookup = settings.lookup();
        }

        @Override
        public void apply(FlowFile input, Outputs outputs) throws IOException {
            try (Lookup.Session session = lookup.open(Expression.Scope.of(input));
                    InputStream key = input.content().open()) {
                Optional<Row> row = session.find(new String(key.readAllBytes(), UTF_8));
                outputs.route(
                        input.with(
                                "found",
                                row.map(found -> String.valueOf(found.get("town")))
                                        .orElse("nothing")),
                        "success");
            }
        }
    }

    @Test
    void remembersRowsButNotMissesAndKeepsKeysAndNamesOutOfTheSql(@TempDir Path data) throws SQLException {
        try (Connection connection = DriverManager.getConnection(URL);
                Statement statement = connection.createStatement();
                TestFlow flow =
                        TestFlow.of("""
                        processors:
                          in: {type: Inject}
                          ask:
                            type: Ask
                            from: in
                            lookup: {type: DatabaseLookup, database: {type: ConnectionPool, url: '%s'}, table: "${table:replaceNull('towns')}",
                                     key-column: code, columns: [name AS town], cache-size: 10}
                          out: {type: Capture, from: ask}
                        """.formatted(URL), data).with(Ask.class).start()) {
            statement.execute("CREATE TABLE towns(code VARCHAR(20), name VARCHAR(20)) AS VALUES ('a', 'Oslo')");
            flow.enqueue("in", "a")
                    .enqueue("in", "b")
                    .enqueue("in", "x' OR '1'='1")
                    .awaitIdle();
            statement.execute("UPDATE towns SET name = 'Lima'; INSERT INTO towns VALUES ('b', 'Pune')");
            flow.enqueue("in", "a")
                    .enqueue("in", "b")
                    .enqueue("in", "a".getBytes(UTF_8), Map.of("table", "towns WHERE 1=1 --"))
                    .awaitIdle();

            assertThat(flow.captured("out"))
                    .extracting(each -> each.attributes().get("found"))
                    .containsExactly("Oslo", "nothing", "nothing", "Oslo", "Pune");
            assertThat(flow.failed("ask")).hasSize(1);
        }
    }
}
