package dev.millrace.processors.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.millrace.api.Context;
import dev.millrace.api.Processor;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.UnavailableException;
import dev.millrace.engine.backfill.BackfillReport;
import dev.millrace.engine.backfill.BackfillReport.BackfillState;
import dev.millrace.engine.backfill.Backfills;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class BackfillTest {
    private static final String DAY = "2024-05-02";
    private static final AtomicBoolean DOWN = new AtomicBoolean();

    @TempDir
    Path in;

    @TempDir
    Path out;

    @TempDir
    Path data;

    @Test
    void readsOneDaysLogsAgainAndLeavesThePositionsAlone() throws IOException {
        write("app.log.2024-05-01", "2024-05-02T00:00:01", "named for the day before");
        write("app.log.1", "2024-05-02T23:59:59", "modified that day");
        write("app.log", "2024-05-03T00:00", "modified the day after");
        try (OutputStream zipped = new GZIPOutputStream(Files.newOutputStream(in.resolve("app.log-20240502.gz")))) {
            zipped.write("named for the day\n".getBytes(UTF_8));
        }
        try (TestFlow flow = start("read: {type: CollectFiles, directory: '#{in}', pattern: app.log, start: now}")
                .awaitIdle()) {
            flow.engine().stop("read");
            Map<String, String> positions = Map.copyOf(flow.engine().state("read"));

            BackfillReport report = flow.backfill("", DAY, DAY);

            assertThat(saved()).containsExactly(DAY + ": modified that day", DAY + ": named for the day");
            assertThat(report.sinks().get(0).duplicates()).isEqualTo(BackfillReport.Duplicates.YES);
            assertThat(flow.engine().state("read")).isEqualTo(positions);
            assertThat(data.resolve("backfill")).isEmptyDirectory();
        }
    }

    @Test
    void movesAndDeletesNoFile() throws IOException {
        write("a.txt.COMPLETED", DAY + "T08:00", "spooled");
        write("b.csv", DAY + "T09:00", "fetched");
        write("c.csv", "2024-05-03T09:00", "of another day");
        try (TestFlow flow = start("""
                spool: {type: SpoolFiles, directory: '#{in}', pattern: '*.txt'}
                get: {type: GetFile, directory: '#{in}', pattern: '*.none'}
                list: {type: ListFile, directory: '#{in}', pattern: '*.csv', max-age: 1h}
                fetch: {type: FetchFile, from: list, when-done: delete}
                read: {type: Gate, from: [spool, get, fetch]}""")) {
            assertThatThrownBy(() -> flow.backfill("get", DAY, DAY))
                    .hasMessage(
                            "'get' has no source that can read a past day.\n'get': A GetFile cannot read a past day.");

            flow.backfill("", DAY, DAY);

            assertThat(saved()).containsExactlyInAnyOrder(DAY + ": spooled", DAY + ": fetched");
            assertThat(in.toFile().list()).containsExactlyInAnyOrder("a.txt.COMPLETED", "b.csv", "c.csv");
        }
    }

    @Test
    void aCancelledDayGoesOnAndKeepsWhatFails() throws IOException {
        write("a.log", DAY + "T08:00", "once");
        Files.write(in.resolve("b.log.20240502.gz"), new byte[] {0x1f, (byte) 0x8b, 8});
        try (TestFlow flow = start("""
                logs: {type: CollectFiles, directory: '#{in}', pattern: '*.log', cron: '0 0 0 1 1 ? 2099'}
                read: {type: Gate, from: logs}""")) {
            Backfills backfills =
                    new Backfills(flow.engine()::plan, flow.engine().environment(), data);
            LocalDate day = LocalDate.parse(DAY);
            DOWN.set(true);
            backfills.begin("", day, day);
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> "'read': It is down."
                            .equals(backfills.latest().orElseThrow().problem()));
            assertThatThrownBy(() -> backfills.begin("", day, day)).hasMessageStartingWith("A backfill is running.");
            assertThat(backfills.cancel().orElseThrow().state()).isEqualTo(BackfillState.CANCELLED);
            DOWN.set(false);

            BackfillReport report = flow.backfill("", DAY, DAY);

            assertThat(saved()).containsExactly(DAY + ": once");
            assertThat(report.state()).isEqualTo(BackfillState.FAILED);
            assertThat(report.days().get(0).failed()).isEqualTo(1);
            assertThat(Path.of(report.days().get(0).keptIn())).isNotEmptyDirectory();
        } finally {
            DOWN.set(false);
        }
    }

    private TestFlow start(String processors) {
        String save = "save: {type: RollFiles, from: read, directory: \"#{out}/${now():format('yyyy-MM-dd')}\"}";
        return TestFlow.of("parameters: {in: {}, out: {}}\nprocessors:\n" + processors.indent(2) + save.indent(2), data)
                .param("in", in)
                .param("out", out)
                .with(Gate.class)
                .start();
    }

    private void write(String name, String modified, String line) throws IOException {
        Files.setLastModifiedTime(
                Files.writeString(in.resolve(name), line + "\n"),
                FileTime.from(LocalDateTime.parse(modified)
                        .atZone(ZoneId.systemDefault())
                        .toInstant()));
    }

    private List<String> saved() throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.walk(out)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                Files.readAllLines(file).forEach(line -> lines.add(out.relativize(file.getParent()) + ": " + line));
            }
        }
        return lines;
    }

    /** Passes its input on, unless the test has taken it down. */
    @Processor
    public record Gate(Context context) implements Task {
        @Override
        public void run() {
            if (DOWN.get()) {
                throw new UnavailableException("It is down.");
            }
            try (Transaction transaction = context.begin()) {
                transaction.route(transaction.take(10, Long.MAX_VALUE), "success");
                transaction.commit();
            }
        }
    }
}
