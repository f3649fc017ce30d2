package dev.millrace.acceptance.kudu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.acceptance.Millrace;
import dev.millrace.acceptance.SharedInputs;
import dev.millrace.sandbox.Kudu;
import dev.millrace.sandbox.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.ColumnSchema.ColumnSchemaBuilder;
import org.apache.kudu.Schema;
import org.apache.kudu.Type;
import org.apache.kudu.client.CreateTableOptions;
import org.apache.kudu.client.KuduClient;
import org.apache.kudu.client.KuduException;
import org.apache.kudu.client.KuduTable;
import org.apache.kudu.client.RowResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code nas-kudu.json}, unchanged. */
final class NasScenario {
    @Test
    void loadsEveryLineButTheDebugOnes(@TempDir Path folder) throws IOException {
        Path input = SharedInputs.generate("access", 2_000_000, folder.resolve("run/in/access.log"));
        try (Site site = Site.onFreePorts(folder.resolve("servers"))) {
            Kudu kudu = site.add(Kudu.start(site));
            try (KuduClient client = new KuduClient.KuduClientBuilder(kudu.masters()).build()) {
                KuduTable table = createTable(client);

                Millrace.Result result = Millrace.in(folder)
                        .run(
                                "run",
                                SharedInputs.file("scenarios/nifi/nas-kudu.json"),
                                "--param",
                                "kudu.masters=" + kudu.masters(),
                                "--until-idle");

                assertThat(result.status()).as("%s", result).isZero();
                Set<String> missing = new HashSet<>(Files.readAllLines(input));
                missing.removeIf(line -> line.contains("[DEBUG]"));
                assertThat(missing.size()).isEqualTo(1_800_000);
                for (RowResult row : client.newScannerBuilder(table).build()) {
                    assertThat(missing.remove(line(row))).as(row::rowToString).isTrue();
                }
                assertThat(missing.size()).isZero();
            }
        }
    }

    private static KuduTable createTable(KuduClient client) throws KuduException {
        List<ColumnSchema> columns = new ArrayList<>();
        columns.add(new ColumnSchemaBuilder("id", Type.INT64).key(true).build());
        for (String name : List.of("ts", "level", "host", "path", "status", "ms", "msg")) {
            Type type = name.equals("status") || name.equals("ms") ? Type.INT32 : Type.STRING;
            columns.add(new ColumnSchemaBuilder(name, type).build());
        }
        return client.createTable(
                "access_log", new Schema(columns), new CreateTableOptions().addHashPartitions(List.of("id"), 4));
    }

    private static String line(RowResult row) {
        StringBuilder line = new StringBuilder(row.getString("ts") + " [" + row.getString("level") + "]");
        for (String name : List.of("id", "host", "path", "status", "ms", "msg")) {
            line.append(' ').append(name).append('=').append(row.getObject(name));
        }
        return line.toString();
    }
}
