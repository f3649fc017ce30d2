package dev.millrace.compat.flume;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.model.Problem;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class CheckTest {
    private Rig rig;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        rig = new Rig(folder);
    }

    @Test
    void aSoundConfigHasNoProblems() {
        assertThat(rig.problems(Rig.SPOOL_TO_FILE)).isEmpty();
        assertThat(rig.problems(Rig.SPOOL_TO_HDFS)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a.sources.r.deletePolicyy = immediate | 11 warning | Did you mean 'deletePolicy'?
            a.sinks.k.rollSize = 1                | 11 warning | Did you mean 'hdfs.rollSize'?
            a.sinks.k9.type = logger              | 11 warning | is configured, but 'sinks' does not list it
            b.sinks.k.type = logger               | 11 warning | No agent 'b' is declared
            a.sinks.k.hdfs.filePrefix = %Y        | 11 warning | nothing gives its events a 'timestamp'
            a.sinks.k.hdfs.timeZone = Seoul       | 11 warning | GMT is used
            a.sinks.k.hdfs.rollSize = 1 # small   | 11 error   | A comment needs a line of its own.
            a.sinks.k.hdfs.fileType = Text        | 11 error   | needs DataStream, CompressedStream or SequenceFile
            a.sinks.k.hdfs.filePrefix = %[host]   | 11 error   | not %[host]
            a.sinks.k.channel = c9                | 11 error   | names the channel 'c9'
            a.sinks.k.type = asynchbase           | 11 error   | no sink for HBase
            a.sources.r.type = spoldir            | 11 error   | Did you mean 'spooldir'?
            a.sources.r.spoolDir = ${HOME}/in     | 11 error   | write ${env:NAME}
            a.sources.r.inputCharset = EUC-XX     | 11 error   | EUC-XX
            a.sources.r.spoolDir =                | 4 error    | has no 'spoolDir', so Flume would drop it
            a.sources.r.interceptors = i          | 11 error   | Interceptor 'i' has no 'type'
            a.channels.c.type = ${env:UNSET}      | 11 warning | needs the environment variable UNSET
            """)
    void namesAFaultWithItsLine(String line, String place, String words) {
        assertThat(rig.problems(Rig.SPOOL_TO_HDFS + line))
                .anySatisfy(problem -> assertThat(problem).startsWith(place).contains(words));
    }

    @Test
    void notesTuningKeysOnce() {
        String config = Rig.SPOOL_TO_HDFS + "a.sources.r.batchSize = 9\na.sinks.k.hdfs.threadsPoolSize = 3";

        assertThat(rig.flow(config).load(FlowLoader.Purpose.CHECK).problems())
                .extracting(Problem::message)
                .singleElement()
                .asString()
                .startsWith("Superseded: batchSize, hdfs.threadsPoolSize.");
    }

    @Test
    void severalAgentsAreAllCheckedButOneMustBeChosenToRun() {
        String config = Rig.SPOOL_TO_FILE + Rig.SPOOL_TO_HDFS.replaceAll("(?m)^a\\.", "b.");

        assertThat(rig.flow(config).load(FlowLoader.Purpose.CHECK).plan()).isPresent();
        assertThat(rig.flow(config).load(FlowLoader.Purpose.RUN).plan()).isEmpty();
        assertThat(rig.flow(config).agent("b").load(FlowLoader.Purpose.RUN).plan())
                .isPresent();
    }

    @Test
    void namesQuotesCommentsAndNoBreakSpacesThatGetIntoAName() {
        assertThat(rig.problems("a.sources = \"r\"\na.sinks = k # the store\na.channels =\u00c2\u00a0c"))
                .asString()
                .contains("The quotes are part of", "A comment needs a line of its own", "no-break space");
    }

    @Test
    void readsAFileAsWindowsSavesIt() {
        assertThat(rig.problems("\u00ef\u00bb\u00bf" + Rig.SPOOL_TO_FILE.replace("\n", " \r\n")))
                .isEmpty();
        assertThat(rig.problems(new String(Rig.SPOOL_TO_FILE.getBytes(UTF_16), ISO_8859_1)))
                .singleElement()
                .asString()
                .contains("UTF-16");
    }

    @Test
    void fillsPlaceholdersAsFlumeDoes() {
        rig.drop("a\n").flow(Rig.SPOOL_TO_FILE + """
                        team = ops
                        a.sinks.k.sink.serializer = header_and_text
                        a.sources.r.interceptors = s
                        a.sources.r.interceptors.s.type = static
                        a.sources.r.interceptors.s.value = ${env:SET}|${SET}|${env:UNSET}|\\
                            ${env:UNSET:-fallback}|${team}
                        """).env("SET", "set").batch();

        assertThat(rig.lines("out")).isEqualTo(List.of("{key=set|${SET}|${env:UNSET}|fallback|ops} a"));
    }

    @Test
    void refusesPlaceholdersThatReferToEachOther() {
        assertThat(rig.problems(Rig.SPOOL_TO_FILE + "x = ${y}\ny = ${x}"))
                .anyMatch(problem -> problem.contains("in a circle"));
    }
}
