package dev.millrace.processors.jdbc.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.millrace.api.record.RecordInput;
import dev.millrace.api.record.Row;
import dev.millrace.api.record.Rows;
import dev.millrace.api.settings.DataSize;
import dev.millrace.engine.backfill.BackfillReport;
import dev.millrace.formats.parquet.ParquetReader;
import dev.millrace.testkit.Captured;
import dev.millrace.testkit.Harness;
import dev.millrace.testkit.Mishap;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is published, on local files and with Impala's statements. */
final class PublishPartitionTest {
    private static final String DAY = "partition: {day: '1'}";
    private static final String OLD = "day=1: {id=0, amount=0.00}";

    private static final ParquetReader PARQUET = new ParquetReader(new ParquetReader.Settings(
            Optional.empty(), Optional.empty(), Optional.empty(), false, ZoneOffset.UTC, DataSize.parse("1 MB")));

    @TempDir
    Path folder;

    @TempDir
    Path data;

    private FakeImpala.Table table;

    @BeforeEach
    void findTable() {
        table = FakeImpala.in(folder);
    }

    private String settings(String more) {
        return "database: {type: FakeImpala, folder: '%s'}, table: bronze.orders, reader: {type: CSVReader}, %s"
                .formatted(folder, more);
    }

    private Harness harness(String settings) {
        return Harness.of(PublishPartition.class, "{" + settings(settings) + "}")
                .with(FakeImpala.class);
    }

    private void publishOldRow() {
        harness(DAY).runLines("id,amount", "0,0");
    }

    private static Map<String, String> part(String whole, int index, String... more) {
        Map<String, String> attributes =
                new HashMap<>(Map.of("fragment.identifier", whole, "fragment.index", "" + index));
        Stream.of(more).forEach(pair -> attributes.put(pair.split("=")[0], pair.split("=")[1]));
        return attributes;
    }

    private static String cause(Outcome outcome) {
        assertThat(outcome.flowFiles("success")).isEmpty();
        return outcome.flowFiles("failure").get(0).attributes().get("failure.cause");
    }

    /** Every row under the table's folder, in hidden folders too, after the folder that holds it. */
    private List<String> stored() throws IOException {
        List<String> stored = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                try (Rows rows = PARQUET.open(RecordInput.of(Files.readAllBytes(file), Map.of()))) {
                    for (Row row = rows.next(); row != null; row = rows.next()) {
                        stored.add(folder.relativize(file.getParent()) + ": " + row);
                    }
                }
            }
        }
        return stored;
    }

    @Test
    void aBackfillReplacesOneDaysPartitionAndTouchesNoOther() throws IOException, SQLException {
        String url = "jdbc:h2:mem:backfill";
        try (Connection shop = DriverManager.getConnection(url);
                Statement sql = shop.createStatement()) {
            sql.execute("CREATE TABLE orders (id BIGINT, amount DECIMAL(5,2), changed TIMESTAMP)");
            sql.execute("INSERT INTO orders VALUES (1, 1, '2024-05-01 23:59:59'), (2, 2, '2024-05-02 00:00:00'),"
                    + " (3, 3, '2024-05-03 00:00:00')");
            try (TestFlow flow = TestFlow.of("""
                    services:
                      shop: {type: ConnectionPool, url: "%s"}
                    groups:
                      orders:
                        processors:
                          export:
                            type: ExecuteSQL
                            cron: "0 30 2 * * ? 2099"
                            database: shop
                            query: SELECT id, amount FROM orders WHERE CAST(changed AS DATE) = CAST(? AS DATE)
                            arguments: ["${now():format('yyyy-MM-dd')}"]
                          publish:
                            type: PublishPartition
                            from: export
                            database: {type: FakeImpala, folder: '%s'}
                            table: bronze.orders
                            reader: {type: AvroReader}
                            partition: {day: "${now():format('yyyyMMdd')}"}
                    processors:
                      follow: {type: QueryDatabaseTableRecord, database: shop, table: orders, columns: id,
                               watermark: changed, writer: {type: JSONWriter}}
                      out: {type: Capture, from: follow}
                    """.formatted(url, folder), data)
                    .with(FakeImpala.class)
                    .start()) {
                await().atMost(Duration.ofMinutes(2))
                        .until(() -> !flow.captured("out").isEmpty());
                flow.engine().stop("follow");
                Map<String, String> position = Map.copyOf(flow.engine().state("follow"));
                flow.backfill("orders", "2024-05-01", "2024-05-03");
                Map<Path, FileTime> others = filesOutside("day=20240502");
                sql.execute("UPDATE orders SET amount = 9");
                table.statements.clear();

                BackfillReport report = flow.backfill("orders", "2024-05-02", "2024-05-02");

                assertThat(report.state()).isEqualTo(BackfillReport.BackfillState.DONE);
                assertThat(report.sinks())
                        .extracting(sink -> sink.path() + " " + sink.duplicates())
                        .containsExactly("orders/publish NO");
                assertThat(stored())
                        .containsExactly(
                                "day=20240501: {id=1, amount=1.00}",
                                "day=20240502: {id=2, amount=9.00}",
                                "day=20240503: {id=3, amount=3.00}");
                assertThat(filesOutside("day=20240502")).hasSize(4).isEqualTo(others);
                assertThat(table.statements).noneMatch(statement -> statement.matches(".*2024050[13].*"));

                BackfillReport.BackfillDay polled = flow.backfill("follow", "2024-05-02", "2024-05-02")
                        .days()
                        .get(0);
                assertThat(TestFlow.of("", Path.of(polled.keptIn())).captured("out"))
                        .extracting(Captured::text)
                        .containsExactly("[{\"ID\":2}]");
                assertThat(flow.engine().state("follow")).isEqualTo(position);
            }
        }
    }

    private Map<Path, FileTime> filesOutside(String partition) throws IOException {
        Map<Path, FileTime> times = new HashMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.skip(1)
                    .filter(file -> !file.startsWith(folder.resolve(partition)))
                    .toList()) {
                times.put(file, Files.getLastModifiedTime(file));
            }
        }
        return times;
    }

    @Test
    void writesColumnsInTheTablesOrderAndTellsImpala() throws IOException {
        table.keys = List.of("year int", "region varchar(9)", "day date");
        Outcome outcome = harness("partition: {DAY: 2024-05-01, year: '02024', region: Seoul 1}")
                .runLines("Amount,year,ID", "1.5,2024,7");

        assertThat(stored()).containsExactly("year=2024/region=Seoul 1/day=2024-05-01: {id=7, amount=1.50}");
        String partition = "PARTITION (`year`=2024, `region`=CAST('Seoul 1' AS varchar(9)), `day`='2024-05-01')";
        assertThat(table.statements)
                .containsExactly(
                        "DESCRIBE FORMATTED `bronze`.`orders`",
                        "SHOW PARTITIONS `bronze`.`orders`",
                        "ALTER TABLE `bronze`.`orders` ADD IF NOT EXISTS " + partition,
                        "REFRESH `bronze`.`orders` " + partition);
        assertThat(outcome.flowFiles("success").get(0).attributes()).containsEntry("record.count", "1");
    }

    @Test
    void replacesOnlyOnceTheWholeResultHasCome() throws IOException {
        publishOldRow();
        Outcome outcome = harness(DAY)
                .enqueue("id,amount\n9,9\n", part("broke-off", 0))
                .enqueue("id,amount\n2,2\n", part("again", 1, "fragment.last=true", "fragment.replaces=broke-off"))
                .enqueue("id,amount\n1,1\n", part("again", 0, "fragment.replaces=broke-off"))
                .run();

        assertThat(stored()).containsExactly("day=1: {id=1, amount=1.00}", "day=1: {id=2, amount=2.00}");
        assertThat(outcome.flowFiles("success")).hasSize(1);
        assertThat(outcome.flowFiles("failure")).isEmpty();
    }

    @Test
    void publishesNothingOfAResultThatLacksAPart() throws IOException {
        publishOldRow();
        Outcome outcome = harness(DAY)
                .enqueue("id,amount\n1,1\n", part("r", 1, "fragment.last=true"))
                .run();

        assertThat(cause(outcome)).contains("Only 1 of 2 parts");
        assertThat(stored()).containsExactly(OLD);
    }

    @Test
    void refusesPartsThatDisagreeOrWereSplitAgain() {
        assertThat(cause(harness("partition: {day: '${day}'}")
                        .enqueue("id,amount\n1,1\n", part("r", 0, "day=1"))
                        .enqueue("id,amount\n2,2\n", part("r", 1, "day=2", "fragment.last=true"))
                        .run()))
                .contains("One result goes to one partition");
        assertThat(cause(harness(DAY)
                        .enqueue("id,amount\n1,1\n", part("piece", 0, "fragment.count=1", "result.identifier=r"))
                        .run()))
                .contains("Do not split a result again");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id,amount      | 2,1.005 | Line 3: Field 'amount' cannot hold
            id,amount,day  | 2,2,7   | Line 3: Field 'day' is '7', which does not belong
            id,amount,note | 2,2,x   | The fields [note] are not among the columns
            id             | 2       | no fields for the columns [amount]
            id,amount,ID   | 2,2,2   | Two fields are called
            """)
    void leavesThePartitionAsItWasIfARecordDoesNotFit(String header, String bad, String message) throws IOException {
        publishOldRow();
        String good = header.replaceAll("\\w+", "1");

        assertThat(cause(harness(DAY).runLines(header, good, bad))).contains(message);
        assertThat(stored()).containsExactly(OLD);
        assertThat(folder.toFile().list()).containsExactly("day=1");
    }

    @ParameterizedTest
    @CsvSource({"tinyint, 128", "smallint, -32769", "varchar(3), abcd", "date, 2024-01-01 10:00:00", "float, 16777217"})
    void refusesWhatANarrowColumnWouldChange(String type, String value) {
        table.columns = List.of("narrow " + type);

        assertThat(cause(harness(DAY).runLines("narrow", value))).contains("'narrow'");
    }

    @Test
    void canIgnoreFieldsAndLeaveColumnsNull() throws IOException {
        harness(DAY + ", unknown-fields: ignore, missing-columns: leave-null").runLines("id,note", "1,x");

        assertThat(stored()).containsExactly("day=1: {id=1, amount=null}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "../../other", "a/b", "x') LOCATION '/", "a%2Fb", "a\\", " 1", "a\nb"})
    void keepsAPartitionValueOutOfPathsAndStatements(String value) {
        Outcome outcome = harness("partition: {day: '${day}'}")
                .enqueue("id,amount\n1,1\n", Map.of("day", value))
                .run();

        assertThat(cause(outcome)).contains("The partition key 'day' cannot be");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void goesByARegisteredLocationOnlyBelowTheTablesFolder() throws IOException {
        table.partitions.add(new String[] {"1", "PARQUET", "file:" + folder + "/2024/01"});
        table.partitions.add(new String[] {"2", "PARQUET", "file:" + folder});
        table.partitions.add(new String[] {"3", "PARQUET", "file:" + data});
        table.partitions.add(new String[] {"4", "TEXT", "file:" + folder + "/day=4"});
        Harness harness = harness("partition: {day: '${day}'}");
        Stream.of("1", "2", "3", "4", "Total").forEach(day -> harness.enqueue("id,amount\n1,1\n", Map.of("day", day)));

        assertThat(harness.run().flowFiles("failure")).hasSize(3);
        assertThat(stored()).containsExactly("2024/01: {id=1, amount=1.00}", "day=Total: {id=1, amount=1.00}");
    }

    @Test
    void refusesATableThatTakesNoPlainFiles() {
        assertThat(cause(harness("partition: {month: '1'}").runLines("id"))).contains("is partitioned by [day]");
        table.property = new String[] {"", "transactional", "true"};
        assertThat(cause(harness(DAY).runLines("id"))).contains("bronze.orders is transactional");
    }

    @Test
    void treatsAnEmptyResultAsItIsTold() throws IOException {
        publishOldRow();
        assertThat(harness(DAY).runLines("id,amount").log().toString()).contains("has no rows");
        assertThat(cause(harness(DAY + ", on-empty: fail").runLines("id,amount")))
                .contains("has no rows");
        assertThat(stored()).containsExactly(OLD);

        assertThat(harness(DAY + ", on-empty: publish").runLines("id,amount").counter("partitions"))
                .isOne();
        assertThat(stored()).isEmpty();
        assertThat(folder.toFile().list()).containsExactly("day=1");
    }

    @ParameterizedTest
    @CsvSource({
        "KILL, append",
        "KILL, replace",
        "POWER_CUT, append",
        "POWER_CUT, replace",
        "FAULT, append",
        "FAULT, replace"
    })
    void publishesEachRowOnceWhateverStepGoesWrong(Mishap.Kind kind, String mode) {
        String csv = IntStream.rangeClosed(1, 200)
                .mapToObj(id -> id + ",1\n")
                .collect(Collectors.joining("", "id,amount\n", ""));
        Path root = folder;
        int steps = Mishap.atEveryStep(kind, kind == Mishap.Kind.KILL ? 2 : 3, mishap -> {
            folder = root.resolve(mishap.name());
            data = root.resolve(mishap.name() + "-data");
            publishOldRow();
            FakeImpala.in(folder).watched = true;
            TestFlow flow = flow(DAY + ", file-size: 1 KB, mode: " + mode).start();
            mishap.endure(flow.enqueue("in", csv));

            assertThat(stored()).doesNotHaveDuplicates().hasSize(mode.equals("append") ? 201 : 200);
            assertThat(folder.toFile().list()).containsExactly("day=1");
            assertThat(flow.failed("publish")).isEmpty();
        });
        assertThat(steps).isGreaterThan(10);
    }

    @Test
    void waitsToRegisterAndDoesNotAppendTwice() throws IOException {
        table.refusesChanges = true;
        try (TestFlow flow =
                flow(DAY + ", mode: append").enqueue("in", "id,amount\n1,1\n").start()) {
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> flow.log().toString().contains("wait to be registered"));
            table.refusesChanges = false;

            await().atMost(Duration.ofMinutes(2)).until(() -> flow.counter("publish", "partitions") == 1);
        }
        assertThat(stored()).containsExactly("day=1: {id=1, amount=1.00}");
    }

    @Test
    void checkRefusesAConstantThatIsNoPartitionValue() {
        assertThat(harness("partition: {day: a/b}").problems())
                .singleElement()
                .asString()
                .contains("cannot be 'a/b'");
    }

    private TestFlow flow(String settings) {
        return TestFlow.of("""
                processors:
                  in: {type: Inject}
                  publish: {type: PublishPartition, from: in, %s}
                """.formatted(settings(settings)), data).with(FakeImpala.class);
    }
}
