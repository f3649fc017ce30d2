package dev.millrace.compat.flume;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.flume.Context;
import org.apache.flume.Transaction;
import org.apache.flume.channel.file.FileChannel;
import org.apache.flume.event.EventBuilder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code check} says of the files that Flume's own file channel leaves. */
final class FileChannelTest {
    private Rig rig;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        rig = new Rig(folder);
    }

    @Test
    void countsTheEventsThatAreLeft() {
        runFlume(7, 2);

        assertThat(problems()).singleElement().asString().contains("warning", "still holds 5 events");
    }

    @Test
    void saysNothingOfAChannelThatWasEmptied() {
        runFlume(7, 7);

        assertThat(problems()).isEmpty();
    }

    @Test
    void doubtsACheckpointThatIsOlderThanTheData() throws IOException {
        runFlume(7, 7);
        Files.setLastModifiedTime(rig.path("checkpoint/checkpoint.meta"), FileTime.from(Instant.EPOCH));

        assertThat(problems()).singleElement().asString().contains("written after the last checkpoint");
    }

    private List<String> problems() {
        return rig.problems(Rig.SPOOL_TO_FILE.replace("memory", "file")
                + Rig.keys("a.channels.c.", "checkpointDir = ${env:DIR}/checkpoint", "dataDirs = ${env:DIR}/logs"));
    }

    private void runFlume(int puts, int takes) {
        FileChannel channel = new FileChannel();
        channel.setName("c");
        channel.configure(new Context(Map.of(
                "checkpointDir", rig.path("checkpoint").toString(),
                "dataDirs", rig.path("logs").toString(),
                "capacity", "10000")));
        channel.start();
        try {
            repeat(channel, puts, () -> channel.put(EventBuilder.withBody(new byte[] {'x'})));
            repeat(channel, takes, channel::take);
        } finally {
            channel.stop();
        }
    }

    private static void repeat(FileChannel channel, int times, Runnable action) {
        Transaction transaction = channel.getTransaction();
        transaction.begin();
        for (int count = 0; count < times; count++) {
            action.run();
        }
        transaction.commit();
        transaction.close();
    }
}
