package dev.millrace.acceptance.campaign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.acceptance.Millrace;
import dev.millrace.acceptance.campaign.Episode.Fault;
import dev.millrace.sandbox.Postgres;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded faults against the real process. The long form has 20 episodes of 50 faults. */
final class CampaignIT {
    private static final int EPISODES = Integer.getInteger("episodes", Millrace.LONG ? 20 : 1);
    private static final int FIRST_SEED = Integer.getInteger("seed", 0);
    private static final int TIMES_EACH_FAULT = Millrace.LONG ? 10 : 1;

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(FIRST_SEED, FIRST_SEED + EPISODES);
    }

    @BeforeEach
    void requireTools() throws IOException {
        assumeTrue(
                Disk.isPossible() && Postgres.isInstalled(),
                "The campaign needs root, loop devices, xfsprogs, eatmydata and PostgreSQL.");
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void noRowIsLostOrRepeated(int seed) throws Exception {
        Random random = new Random(seed);
        List<Job> jobs = new ArrayList<>(List.of(LineJob.random(folder.resolve("random"), random)));
        if (!Millrace.LONG || seed % 3 == 0) {
            jobs.add(LineJob.spool(folder.resolve("spool")));
        }
        if (!Millrace.LONG || seed % 3 == 1) {
            jobs.add(LineJob.nas(folder.resolve("nas")));
        }
        if (!Millrace.LONG || seed % 3 == 2) {
            jobs.add(new TableJob(folder));
        }
        List<Fault> faults = new ArrayList<>();
        Collections.nCopies(TIMES_EACH_FAULT, List.of(Fault.values())).forEach(faults::addAll);
        Collections.shuffle(faults, random);

        try (Episode episode = new Episode(folder, Millrace.in(folder), jobs, random)) {
            for (Fault fault : faults) {
                episode.suffer(fault);
            }
            episode.awaitProgress();

            assertThat(episode.audit()).as("after %s", faults).isEmpty();
            assertThat(episode.complainedOf()).contains(Fault.FULL_DATA_DISK, Fault.DESTINATION_OUTAGE);
            System.out.printf(
                    "Seed %d: %d faults, %d rows; the node complained of %d full disks and outages%n",
                    seed,
                    faults.size(),
                    episode.rowsFed(),
                    episode.complainedOf().size());
        }
    }

    /** {@code eatmydata} turns a process's syncs into nothing. */
    @Test
    void catchesAProcessThatDoesNotSync() throws Exception {
        List<Job> jobs = List.of(LineJob.spool(folder.resolve("spool")));
        try (Episode episode = new Episode(folder, Millrace.in(folder).under("eatmydata"), jobs, new Random(0))) {
            episode.suffer(Fault.POWER_CUT);

            assertThat(episode.audit()).anyMatch(fault -> fault.contains("rows too few"));
        }
    }
}
