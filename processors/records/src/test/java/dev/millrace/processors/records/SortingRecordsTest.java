package dev.millrace.processors.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Expression;
import dev.millrace.api.Service;
import dev.millrace.api.UnavailableException;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Lookup;
import dev.millrace.api.record.Row;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.testkit.Harness;
import dev.millrace.testkit.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What goes beyond NiFi. The comparison in {@code bench} covers what the two have in common. */
final class SortingRecordsTest {
    private static final String CSV = "reader: {type: CSVReader, schema: 'k int, n int'}, writer: {type: CSVWriter}";

    @Test
    void morePartitionsThanAreOpenAtOnceGetEachRecordOnceAndABadOneFailsOnce() {
        String rows =
                IntStream.range(0, 1200).mapToObj(n -> n % 600 + "," + n + "\n").collect(Collectors.joining());

        Outcome outcome = Harness.of(PartitionRecord.class, "{" + CSV + ", by: {k: /k}}")
                .enqueue("k,n\nbad,0\n" + rows)
                .run();

        assertThat(outcome.flowFiles("success")).hasSize(600).allSatisfy(partition -> {
            int k = Integer.parseInt(partition.attributes().get("k"));
            assertThat(partition.lines()).containsExactly("k,n", k + "," + k, k + "," + (k + 600));
        });
        assertThat(outcome.lines("failure")).containsOnlyOnce("bad,0");
    }

    @Test
    void tooManyPartitionsFailTheInput() {
        Outcome outcome = Harness.of(PartitionRecord.class, "{" + CSV + ", by: {k: /k}, max-partitions: 1}")
                .runLines("k,n", "1,1", "2,2");

        assertThat(outcome.flowFiles("success")).isEmpty();
        assertThat(outcome.flowFiles("failure").get(0).attributes().get("failure.cause"))
                .contains("'max-partitions'");
    }

    @Test
    void aBadRecordLeavesNoGapInTheSplits() {
        Outcome outcome =
                Harness.of(SplitRecord.class, "{" + CSV + ", records: 2}").runLines("k,n", "1,1", "x,2", "3,3", "4,4");

        assertThat(outcome.texts("splits")).containsExactly("k,n\n1,1\n3,3\n", "k,n\n4,4\n");
        assertThat(outcome.lines("failure")).contains("x,2");
    }

    @Test
    void validationStaysInStepAfterALineThatCannotBeRead() {
        Outcome outcome = Harness.of(ValidateRecord.class, "{" + CSV + ", details-attribute: why}")
                .runLines("k,n", "1,2,3,4", "x,5", "6,7");

        assertThat(outcome.lines("valid")).containsExactly("k,n", "6,7");
        assertThat(outcome.lines("invalid")).containsExactly("k,n", "x,5");
        assertThat(outcome.flowFiles("invalid").get(0).attributes().get("why"))
                .startsWith("Record 2: ")
                .contains("'x'");
        assertThat(outcome.lines("failure")).contains("1,2,3,4");
    }

    @Test
    void aLookupWaitsOutAnOutageAndFillsANestedField() {
        Outcome outcome = Harness.of(
                        LookupRecord.class,
                        "{reader: {type: JSONReader}, writer: {type: JSONWriter}, lookup: {type: Doubling}, key: /o/n, result: /o/found}")
                .with(Doubling.class)
                .enqueue("{\"o\": {\"n\": 2}}")
                .run();

        assertThat(outcome.texts("success"))
                .singleElement()
                .asString()
                .contains("{\"o\":{\"n\":2,\"found\":{\"twice\":4}}}");
        assertThat(outcome.log()).anyMatch(line -> line.contains("It is down."));
    }

    /** Is down at the first lookup. */
    @Service
    public static final class Doubling implements Lookup, Lookup.Session {
        private final AtomicBoolean up = new AtomicBoolean();

        @Override
        public Session open(Expression.Scope attributes) {
            return this;
        }

        @Override
        public Schema schema() {
            return Schema.of(List.of(new Field("twice", Type.LONG)));
        }

        @Override
        public Optional<Row> find(Object key) {
            if (!up.getAndSet(true)) {
                throw new UnavailableException("It is down.");
            }
            Row row = new Row(schema());
            row.set(0, 2 * ((Number) key).longValue());
            return Optional.of(row);
        }

        @Override
        public void close() {}
    }
}
